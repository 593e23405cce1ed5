"""This package has lessons and their questions, the grader, and the words that tell of a run."""
