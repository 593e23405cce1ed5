"""The old w, the vector that an update adds, and their sum, in the plane that they span."""

import math
from dataclasses import dataclass

import numpy as np

from ..exact.arrays import Floats


@dataclass(frozen=True)
class Triangle:
    """The triangle formed by the old w, the update vector and the new w.

    The old w lies along the first axis. Lengths and angles are true, and include the bias.

    >>> Triangle(old_length=4, middle=0, square=9).new.tolist()
    [4.0, 3.0]
    """

    old_length: float
    middle: float
    """Twice the dot product of the old w and the update vector."""
    square: float
    """The squared length of the update vector."""

    @property
    def old(self) -> Floats:
        return np.array([self.old_length, 0.0])

    @property
    def step(self) -> Floats:
        along = self.middle / 2 / self.old_length if self.old_length else 0.0
        return np.array([along, math.sqrt(max(0, self.square - along**2))])

    @property
    def new(self) -> Floats:
        return self.old + self.step

    @property
    def at_a_right_angle(self) -> Floats:
        """The point where the new w would end if the middle term were 0."""
        return np.array([self.old_length, math.sqrt(self.square)])

    @property
    def angle(self) -> float:
        """The angle between the old w and the update vector, in radians."""
        along, across = self.step.tolist()
        return math.atan2(across, along)
