% What a description and its antecedent or anchor have in common.

%! number_agrees: An old description has the number of its antecedent.
violation(number_agrees, Mention) :- link(Mention, Antecedent), number(Mention, singular), number(Antecedent, plural).
violation(number_agrees, Mention) :- link(Mention, Antecedent), number(Mention, plural), number(Antecedent, singular).

% Gender is grammatical, so "a pesquisa" may repeat "o estudo". Only with the same noun does it tell two things apart.
%! gender_agrees: A description that repeats its antecedent's head repeats its gender, unlike "a capital" and "o capital".
violation(gender_agrees, Mention) :- same_head(Mention), link(Mention, Antecedent),
    gender(Mention, Gender), gender(Antecedent, Other), Gender != Other.

%! person_agrees: A person is not the same as a place, a time, a work or an event.
violation(person_agrees, Mention) :- link(Mention, Antecedent), semantic_class(Mention, person),
    semantic_class(Antecedent, (place; time; work; event)).
violation(person_agrees, Mention) :- link(Mention, Antecedent), semantic_class(Antecedent, person),
    semantic_class(Mention, (place; time; work; event)).

% Names pass along a chain, so "a Universidade de Lisboa", "a instituição", "a Universidade do Porto" is caught.
own(Phrase, name, Name) :- name(Phrase, Name).
same_name(Mention) :- name(Mention, Name), inherits(Mention, name, Name).

%! names_agree: A name that is new to the text does not join a chain that has another name.
violation(names_agree, Mention) :- name(Mention, _), not known_name(Mention),
    inherits(Mention, name, _), not same_name(Mention).

%! antecedent_is_outside: A description does not repeat a phrase that it is part of.
violation(antecedent_is_outside, Mention) :- link(Mention, Antecedent), contains(Antecedent, Mention).

%! object_is_not_subject: An object does not repeat its own verb's subject.
violation(object_is_not_subject, Mention) :- link(Mention, Antecedent), coargument(Antecedent, Mention).

%! anchor_is_near: An anchor is at most two sentences back.
violation(anchor_is_near, Mention) :- bridge(Mention, Anchor), sentence(Mention, Here), sentence(Anchor, There),
    Here - There > 2.
