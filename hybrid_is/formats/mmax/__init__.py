"""MMAX stand-off files."""
