"""Conversion of a table into labelled points. The rules are described in `choose`."""
