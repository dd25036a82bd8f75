"""Checking a master, a family or a batch, and saying what was left out."""
