"""Exact numbers, floats with known error bounds, and plane geometry."""
