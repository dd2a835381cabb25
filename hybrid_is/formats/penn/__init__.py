"""Phrase-structure trees: Penn brackets, and the columns of CoNLL-2012."""
