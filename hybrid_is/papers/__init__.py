"""The two papers' own systems and tables."""
