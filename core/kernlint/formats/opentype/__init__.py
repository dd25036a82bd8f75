"""Compiled fonts."""
