"""Fitting a model to annotated documents."""
