% What breaking each rule costs, as fitted. 100 weighs as much as a factor of e in the odds.
weight(plain_old_repeats_head, 50).
weight(related_old_has_other_head, 37).
weight(number_agrees, 30).
weight(gender_agrees, 50).
weight(names_agree, 13).
weight(antecedent_is_outside, 100).
weight(object_is_not_subject, 50).
weight(anchor_is_near, 39).
weight(size, 13).
weight(s1, 47).
weight(no_ant, 7).
weight(repetition_is_plain_old, 15).
weight(complement_needs_no_anchor, 35).
