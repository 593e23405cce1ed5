"""Results that some algorithms keep in addition to the current weights w_t."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Protocol

import numpy as np

from ...exact.arrays import Floats, Ints
from ...exact.features import Features
from ...exact.vector import Vector
from ..spaces.base import Space, State
from ..spaces.hypothesis import Hypothesis


class PastUpdates(Protocol):
    """The part of the engine's trace that is needed to compute a result."""

    @property
    def space(self) -> Space: ...

    @property
    def updates(self) -> int: ...

    @property
    def visits_in_all_passes(self) -> int:
        """Number of visits. If a number of passes is given, visits after the last update count."""

    @property
    def visits_before_updates(self) -> Ints:
        """Number of visits before each update."""

    def state(self, t: int) -> State: ...

    def states(self, steps: Ints) -> Sequence[State]: ...

    def sum_of_steps(self, start: int, stop: int, times: Ints) -> Vector:
        """Sum what updates start + 1 … stop added to w, each multiplied by its entry of `times`."""


class KeptResult(ABC):
    """A result other than the current weights, such as the pocket's w or a vote.

    It is evaluated at step t, after the given number of `visits`. Without `visits`, it is evaluated
    just after update t.
    """

    voters = 1
    """Number of weight vectors that a prediction uses."""

    def __init__(self, past: PastUpdates) -> None:
        self._past = past
        self.space = past.space

    def _visits_by(self, t: int, visits: int | None) -> int:
        """Return the number of visits made by step t.

        The last step stands for the whole run, including the visits after the last update.
        """
        if visits is not None:
            return min(visits, self._past.visits_in_all_passes)
        if t == self._past.updates:
            return self._past.visits_in_all_passes
        return int(self._past.visits_before_updates[t - 1]) + 1 if t else 0

    @abstractmethod
    def hypothesis(self, t: int, visits: int | None = None) -> Hypothesis: ...

    @abstractmethod
    def errors(self, steps: Ints) -> Ints:
        """Count its errors on the training points, at each of these steps."""

    @abstractmethod
    def predictions(self, steps: Ints, points: Features) -> Ints | Floats:
        """Return its label for each new point, with one row for each of these steps."""

    @abstractmethod
    def describe(self, t: int, visits: int | None = None) -> str:
        """Describe the result in one sentence."""

    def summary(self) -> dict[str, object]:
        """Return the entries that this result adds to the JSON summary."""
        return {}


class KeptWeights(KeptResult):
    """A result that is a single weight vector."""

    @abstractmethod
    def at(self, steps: Ints) -> Sequence[Vector]: ...

    def hypothesis(self, t: int, visits: int | None = None) -> Hypothesis:
        return self.space.hypothesis(self.at(np.array([t]))[0])

    def errors(self, steps: Ints) -> Ints:
        mistakes = self.space.are_mistakes(self.space.signed_scores(self.at(steps)))
        return np.asarray(np.count_nonzero(mistakes, axis=1))

    def predictions(self, steps: Ints, points: Features) -> Ints | Floats:
        return self.space.predictions_of_each(self.at(steps), points)
