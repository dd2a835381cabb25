% The classes of definite descriptions of Collovini and Vieira (2006): status(Symbol, Printed name, Coarse class).
status(brand_new, "brand-new", new).
status(anchored_new, "anchored-new", new).
status(plain_old, "plain-old", old).
status(related_old, "related-old", old).

% The labels that point back, and with what kind of link.
takes((plain_old; related_old), coreference).
takes(anchored_new, bridge).
