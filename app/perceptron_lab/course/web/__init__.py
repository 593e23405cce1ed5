"""A run or a lesson as one web page."""
