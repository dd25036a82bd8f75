"""The .fontra folders of the Fontra editor."""
