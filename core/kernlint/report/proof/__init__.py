"""The proof: one page that needs nothing else, drawn from the font's own outlines."""
