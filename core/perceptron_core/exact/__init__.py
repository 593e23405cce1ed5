"""Exact numbers, floats with known errors, and plane geometry."""
