% What the classes mean. Annotators depart from each of these now and then, so they are weighted and not hard.

same_head(Mention) :- link(Mention, Antecedent), head(Mention, Head), head(Antecedent, Head).
same_head(Mention) :- link(Mention, Antecedent), name(Mention, Name), name(Antecedent, Name).
other_head(Mention) :- link(Mention, _), not same_head(Mention).
other_head(Mention) :- split(Mention, _).

%! plain_old_repeats_head: A plain-old description repeats the head of an earlier phrase.
violation(plain_old_repeats_head, Mention) :- label(Mention, plain_old), not head_match(Mention, _).

%! related_old_has_other_head: A related-old description has an antecedent with another head.
violation(related_old_has_other_head, Mention) :- label(Mention, related_old), not other_head(Mention).

%! anchored_new_has_anchor: An anchored-new description is linked to the earlier phrase that it is understood from.
violation(anchored_new_has_anchor, Mention) :- label(Mention, anchored_new), unlinked(Mention).

%! old_has_antecedent: An old description is linked to an earlier phrase for the same thing.
violation(old_has_antecedent, Mention) :- coarse(Mention, old), unlinked(Mention).
