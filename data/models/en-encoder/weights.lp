% What breaking each rule costs, as fitted. 100 weighs as much as a factor of e in the odds.
weight(anchor_is_salient, 3).
weight(gender_agrees, 37).
weight(speaker_agrees, 95).
weight(comparative_needs_marker, 2).
weight(marker_is_comparative, 45).
weight(knowledge_is_definite, 112).
weight(old_needs_antecedent, 49).
weight(reflexive_is_bound, 30).
weight(object_is_free, 6).
weight(name_is_introduced_once, 28).
weight(old_stays_old, 30).
weight(conjuncts_alike, 41).
weight(coordination_is_not_old, 200).
weight(old_before_new, 36).
weight(old_before_mediated, 4).
