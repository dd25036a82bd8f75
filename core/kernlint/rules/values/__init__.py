"""Rules on kerning values, which rest on the pair models."""
