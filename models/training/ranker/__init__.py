"""Fits the ranker: a logistic regression over the rules' evidence, on planted and real faults."""
