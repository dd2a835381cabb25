"""Other parsers' trees, converted to Universal Dependencies."""
