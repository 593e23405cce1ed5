"""Colours, type, and the items that views are drawn with."""
