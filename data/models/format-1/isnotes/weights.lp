% What breaking each rule costs. 100 counts as much as a factor of 2.7 in the classifier's odds.
% The numbers are where `hybrid-is train` starts, and a model's fitted weights replace them. To change one, put it in
% a file for --rules, or edit the copy that `hybrid-is rules export` writes.

weight(synt_needs_anchor, hard).
weight(anchored_is_synt, hard).
weight(aggregate_needs_conjunct, hard).
weight(coordination_is_aggregate, hard).
weight(func_needs_function, hard).
weight(value_is_func, hard).  % gum-is has no func, so a fitted weight would switch it off
weight(bridging_needs_anchor, hard).
weight(comparative_needs_marker, 10).
weight(marker_is_comparative, 40).
weight(knowledge_is_definite, 100).

weight(old_before_new, 15).
weight(old_before_mediated, 15).

weight(old_needs_antecedent, 50).
weight(reflexive_is_bound, 30).
weight(object_is_free, 15).
weight(name_is_introduced_once, 30).
weight(old_stays_old, 30).
weight(conjuncts_alike, 40).
weight(coordination_is_not_old, 200).
weight(coordination_is_not_its_part, 300). fixed(coordination_is_not_its_part).  % no exception in gum-is train

weight(gender_agrees, 40).
weight(speaker_agrees, 60).

weight(anchor_is_salient, 10).

% These gain nothing on gum-is, where the ranker has weighed the same evidence already, and they slow the solver.
weight(no_link_to_container, off).
weight(number_agrees, off).
weight(person_agrees, off).
weight(names_agree, off).
weight(anchor_is_shared, off).
weight(conjuncts_share_anchor, off).
