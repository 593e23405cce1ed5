"""This package has a lab, its run, and the numbers that are derived from a run."""
