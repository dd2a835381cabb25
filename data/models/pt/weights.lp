% What breaking each rule costs, as fitted. 100 weighs as much as a factor of e in the odds.
weight(plain_old_repeats_head, 50).
weight(related_old_has_other_head, 38).
weight(gender_agrees, 50).
weight(person_agrees, 100).
weight(names_agree, 0).
weight(antecedent_is_outside, 100).
weight(object_is_not_subject, 62).
weight(anchor_is_near, 6).
weight(size, 6).
weight(s1, 9).
weight(no_ant, 11).
weight(repetition_is_plain_old, 28).
weight(known_name_is_old, 42).
weight(complement_needs_no_anchor, 5).
