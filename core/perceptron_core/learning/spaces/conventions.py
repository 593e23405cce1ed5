"""Conventions are the choices on which courses differ, as the exact numbers that a rule uses.

None of them has a test for a mistake of its own. Each moves the score, and `rule` judges that.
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
    """This says what a score of exactly 0 counts as."""

    MISTAKE = "mistake"
    NEGATIVE = "negative"
    POSITIVE = "positive"


class ClassTies(Keyword):
    """This says which of several classes with the highest score wins."""

    FIRST = "first"
    LAST = "last"


class BiasPlace(Keyword):
    """This says where a course writes the bias."""

    FIRST = "first"
    LAST = "last"
    APART = "apart"


_SCORE_OF_A_TIE = {Ties.MISTAKE: 0, Ties.NEGATIVE: -1, Ties.POSITIVE: 1}


@dataclass(frozen=True)
class Conventions:
    eta: Fraction = Fraction(1)
    x0: Fraction = Fraction(1)
    ties: Ties = Ties.MISTAKE
    margin: Fraction = Fraction(0)
    """Above 0, a row is updated on until y·score exceeds this."""
    threshold: Fraction = Fraction(0)
    """This is taken off w·x to give the score. It is never learnt."""
    doubles_eta: bool = False
    """If so, `eta` is twice the user's η, which is what η·(y − ŷ) comes to."""
    bias_place: BiasPlace = BiasPlace.FIRST
    class_ties: ClassTies = ClassTies.FIRST

    @overload
    def is_mistake(self, score: Number, y: int) -> bool: ...
    @overload
    def is_mistake(self, score: Floats, y: Ints) -> Bools: ...
    def is_mistake(self, score, y):  # type: ignore[no-untyped-def]
        """Judge one score or an array of them, once the tie rule has given each 0 its class."""
        if self.ties is not Ties.MISTAKE:
            is_tie = score == 0
            score = score + is_tie * _SCORE_OF_A_TIE[self.ties]  # as True is 1, for arrays too
        return rule.is_mistake(score, y)

    def calls_for_update(self, score: Number, y: int) -> bool:
        """A mistake calls for an update. With a margin, so does a row that lies within it."""
        if self.margin:
            return rule.is_mistake(score - y * self.margin, y)
        return self.is_mistake(score, y)

    @property
    def sign_of_zero(self) -> int:
        """This class is predicted at a score of 0."""
        return _SCORE_OF_A_TIE[self.ties] or 1

    def predictions(self, scores: Floats) -> Floats:
        return np.where(scores == 0, float(self.sign_of_zero), np.sign(scores))

    def winner(self, scores: Sequence[Fraction]) -> int:
        """Return the place of the highest score."""
        places = range(len(scores))
        preferred_first = places if self.class_ties is ClassTies.FIRST else reversed(places)
        return max(preferred_first, key=scores.__getitem__)
