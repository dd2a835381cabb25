% What breaking each rule costs, as fitted. 100 weighs as much as a factor of e in the odds.
weight(anchor_is_salient, 1).
weight(gender_agrees, 46).
weight(speaker_agrees, 70).
weight(comparative_needs_marker, 0).
weight(marker_is_comparative, 40).
weight(knowledge_is_definite, 112).
weight(old_needs_antecedent, 54).
weight(reflexive_is_bound, 41).
weight(object_is_free, 31).
weight(name_is_introduced_once, 47).
weight(old_stays_old, 31).
weight(conjuncts_alike, 58).
weight(coordination_is_not_old, 200).
weight(old_before_new, 12).
weight(old_before_mediated, 3).
