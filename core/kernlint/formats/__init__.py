"""Finding fonts, and reading them as masters."""
