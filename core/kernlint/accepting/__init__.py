"""Findings that a designer has accepted."""
