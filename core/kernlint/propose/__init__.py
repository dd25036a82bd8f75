"""Kerning, groups and margins for a font that is not finished."""
