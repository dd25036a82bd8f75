"""Rules on how groups and entries fit together, which need no outlines."""
