"""Turns bytes into a table of cells."""
