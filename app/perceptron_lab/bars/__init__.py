"""The bars around the views."""
