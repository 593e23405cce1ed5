"""Labelled points: given, generated or transformed."""
