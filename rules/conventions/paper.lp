% The conventions of Markert, Hou and Strube (2012), where those of GUM, which the shipped models learned, differ.
% Use with --rules conventions/paper, and --disable any rule for which you want GUM's convention.

%! apposition_is_not_old: An apposition describes its entity and does not mention it again.
violation(apposition_is_not_old, Mention) :- apposed_to(Mention, _), label(Mention, old), not says_it_is_old(Mention).

%! predicate_is_not_old: A predicate describes its subject and does not mention it again.
violation(predicate_is_not_old, Mention) :- predicated_of(Mention, _), label(Mention, old), not says_it_is_old(Mention).

%! generic_is_not_old: A generic or indefinite noun phrase is not old, even if it is repeated.
violation(generic_is_not_old, Mention) :-
    np_type(Mention, common), determiner(Mention, (bare; indefinite)), label(Mention, old).

% A pronoun or a repeated name is old wherever it stands.
says_it_is_old(Mention) :- np_type(Mention, pronoun).
says_it_is_old(Mention) :- np_type(Mention, proper), same_words(Mention, _).

% The paper's agreement study has a ninth category, for noun phrases that refer to nothing.
status(non_mention, "non-mention", non_mention).
overrides(non_mention, (old; comparative; bridging; knowledge; new)).

%! expletive_is_no_mention: An "it" or "there" that only fills a place is no mention.
violation(expletive_is_no_mention, Mention) :- expletive(Mention), not label(Mention, non_mention).
refers_to_nothing(Mention) :- expletive(Mention).

%! name_part_is_no_mention: A name inside another name is no mention.
violation(name_part_is_no_mention, Mention) :- name_part(Mention), not label(Mention, non_mention).
refers_to_nothing(Mention) :- name_part(Mention).

%! others_are_mentions: Every other noun phrase is a mention.
violation(others_are_mentions, Mention) :- label(Mention, non_mention), not refers_to_nothing(Mention).

%! antecedent_is_mention: Nothing points back to what is no mention.
violation(antecedent_is_mention, Mention) :- link(Mention, Antecedent), label(Antecedent, non_mention).

expletive(Mention) :- relation(Mention, "expl").
name_part(Mention) :- has_child(Name, Mention, premodifier), np_type(Name, proper), np_type(Mention, proper).
name_part(Mention) :- has_child(Name, Mention, prepositional), preposition(Mention, "of"),
    np_type(Name, proper), np_type(Mention, proper).

% These outweigh any score, but give way to a pin or to the file's own chains, as hard rules could not.
weight((apposition_is_not_old; predicate_is_not_old; generic_is_not_old), 3000).
weight((expletive_is_no_mention; name_part_is_no_mention; antecedent_is_mention), 3000).
weight(others_are_mentions, hard).
fixed((apposition_is_not_old; predicate_is_not_old; generic_is_not_old)).
fixed((expletive_is_no_mention; name_part_is_no_mention; antecedent_is_mention)).
