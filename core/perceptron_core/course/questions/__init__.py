"""These questions ask about a run's future, and say what is right or wrong in a guess."""
