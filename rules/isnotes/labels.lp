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
