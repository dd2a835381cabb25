% Given before new: preferences over the order of mentions in a clause.

%! old_before_new: A new mention rarely comes before an old one in its clause.
violation(old_before_new, Mention) :- precedes(Mention, Later), label(Mention, new), label(Later, old).

%! old_before_mediated: A mediated mention rarely comes before an old one in its clause.
violation(old_before_mediated, Mention) :-
    precedes(Mention, Later), label(Mention, Label), status(Label, _, mediated), label(Later, old).
