"""A source's feature code."""
