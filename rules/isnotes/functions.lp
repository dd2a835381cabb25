% Values of a function, such as a price or a temperature: "shares fell 3 cents to 24 cents". See definitions.lp.

rise_or_fall(("rise"; "fall"; "drop"; "climb"; "increase"; "decrease"; "decline"; "grow"; "shrink"; "jump"; "soar";
    "surge"; "plunge"; "plummet"; "tumble"; "slip"; "slide"; "sink"; "dip"; "ease"; "advance"; "rebound"; "double";
    "triple"; "halve"; "widen"; "narrow"; "slump"; "leap"; "swell"; "rally"; "slow"; "accelerate"; "up"; "down")).
raise_or_cut(("raise"; "cut"; "lower"; "lift"; "reduce"; "boost"; "slash"; "trim")).
gain_or_lose(("gain"; "lose"; "shed"; "add")).
level(("stand"; "close"; "trade"; "peak"; "settle"; "hover"; "remain"; "hold"; "end"; "open")).

% The function is named, and is not someone who falls or jumps.
moved(Mention, Verb) :- measures(Mention, Verb, Function), not semantic_class(Function, person).

% A change or a level, not when or where it happened.
value(Mention) :- moved(Mention, Verb), rise_or_fall(Verb), preposition(Mention, ("to"; "from"; "by"; "at")).
value(Mention) :- moved(Mention, Verb), rise_or_fall(Verb), not preposition(Mention, _), not role(Mention, subject).
value(Mention) :- moved(Mention, Verb), raise_or_cut(Verb), preposition(Mention, ("to"; "from"; "by")).
value(Mention) :- moved(Mention, Verb), gain_or_lose(Verb), semantic_class(Mention, percent).
value(Mention) :- moved(Mention, Verb), gain_or_lose(Verb), preposition(Mention, "to"), head_tag(Mention, ("NUM"; "SYM")).
value(Mention) :- moved(Mention, Verb), level(Verb), preposition(Mention, "at"), semantic_class(Mention, (money; percent)).

% A number, or a number of units: "three passengers" is a group of people, and "from 1990" a date.
function_value(Mention) :- value(Mention), semantic_class(Mention, (money; percent; quantity; abstract; unknown)),
    not time_reference(Mention, _).
function_value(Mention) :- value(Mention), head(Mention, "point").
function_value(Mention) :- value(Mention), preposition(Mention, ("to"; "from")), not semantic_class(Mention, date),
    not time_reference(Mention, _).
