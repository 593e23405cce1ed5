"""Labelled points, either given or generated."""
