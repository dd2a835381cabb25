% What the mediated types mean, and their order. See labels.lp for overrides/2.

% Old or mediated: the hearer can place it.
familiar(Mention) :- coarse(Mention, (old; mediated)).

% Only possessors, prepositional phrases and names before a noun mediate. Inside a name ("the Bank of England",
% "Oxford Street") another name is a part of it and does not.
mediator(Mention, Child) :- has_child(Mention, Child, possessor).
mediator(Mention, Child) :- has_child(Mention, Child, prepositional), not np_type(Child, proper).
mediator(Mention, Child) :- has_child(Mention, Child, (prepositional; premodifier)),
    np_type(Child, proper), not np_type(Mention, proper).

% A synt mention is familiar itself, so mediation runs outward: "his", "his father's", "his father's car".
anchored(Mention) :- mediator(Mention, Child), familiar(Child).
aggregated(Mention) :- has_child(Mention, Child, conjunct), familiar(Child).

%! synt_needs_anchor: A syntactically mediated mention has a possessor or modifier that is not new.
violation(synt_needs_anchor, Mention) :- label(Mention, synt), not anchored(Mention).

%! anchored_is_synt: A mention whose possessor or modifier is not new is synt, unless it is old or comparative.
violation(anchored_is_synt, Mention) :- anchored(Mention), label(Mention, Label), overrides(synt, Label).

%! aggregate_needs_conjunct: An aggregate is a coordination with a conjunct that is not new.
violation(aggregate_needs_conjunct, Mention) :- label(Mention, aggregate), not aggregated(Mention).

%! coordination_is_aggregate: A coordination with a conjunct that is not new is an aggregate, or of an earlier type.
violation(coordination_is_aggregate, Mention) :-
    aggregated(Mention), label(Mention, Label), overrides(aggregate, Label).

%! func_needs_function: A func mention is a value of something that is said to rise or fall.
violation(func_needs_function, Mention) :- label(Mention, func), not function_value(Mention).

%! value_is_func: A value of something that rises or falls is func, or of an earlier type.
violation(value_is_func, Mention) :- function_value(Mention), label(Mention, Label), overrides(func, Label).

%! bridging_needs_anchor: A bridging mention is linked to an earlier mention that it is inferred from.
violation(bridging_needs_anchor, Mention) :- label(Mention, bridging), unlinked(Mention).

%! comparative_needs_marker: A comparative mention has a marker such as "other", "similar" or "bigger".
violation(comparative_needs_marker, Mention) :- label(Mention, comparative), not comparative_marker(Mention).

%! marker_is_comparative: A mediated mention with a comparative marker is comparative before any other type.
violation(marker_is_comparative, Mention) :-
    comparative_marker(Mention), label(Mention, (synt; aggregate; func; bridging; knowledge)).

%! knowledge_is_definite: What everyone knows is not introduced with "a".
violation(knowledge_is_definite, Mention) :- label(Mention, knowledge), determiner(Mention, indefinite).
