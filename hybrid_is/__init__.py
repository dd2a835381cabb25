"""Information status for English and Portuguese noun phrases."""

__version__ = "0.1.0"
