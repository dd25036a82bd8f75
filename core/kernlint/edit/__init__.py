"""Changes to sources, made in their text so that nothing else moves."""
