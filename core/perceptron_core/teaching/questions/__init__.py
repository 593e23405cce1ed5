"""Predict, then reveal: what to ask about a run's future, and what to say to a guess."""
