"""A kernel run's score at many fixed places, at any step, for the cost of one product."""

import numpy as np

from ..arrays import Floats, Ints
from ..run import Run
from ..spaces import KernelSpace

_KERNEL_VALUES = 4_000_000


def _support(run: Run) -> Ints:
    return np.flatnonzero(run.trace.state(run.updates))


class Field:
    def __init__(self, run: Run, places: Floats) -> None:
        space = run.space
        assert isinstance(space, KernelSpace)
        self._support = _support(run)
        self._labels, self._bias_input = space.labels[self._support], space.x0**2
        with np.errstate(over="ignore"):  # a polynomial may overflow far from the data
            values = space.kernel(places[:, : run.data.features], space.points[self._support])
        self._values = values.clip(-1e250, 1e250)

    @staticmethod
    def most_places(run: Run) -> int:
        return max(400, _KERNEL_VALUES // max(100, len(_support(run))))

    def scores(self, state: Floats) -> Floats:
        """In units of η."""
        signed = state[self._support] * self._labels
        scores: Floats = self._values @ signed + signed.sum() * self._bias_input
        return scores
