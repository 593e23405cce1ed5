"""The choices on which courses differ, as the exact numbers that a rule computes with."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from ..numerics.arrays import Floats


@dataclass(frozen=True)
class Conventions:
    eta: Fraction = Fraction(1)
    x0: Fraction = Fraction(1)
    ties: str = "mistake"
    """What a score of 0 counts as: 'mistake', 'negative' or 'positive'."""

    @property
    def sign_of_zero(self) -> int:
        """The class that is predicted at a score of 0."""
        return -1 if self.ties == "negative" else 1

    def tie_is_mistake(self, y: Any) -> Any:
        """For one label, or an array of them."""
        return (y != self.sign_of_zero) | (self.ties == "mistake")

    def is_mistake(self, score: Any, y: Any) -> Any:
        """For one score and its label, or arrays of them."""
        return (y * score < 0) | ((score == 0) & self.tie_is_mistake(y))

    def predictions(self, scores: Floats) -> Floats:
        return np.where(scores == 0, float(self.sign_of_zero), np.sign(scores))
