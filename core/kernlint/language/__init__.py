"""Which pairs occur in real text, how often, and in which words."""
