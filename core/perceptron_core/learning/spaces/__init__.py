"""Spaces, which hold the points and score them: in the input space, or through a kernel."""
