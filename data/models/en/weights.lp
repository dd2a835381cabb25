% What breaking each rule costs, as fitted. 100 weighs as much as a factor of e in the odds.
weight(anchor_is_salient, 13).
weight(speaker_agrees, 91).
weight(part_is_bridging, 106).
weight(bridging_needs_anchor, 36).
weight(famous_name_is_knowledge, 61).
weight(demonstrative_is_old, 88).
weight(old_needs_antecedent, 10).
weight(reflexive_is_bound, 51).
weight(object_is_free, 11).
weight(name_is_introduced_once, 56).
weight(old_stays_old, 75).
weight(conjuncts_alike, 52).
weight(old_before_new, 6).
weight(old_before_mediated, 9).
