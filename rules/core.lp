% What every scheme shares: one label for each mention, one target for each label that points back, and their cost.
% docs/predicates.md describes the facts that come with each document.

% A mention gets a label, and with a label that points back one target: a phrase, a pair of phrases, or none.
% A settled mention's label and target come as facts: it was decided earlier, or by an annotator.
% Unused variables of the large predicates have names, since for each _ clingo makes a copy of the predicate.
{ label(Mention, Label) : score(Mention, Label, Cost), not takes(Label, _);
  target(Mention, Label, Target) : candidate(Mention, Label, Target, Cost) } = 1 :-
    mention(Mention), not settled(Mention).
label(Mention, Label) :- target(Mention, Label, Target).

coarse(Mention, Class) :- label(Mention, Label), status(Label, _, Class).

link(Mention, Antecedent) :- target(Mention, Label, Antecedent), takes(Label, coreference), phrase(Antecedent).
split(Mention, (First; Second)) :- target(Mention, Label, (First, Second)), takes(Label, coreference).
bridge(Mention, Anchor) :- target(Mention, Label, Anchor), takes(Label, bridge), phrase(Anchor).
bridge(Mention, (First; Second)) :- target(Mention, Label, (First, Second)), takes(Label, bridge).
unlinked(Mention) :- target(Mention, Label, none).

% Features pass forward along links, so a rule can speak of a whole chain and still ground in linear time.
has(Mention, Feature, Value) :- own(Mention, Feature, Value).
inherits(Mention, Feature, Value) :- link(Mention, Antecedent), has(Antecedent, Feature, Value).
has(Mention, Feature, Value) :- inherits(Mention, Feature, Value), not own(Mention, Feature, _).

%! link_points_back: An antecedent or anchor comes before the mention that points to it.
violation(link_points_back, Mention) :- target(Mention, Label, Target), phrase(Target), Target >= Mention.
violation(link_points_back, Mention) :- target(Mention, Label, (First, Second)), (First; Second) >= Mention.

%! chain_continues: A mention that continues one of the file's chains is linked to the chain's previous mention.
violation(chain_continues, Mention) :- repeats(Mention, Previous), not link(Mention, Previous).

%! chain_begins: The first mention of one of the file's chains repeats no earlier mention.
violation(chain_begins, Mention) :- introduces(Mention), link(Mention, _).

%! pin_holds: A pinned mention has the label that it was given.
violation(pin_holds, Mention) :- pinned(Mention, Label), not label(Mention, Label).

weight((link_points_back; chain_continues; chain_begins; pin_holds), hard).

% Only explanations, and the edges of a window, excuse a violation.
:- violation(Rule, Mention), weight(Rule, hard), not excused(Rule, Mention).

% Weak constraints with equal terms count once, so each kind of cost has terms of its own.
:~ label(Mention, Label), score(Mention, Label, Cost), not takes(Label, _), Cost != 0. [Cost, label, Mention, Label]
:~ target(Mention, Label, Target), score(Mention, Label, Cost), candidate(Mention, Label, Target, LinkCost).
    [Cost + LinkCost, target, Mention, Label, Target]
:~ violation(Rule, Mention), weight(Rule, Weight), Weight != hard. [Weight, rule, Rule, Mention]
:~ penalty(Rule, Mention, Weight, Priority, Terms). [Weight@Priority, penalty, Rule, Terms]
