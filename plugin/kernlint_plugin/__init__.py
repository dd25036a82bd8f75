"""kernlint inside other programs: the panel for font editors, and a fontbakery profile."""
