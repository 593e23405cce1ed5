"""Homework: generation of a problem for each student, and marking of the whole class."""
