"""This package has the geometry behind each view."""
