"""Rules on which group a glyph belongs in."""
