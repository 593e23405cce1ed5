"""Finds the margin ρ and w_f, or else a witness that no line separates the points."""
