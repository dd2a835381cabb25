% Links between two mentions.

%! old_needs_antecedent: An old mention has an antecedent, or split antecedents, or is deictic.
violation(old_needs_antecedent, Mention) :- label(Mention, old), unlinked(Mention), not deictic(Mention).
