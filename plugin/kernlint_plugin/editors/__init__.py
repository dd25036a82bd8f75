"""One thin adapter for each editor. Like the panel, they keep to Python 3.9 and its standard library."""
