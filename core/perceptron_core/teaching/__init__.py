"""Lessons, their captions and questions, and the comparison of two runs."""
