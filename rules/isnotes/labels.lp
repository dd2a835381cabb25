% The scheme of Markert, Hou and Strube (2012): status(Symbol, Printed name, Coarse class).
status(old, "old", old).
status(comparative, "mediated/comparative", mediated).
status(synt, "mediated/synt", mediated).
status(aggregate, "mediated/aggregate", mediated).
status(func, "mediated/func", mediated).
status(bridging, "mediated/bridging", mediated).
status(knowledge, "mediated/knowledge", mediated).
status(new, "new", new).
status(non_mention, "non-mention", non_mention).

meaning(old, "Mentioned before, or a speaker or hearer.", "A nurse came. [She] smiled.").
meaning(comparative, "Compared with something by a word such as other or similar.", "One bus left. [Another bus] came.").
meaning(synt, "Tied to something familiar by a possessor, a name or a preposition.", "Ann called [her brother].").
meaning(aggregate, "A coordination with a part that is not new.", "Ann came. [She and a friend] sang.").
meaning(func, "A value of something that rises or falls.", "The price fell to [9 euros].").
meaning(bridging, "Inferred from something else in the text.", "We found a hut. [The door] was open.").
meaning(knowledge, "Known to any reader, or a specific time.", "They flew to [Canada].").
meaning(new, "Introduced here, and understood on its own.", "We found [a hut].").
meaning(non_mention, "Refers to nothing of its own, and so has no status.", "[It] was snowing.").

% The labels that point back, and with what kind of link.
takes(old, coreference).
takes(comparative, bridge).
takes(bridging, bridge).

% Where several mediated types apply, the scheme takes the first of: comparative, synt, aggregate, func, bridging,
% knowledge. Definitions decide three of them, and what is no mention, so each of those is scored as the labels whose
% place it takes.
overrides(synt, aggregate).
overrides((synt; aggregate), func).
overrides((synt; aggregate; func), (bridging; knowledge; new)).
overrides(non_mention, (old; comparative; bridging; knowledge; new)).

% A rare label is seldom the likeliest, so training scales its probability.
favour(bridging, fit).

% Some corpora have too few aggregates for their F1 to be averaged with the others.
reported(aggregate, unaveraged).
