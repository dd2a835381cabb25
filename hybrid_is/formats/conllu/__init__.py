"""CoNLL-U, with the mentions of CorefUD."""
