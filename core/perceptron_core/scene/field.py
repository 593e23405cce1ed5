"""A kernel run's score at many fixed places, at any step, for the cost of one product."""

from typing import cast

import numpy as np

from ..numerics.arrays import Floats, Ints
from ..runs.run import Run
from ..spaces.expansion import Expansion
from ..spaces.kernel import KernelSpace

_KERNEL_VALUES = 4_000_000


def _support(run: Run) -> Ints:
    return np.flatnonzero(cast(Floats, run.alpha))


class Field:
    def __init__(self, run: Run, places: Floats) -> None:
        space = run.space
        assert isinstance(space, KernelSpace)
        self._support = _support(run)
        self._labels = space.labels
        with np.errstate(over="ignore"):  # a polynomial may overflow far from the data
            values = space.kernel(places[:, : run.data.features], space.points[self._support])
        self._values = values.clip(-1e250, 1e250)

    @staticmethod
    def most_places(run: Run) -> int:
        return max(400, _KERNEL_VALUES // max(100, len(_support(run))))

    def scores(self, state: Expansion) -> Floats:
        signed = np.zeros(len(self._labels))
        signed[state.support] = state.alpha * self._labels[state.support]
        scores: Floats = self._values @ signed[self._support] + float(state.b)
        return scores
