"""Labelled points: given or generated."""
