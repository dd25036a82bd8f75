"""The rules on shaped words."""
