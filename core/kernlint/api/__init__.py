"""What Python scripts call. docs/python.md describes it."""
