% Agreement along whole chains. core.lp passes each own/3 value forward over links, as inherits/3, so "she" can clash
% with a "he" that is several mentions back, with only "the doctor" in between.

clashes(Mention, Feature) :- own(Mention, Feature, Value), inherits(Mention, Feature, Other), Other != Value.

%! number_agrees: A mention agrees in number with its chain.
violation(number_agrees, Mention) :- clashes(Mention, number).
own(Mention, number, Number) :- number(Mention, Number), Number != unknown, person(Mention, (1; 3)).

%! gender_agrees: A mention agrees in gender with its chain.
violation(gender_agrees, Mention) :- clashes(Mention, gender).
own(Mention, gender, Gender) :- gender(Mention, Gender).

%! person_agrees: Outside quotations, a chain does not mix "I" or "you" with "he", "she", "it" or "they".
violation(person_agrees, Mention) :- clashes(Mention, person).
own(Mention, person, participant) :- person(Mention, (1; 2)), not quoted(Mention).
own(Mention, person, other) :- np_type(Mention, pronoun), person(Mention, 3).

%! speaker_agrees: The "I" and "you" of one chain are the same participant.
violation(speaker_agrees, Mention) :- clashes(Mention, voice).
own(Mention, voice, Speaker) :- pronoun_group(Mention, "i"), speaker(Mention, Speaker), Speaker != "".
own(Mention, voice, Hearer) :- pronoun_group(Mention, "you"), addressee(Mention, Hearer), Hearer != "".

%! names_agree: A chain does not hold two different names.
violation(names_agree, Mention) :- clashes(Mention, name).
own(Mention, name, Name) :- name(Mention, Name).
