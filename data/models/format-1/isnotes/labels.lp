% The rules that English models of format 1 were trained with, and go on with. They must not change.

% The scheme of Markert, Hou and Strube (2012): status(Symbol, Printed name, Coarse class).
status(old, "old", old).
status(comparative, "mediated/comparative", mediated).
status(synt, "mediated/synt", mediated).
status(aggregate, "mediated/aggregate", mediated).
status(func, "mediated/func", mediated).
status(bridging, "mediated/bridging", mediated).
status(knowledge, "mediated/knowledge", mediated).
status(new, "new", new).

% The labels that point back, and with what kind of link.
takes(old, coreference).
takes(comparative, bridge).
takes(bridging, bridge).

% Where several mediated types apply, the scheme takes the first of: comparative, synt, aggregate, func, bridging,
% knowledge. Definitions decide three of them, so each of those is scored as the labels whose place it takes.
overrides(synt, aggregate).
overrides((synt; aggregate), func).
overrides((synt; aggregate; func), (bridging; knowledge; new)).

% A rare label is seldom the likeliest, so training scales its probability, in percent. Chosen on gum-is dev.
favour(bridging, 300).
favour(comparative, 130).
favour(knowledge, 120).

meaning(old, "Mentioned before, or a speaker or hearer.", "A nurse came. [She] smiled.").
meaning(comparative, "Compared with something by a word such as other or similar.", "One bus left. [Another bus] came.").
meaning(synt, "Tied to something familiar by a possessor, a name or a preposition.", "Ann called [her brother].").
meaning(aggregate, "A coordination with a part that is not new.", "Ann came. [She and a friend] sang.").
meaning(func, "A value of something that rises or falls.", "The price fell to [9 euros].").
meaning(bridging, "Inferred from something else in the text.", "We found a hut. [The door] was open.").
meaning(knowledge, "Known to any reader, or a specific time.", "They flew to [Canada].").
meaning(new, "Introduced here, and understood on its own.", "We found [a hut].").
reported(aggregate, unaveraged).
