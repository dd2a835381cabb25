% A hypothesis about links, from docs/tutorial.md.

third_person_pronoun(M) :- pronoun(M, (personal; possessive)), person(M, 3).

%! pronoun_is_near: A third-person pronoun's antecedent is in the same sentence or the one before.
violation(pronoun_is_near, M) :-
    third_person_pronoun(M), link(M, A), sentence(M, Here), sentence(A, There), Here - There > 1.
