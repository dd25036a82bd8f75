"""Measurements of outlines: side profiles, area-based fit and clearance."""
