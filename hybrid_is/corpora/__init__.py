"""Labelled corpora, built from their sources."""
