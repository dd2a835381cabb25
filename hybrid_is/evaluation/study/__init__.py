"""Looking into a corpus: the matches of a query, and a table of its mentions."""
