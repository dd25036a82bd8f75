"""Glyphs files and packages."""
