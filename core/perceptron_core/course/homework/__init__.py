"""A course's homework: a problem for each student, and the whole class marked."""
