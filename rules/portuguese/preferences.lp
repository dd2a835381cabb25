% The three features that Collovini and Vieira found to tell most on their own, and other signs of a class.

% From how many terms on a description is long. Each word of a name is a term, and a contraction is two.
#const size_threshold = 5.

%! size: A long description says enough to be brand-new.
violation(size, Mention) :- size(Mention, Terms), Terms >= size_threshold, mention(Mention),
    not label(Mention, brand_new).

%! s1: A description in the first sentence is brand-new.
violation(s1, Mention) :- s1(Mention), mention(Mention), not label(Mention, brand_new).

%! no_ant: A description whose head has not occurred before is new.
violation(no_ant, Mention) :- no_ant(Mention), coarse(Mention, old).

%! repetition_is_plain_old: A description that repeats an earlier phrase's words, or some of them, is plain-old.
violation(repetition_is_plain_old, Mention) :- head_match(Mention, (same; shorter)), mention(Mention),
    not label(Mention, plain_old).

%! known_name_is_old: A description whose name or acronym came earlier is old.
violation(known_name_is_old, Mention) :- known_name(Mention), coarse(Mention, new).

%! possessed_is_anchored: A description with "seu" or "sua" and a new head is understood from its owner.
violation(possessed_is_anchored, Mention) :- possessed(Mention), no_ant(Mention), mention(Mention),
    not label(Mention, anchored_new).

%! complement_needs_no_anchor: A description with a prepositional phrase of its own needs no anchor elsewhere.
violation(complement_needs_no_anchor, Mention) :- pp(Mention), label(Mention, anchored_new).

%! part_is_anchored: A part or a role of something just mentioned is understood from it, as "o telhado" from "uma casa".
violation(part_is_anchored, Mention) :- belongs_to(Mention, Whole), not bridge(Mention, Whole).
