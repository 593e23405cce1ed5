"""Turns a table into labelled points. `choose` states the rules."""
