% A weight of 100 counts as much as a factor of 2.7 in the classifier's odds. A model's fitted weights replace these.

weight(plain_old_repeats_head, 50).
weight(related_old_has_other_head, 50).

% Whatever a corpus leaves unlinked, a description that points back should say where.
weight(anchored_new_has_anchor, 300).
weight(old_has_antecedent, 300).
fixed(anchored_new_has_anchor; old_has_antecedent).

% The classifier reads these features too, so the rules add little unless it is trained without them.
weight(size, 5).
weight(s1, 20).
weight(no_ant, 5).
weight(repetition_is_plain_old, 5).
weight(known_name_is_old, 30).
weight(complement_needs_no_anchor, 5).

% Summ-it has too few of these for a classifier or for fitting. They are common outside science news.
weight((possessed_is_anchored; part_is_anchored), 300).
fixed(possessed_is_anchored; part_is_anchored).

weight(number_agrees, 30).
fixed(number_agrees).  % Summ-it chains "o dinossauro" with "os dinossauros", so fitting would switch it off
weight(gender_agrees, 50).
weight(person_agrees, 100).
weight(names_agree, 30).
weight(antecedent_is_outside, 100).
weight(object_is_not_subject, 50).
weight(anchor_is_near, 5).
