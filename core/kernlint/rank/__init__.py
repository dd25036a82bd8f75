"""From the rules' evidence to confidence, causes and order."""
