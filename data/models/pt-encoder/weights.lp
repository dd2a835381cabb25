% What breaking each rule costs, as fitted. 100 weighs as much as a factor of e in the odds.
weight(plain_old_repeats_head, 55).
weight(related_old_has_other_head, 32).
weight(gender_agrees, 50).
weight(person_agrees, 105).
weight(names_agree, 24).
weight(antecedent_is_outside, 105).
weight(object_is_not_subject, 50).
weight(anchor_is_near, 9).
weight(size, 16).
weight(s1, 20).
weight(no_ant, 0).
weight(repetition_is_plain_old, 4).
weight(known_name_is_old, 32).
weight(complement_needs_no_anchor, 2).
