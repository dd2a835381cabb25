% What a bridging mention is inferred from.

repeated(Antecedent) :- link(_, Antecedent).

%! anchor_is_salient: An anchor is an entity that the text mentions more than once.
violation(anchor_is_salient, Mention) :-
    label(Mention, bridging), bridge(Mention, Anchor), not label(Anchor, old), not repeated(Anchor).

%! conjuncts_share_anchor: Bridging conjuncts are inferred from the same anchor.
violation(conjuncts_share_anchor, Mention) :-
    conjoined(Mention, First), bridge(First, Anchor), label(Mention, bridging), not bridge(Mention, Anchor).

%! anchor_is_shared: An anchor that one mention is inferred from tends to serve others too.
violation(anchor_is_shared, Mention) :- label(Mention, bridging), bridge(Mention, Anchor), not shared_anchor(Anchor).
shared_anchor(Anchor) :- bridge(Mention, Anchor), bridge(Sibling, Anchor), Mention < Sibling.
