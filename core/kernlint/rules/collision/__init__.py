"""The rule on ink that touches."""
