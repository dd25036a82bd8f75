"""Mistakes that many like pairs share, so that they seem to vouch for each other."""
