"""What several rules share about one master."""
