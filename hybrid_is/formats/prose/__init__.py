"""Running text as people save it, prepared for a parser."""
