% What is not old although its words or its entity came before, and what is old without an antecedent (sections 4, 6).

predicate(Mention) :- predicative(Mention, _), not says_it_is_old(Mention).
says_it_is_old(Mention) :- definiteness(Mention, pronoun).
says_it_is_old(Mention) :-
    definiteness(Mention, (name; definite; time; coordination)), partial_previous_mention(Mention, yes).

% A file may have these in its chains, as GUM does.
describes(Mention) :- predicate(Mention), weight(predicate_is_not_old, _).
restarts(Mention) :- definiteness(Mention, indefinite), weight(generic_is_not_old, _).

%! predicate_is_not_old: A predicate describes its subject and does not mention it again.
violation(predicate_is_not_old, Mention) :- predicate(Mention), label(Mention, old), not corrected(Mention).

%! generic_is_not_old: A generic or indefinite noun phrase is not old, even if it is repeated.
violation(generic_is_not_old, Mention) :- definiteness(Mention, indefinite), label(Mention, old), not corrected(Mention).

%! participant_is_old: "I", "you" and "we" are old, since speaker and hearer are always given.
violation(participant_is_old, Mention) :- pronoun_group(Mention, ("i"; "you"; "we")), definiteness(Mention, pronoun),
    not label(Mention, old), not refers_to_nothing(Mention), not corrected(Mention).

%! demonstrative_is_old: "This" or "that" on its own refers back, if only to what was said.
violation(demonstrative_is_old, Mention) :- bare_demonstrative(Mention), not label(Mention, old).

%! demonstrative_is_no_person: "This" or "that" on its own does not stand for a person.
violation(demonstrative_is_no_person, Mention) :-
    bare_demonstrative(Mention), link(Mention, Antecedent), referent_kind(Antecedent, person).

bare_demonstrative(Mention) :- pronoun(Mention, demonstrative), number(Mention, singular), not has_nominal(Mention),
    not has_clause(Mention), not refers_to_nothing(Mention).
