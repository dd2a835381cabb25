"""The data that every stage shares: documents, observations, scores, labellings and tables."""
