"""The words behind each view."""
