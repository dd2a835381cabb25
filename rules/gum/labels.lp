% GUM's own six statuses (Zeldes 2017): status(Symbol, Name in the files, Coarse class).
status(active, "giv:act", given).
status(inactive, "giv:inact", given).
status(inferable, "acc:inf", accessible).
status(common, "acc:com", accessible).
status(aggregate, "acc:aggr", accessible).
status(new, "new", new).

takes((active; inactive; aggregate), coreference).
takes(inferable, bridge).
