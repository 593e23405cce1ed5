"""The choices on which courses differ, as the exact numbers that a rule computes with."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from ...exact.arrays import Floats


@dataclass(frozen=True)
class Conventions:
    eta: Fraction = Fraction(1)
    x0: Fraction = Fraction(1)
    ties: str = "mistake"
    """What a score of 0 counts as: 'mistake', 'negative' or 'positive'."""
    margin: Fraction = Fraction(0)
    """Above 0, a row is updated on until y·score exceeds this."""
    threshold: Fraction = Fraction(0)
    """What is taken off w·x to give the score. It is never learnt."""
    doubles_eta: bool = False
    """Whether `eta` is twice the user's η, which is what η·(y − ŷ) comes to."""
    bias_place: str = "first"
    """Where the bias is written: 'first', 'last' or 'apart'."""

    class_ties: str = "first"
    """Which of several classes with the highest score wins: 'first' or 'last'."""

    def winner(self, scores: Sequence[Fraction]) -> int:
        """The place of the highest score."""
        places = range(len(scores))
        return max(
            places if self.class_ties == "first" else reversed(places), key=scores.__getitem__
        )

    @property
    def sign_of_zero(self) -> int:
        """The class that is predicted at a score of 0."""
        return -1 if self.ties == "negative" else 1

    def tie_is_mistake(self, y: Any) -> Any:
        """For one label, or an array of them."""
        return (y != self.sign_of_zero) | (self.ties == "mistake")

    def forgives_tie(self, y: int) -> bool:
        return not (self.margin or self.tie_is_mistake(y))

    def is_mistake(self, score: Any, y: Any) -> Any:
        """For one score and its label, or arrays of them."""
        return (y * score < 0) | ((score == 0) & self.tie_is_mistake(y))

    def calls_for_update(self, score: Fraction, y: int) -> bool:
        return bool(y * score <= self.margin if self.margin else self.is_mistake(score, y))

    def predictions(self, scores: Floats) -> Floats:
        return np.where(scores == 0, float(self.sign_of_zero), np.sign(scores))
