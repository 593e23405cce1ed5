"""This package has exact numbers, floats with known errors, and plane geometry."""
