"""Finding the mentions of a document."""
