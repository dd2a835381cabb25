"""Questions about a solved document."""
