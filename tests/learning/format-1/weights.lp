% What breaking each rule costs, as fitted. 100 weighs as much as a factor of e in the odds.
weight(anchor_is_salient, 14).
weight(gender_agrees, 40).
weight(speaker_agrees, 60).
weight(comparative_needs_marker, 10).
weight(marker_is_comparative, 40).
weight(knowledge_is_definite, 100).
weight(old_needs_antecedent, 50).
weight(reflexive_is_bound, 30).
weight(object_is_free, 15).
weight(name_is_introduced_once, 30).
weight(old_stays_old, 30).
weight(conjuncts_alike, 40).
weight(coordination_is_not_old, 200).
weight(old_before_new, 0).
weight(old_before_mediated, 15).
