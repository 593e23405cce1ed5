"""Some forms answer with something that they keep beside the wandering w_t."""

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
    """This much of the engine's trace is needed to work out a result."""

    @property
    def space(self) -> Space: ...

    @property
    def updates(self) -> int: ...

    @property
    def visits_in_all_passes(self) -> int:
        """With a number of passes given, those after the last update count too."""

    @property
    def visits_before_updates(self) -> Ints:
        """So many visits came before each update."""

    def state(self, t: int) -> State: ...

    def states(self, steps: Ints) -> Sequence[State]: ...

    def sum_of_steps(self, start: int, stop: int, times: Ints) -> Vector:
        """Add up what the updates start + 1 … stop added to w, each taken so many times."""


class KeptResult(ABC):
    """It is asked for at step t, after so many `visits`. Without those, it is as of that update."""

    voters = 1
    """A prediction takes so many weight vectors."""

    def __init__(self, past: PastUpdates) -> None:
        self._past = past
        self.space = past.space

    def _visits_by(self, t: int, visits: int | None) -> int:
        """The last step stands for the whole run, with the visits that follow its last update."""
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
        """Say what it is, in one sentence."""

    def summary(self) -> dict[str, object]:
        """Return its own entries of the JSON."""
        return {}


class KeptWeights(KeptResult):
    """This kind of result is one w."""

    @abstractmethod
    def at(self, steps: Ints) -> Sequence[Vector]: ...

    def hypothesis(self, t: int, visits: int | None = None) -> Hypothesis:
        return self.space.hypothesis(self.at(np.array([t]))[0])

    def errors(self, steps: Ints) -> Ints:
        mistakes = self.space.are_mistakes(self.space.signed_scores(self.at(steps)))
        return np.asarray(np.count_nonzero(mistakes, axis=1))

    def predictions(self, steps: Ints, points: Features) -> Ints | Floats:
        return self.space.predictions_of_each(self.at(steps), points)
