% A first hypothesis, from docs/tutorial.md. It has no weight, so `hybrid-is hypothesis` fits one.

%! subject_not_new: A subject is rarely new.
violation(subject_not_new, M) :- role(M, subject), label(M, new).
