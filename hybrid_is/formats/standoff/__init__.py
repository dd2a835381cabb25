"""The formats of annotation tools, which mark spans of a text and have no trees."""
