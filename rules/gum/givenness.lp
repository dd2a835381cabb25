recent(Mention) :- link(Mention, Antecedent), sentence(Mention, Here), sentence(Antecedent, There), Here - There <= 1.

%! recent_is_active: What was mentioned in this sentence or the one before is active.
violation(recent_is_active, Mention) :- recent(Mention), not label(Mention, active).

%! active_is_recent: An active mention has an antecedent in this sentence or the one before.
violation(active_is_recent, Mention) :- label(Mention, active), not recent(Mention).

%! given_has_antecedent: A given mention repeats an earlier one.
violation(given_has_antecedent, Mention) :- coarse(Mention, given), unlinked(Mention).
