"""Conversion of a file's bytes into a table of cells."""
