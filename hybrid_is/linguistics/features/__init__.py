"""The observations that every language shares."""
