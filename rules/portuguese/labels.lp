% The classes of definite descriptions of Collovini and Vieira (2006): status(Symbol, Printed name, Coarse class).
status(brand_new, "brand-new", new).
status(anchored_new, "anchored-new", new).
status(plain_old, "plain-old", old).
status(related_old, "related-old", old).

% The labels that point back, and with what kind of link.
takes((plain_old; related_old), coreference).
takes(anchored_new, bridge).

meaning(brand_new, "Introduced here, and understood on its own.", "[O presidente da França] chegou.").
meaning(anchored_new, "Introduced here, and understood from an earlier phrase.", "Comprei uma casa. [O telhado] caiu.").
meaning(plain_old, "Mentioned before, with the same noun.", "Comprei uma casa. [A casa] é velha.").
meaning(related_old, "Mentioned before, with another noun.", "Comprei uma casa. [O imóvel] é velho.").

% A rare label is seldom the likeliest, so training scales its probability.
favour(anchored_new, fit).

% Collovini and Vieira report the F1 of this class, and of its coarse class.
reported(brand_new, headline).
