"""Lessons, questions, grading and homework. The rest of the core does not need them."""
