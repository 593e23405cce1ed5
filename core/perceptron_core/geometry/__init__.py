"""Geometry for the views."""
