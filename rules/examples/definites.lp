% A hypothesis from docs/tutorial.md that turns out false.

%! definite_is_old: A phrase with "the" refers to something that was mentioned before.
violation(definite_is_old, M) :- determiner(M, definite), not label(M, old).

weight(definite_is_old, 200).
