% What breaking each rule costs, as fitted. 100 weighs as much as a factor of e in the odds.
weight(anchor_is_salient, 10).
weight(speaker_agrees, 81).
weight(part_is_bridging, 64).
weight(bridging_needs_anchor, 55).
weight(famous_name_is_knowledge, 55).
weight(demonstrative_is_old, 100).
weight(old_needs_antecedent, 19).
weight(reflexive_is_bound, 30).
weight(object_is_free, 1).
weight(name_is_introduced_once, 41).
weight(old_stays_old, 63).
weight(conjuncts_alike, 27).
weight(old_before_new, 8).
weight(old_before_mediated, 16).
