"""Colours, fonts, and the items that views are drawn with."""
