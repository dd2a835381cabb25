% GUM's own six statuses (Zeldes 2017): status(Symbol, Name in the files, Coarse class).
status(active, "giv:act", given).
status(inactive, "giv:inact", given).
status(inferable, "acc:inf", accessible).
status(common, "acc:com", accessible).
status(aggregate, "acc:aggr", accessible).
status(new, "new", new).

takes((active; inactive; aggregate), coreference).
takes(inferable, bridge).

meaning(active, "Mentioned in this sentence or the one before.", "A nurse came. [She] smiled.").
meaning(inactive, "Mentioned further back.", "A nurse came. Hours passed. [The nurse] left.").
meaning(inferable, "Inferred from something else in the text.", "We found a hut. [The door] was open.").
meaning(common, "Known to any reader, or given by the situation.", "[The sun] rose.").
meaning(aggregate, "Several things that were mentioned apart.", "Ann met Bo. [They] talked.").
meaning(new, "Introduced here.", "We found [a hut].").
