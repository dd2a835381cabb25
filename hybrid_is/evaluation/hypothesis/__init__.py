"""Testing a user's rule on a corpus."""
