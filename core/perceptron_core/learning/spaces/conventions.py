"""The choices on which courses differ, as the exact numbers that a rule uses.

No convention has its own test for a mistake. Each one shifts the score, and `rule.is_mistake` then
checks the result.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import overload

import numpy as np

from ...base.keyword import Keyword
from ...exact.arrays import Bools, Floats, Ints
from ...exact.vector import Number
from .. import rule


class Ties(Keyword):
    """What a score of exactly 0 counts as."""

    MISTAKE = "mistake"
    NEGATIVE = "negative"
    POSITIVE = "positive"


class ClassTies(Keyword):
    """Which class is predicted when several share the highest score."""

    FIRST = "first"
    LAST = "last"


class BiasPlace(Keyword):
    """Where a course writes the bias."""

    FIRST = "first"
    LAST = "last"
    APART = "apart"


_SCORE_OF_A_TIE = {Ties.MISTAKE: 0, Ties.NEGATIVE: -1, Ties.POSITIVE: 1}


@dataclass(frozen=True)
class Conventions:
    """The choices on which textbooks differ, such as η, x₀ and the rule for a score of 0."""

    eta: Fraction = Fraction(1)
    x0: Fraction = Fraction(1)
    ties: Ties = Ties.MISTAKE
    margin: Fraction = Fraction(0)
    """If positive, a point causes updates until y·score exceeds this value."""
    threshold: Fraction = Fraction(0)
    """Value subtracted from w·x to give the score. Fixed during training."""
    doubles_eta: bool = False
    """Whether `eta` is twice the user's η, as the update η·(y − ŷ)·x requires."""
    bias_place: BiasPlace = BiasPlace.FIRST
    class_ties: ClassTies = ClassTies.FIRST

    @overload
    def is_mistake(self, score: Number, y: int) -> bool: ...
    @overload
    def is_mistake(self, score: Floats, y: Ints) -> Bools: ...
    def is_mistake(self, score, y):  # type: ignore[no-untyped-def]
        """Test one score or an array of scores for a mistake, after applying the tie rule."""
        if self.ties is not Ties.MISTAKE:
            is_tie = score == 0
            score = score + is_tie * _SCORE_OF_A_TIE[self.ties]  # as True is 1, for arrays too
        return rule.is_mistake(score, y)

    def calls_for_update(self, score: Number, y: int) -> bool:
        """Return whether a point is misclassified or, with a margin, lies within the margin."""
        if self.margin:
            return rule.is_mistake(score - y * self.margin, y)
        return self.is_mistake(score, y)

    @property
    def sign_of_zero(self) -> int:
        """The class that is predicted for a score of 0."""
        return _SCORE_OF_A_TIE[self.ties] or 1

    def predictions(self, scores: Floats) -> Floats:
        return np.where(scores == 0, float(self.sign_of_zero), np.sign(scores))

    def winner(self, scores: Sequence[Fraction]) -> int:
        """Return the index of the highest score."""
        places = range(len(scores))
        preferred_first = places if self.class_ties is ClassTies.FIRST else reversed(places)
        return max(preferred_first, key=scores.__getitem__)
