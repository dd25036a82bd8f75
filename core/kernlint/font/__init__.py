"""A font as plain data, whatever format it came from."""
