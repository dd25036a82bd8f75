"""What changed for readers between two versions of a master."""
