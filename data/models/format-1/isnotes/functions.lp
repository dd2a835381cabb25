% Values of a function, such as a price or a temperature: "shares fell 3 cents to 24 cents". See definitions.lp.

rise_or_fall(("rise"; "fall"; "drop"; "climb"; "increase"; "decrease"; "decline"; "grow"; "shrink"; "jump"; "soar";
    "surge"; "plunge"; "plummet"; "tumble"; "slip"; "slide"; "sink"; "dip"; "ease"; "advance"; "rebound"; "double";
    "triple"; "up"; "down")).
level(("stand"; "close"; "trade"; "peak"; "settle"; "hover")).
movement(("go"; "be"; "move"; "edge"; "inch"; "shoot"; "come")).

% "rose 3%", "rose by 3% to 30 degrees", "were down 3 points", "stand at 7 dollars", "went down 3%".
moved(Mention) :- governor(Mention, Verb), rise_or_fall(Verb).
moved(Mention) :- governor(Mention, Verb), level(Verb), preposition(Mention, "at").
moved(Mention) :- governor(Mention, Verb), movement(Verb), governor_particle(Mention, ("up"; "down")).

% A change or a level, not when or where it happened.
measures(Mention) :- moved(Mention), preposition(Mention, ("to"; "from"; "by"; "at")).
measures(Mention) :- moved(Mention), not preposition(Mention, _), relation(Mention, ("obj"; "obl"; "obl:unmarked";
    "obl:npmod")).

% A number, or a number of units: "three passengers" is a group of people, and "in 1990" a date.
amount(Mention) :- measures(Mention), semantic_class(Mention, (money; percent)).
amount(Mention) :- measures(Mention), head_tag(Mention, "NUM"), not semantic_class(Mention, date).
amount(Mention) :- measures(Mention), has_numeral(Mention), semantic_class(Mention, (quantity; abstract; unknown)).
amount(Mention) :- measures(Mention), has_numeral(Mention), preposition(Mention, ("to"; "from")),
    not semantic_class(Mention, date).

% The function is named, and is not someone who falls or jumps.
function_value(Mention) :- amount(Mention), coargument(Function, Mention), not semantic_class(Function, person).
