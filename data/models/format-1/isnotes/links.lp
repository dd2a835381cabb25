% Links between two mentions.

%! old_needs_antecedent: An old mention has an antecedent, or split antecedents, or is deictic.
violation(old_needs_antecedent, Mention) :- label(Mention, old), unlinked(Mention), not deictic(Mention).

%! reflexive_is_bound: A reflexive pronoun refers to the subject of its own clause.
violation(reflexive_is_bound, Mention) :-
    pronoun(Mention, reflexive), coargument(Subject, Mention), not link(Mention, Subject).

%! object_is_free: An object that is not reflexive does not refer to its clause's subject, or to what that repeats.
violation(object_is_free, Mention) :-
    bound(Mention, _), not pronoun(Mention, reflexive).
bound(Mention, Subject) :- coargument(Subject, Mention), link(Mention, Subject).
bound(Mention, Subject) :- coargument(Subject, Mention), link(Mention, Antecedent), link(Subject, Antecedent).

%! no_link_to_container: A mention does not refer to a mention that it lies in.
violation(no_link_to_container, Mention) :- link(Mention, Antecedent), contains(Antecedent, Mention).

%! name_is_introduced_once: An entity has one first mention, so a name that is repeated word for word is old.
violation(name_is_introduced_once, Mention) :-
    same_words(Mention, _), np_type(Mention, proper), not label(Mention, old).

%! old_stays_old: Words that were old the last time are old again.
violation(old_stays_old, Mention) :- same_words(Mention, Earlier), label(Earlier, old), not label(Mention, old).

%! conjuncts_alike: Conjuncts have the same status.
violation(conjuncts_alike, Mention) :- conjoined(Mention, First), label(First, Label), not label(Mention, Label).

%! coordination_is_not_old: A coordinated subject or object is not old unless all its conjuncts are.
violation(coordination_is_not_old, Mention) :- label(Mention, old),
    has_child(Mention, Child, conjunct), not label(Child, old), role(Mention, (subject; passive_subject; object)).

%! coordination_is_not_its_part: A coordination does not repeat what one of its conjuncts repeats.
violation(coordination_is_not_its_part, Mention) :-
    has_child(Mention, Child, conjunct), link(Mention, Antecedent), link(Child, Antecedent).
