"""UFOs and designspaces."""
