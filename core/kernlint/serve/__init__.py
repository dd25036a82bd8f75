"""The engine behind the editors' panel, and installing that panel."""
