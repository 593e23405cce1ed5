"""The geometry behind each view."""
