"""Models, which score mentions, labels and links."""
