"""Scores of a run with a curved boundary, at many fixed positions."""

from typing import cast

import numpy as np

from ..exact.arrays import Floats
from ..exact.features import Features
from ..learning.spaces.base import State, as_expansion
from ..learning.spaces.hypothesis import Linear
from ..learning.spaces.kernel import KernelSpace
from ..runs.run import Run

_VALUES = 4_000_000


def _terms(run: Run) -> int:
    return run.linear.dimensions if run.linear else int(np.count_nonzero(cast(Floats, run.alpha)))


class ScoreField:
    """Precomputed values that give the scores at any step with one matrix product."""

    def __init__(self, run: Run, places: Floats) -> None:
        space = self._space = run.space
        self._values = Features(
            places[:, : run.data.features], degree=run.settings.polynomial
        ).floats
        if isinstance(space, KernelSpace):
            self._support = np.flatnonzero(cast(Floats, run.alpha))
            with np.errstate(over="ignore"):  # a polynomial may overflow far from the data
                self._values = space.kernel(self._values, space.points[self._support]).clip(
                    -1e250, 1e250
                )

    @staticmethod
    def most_places(run: Run) -> int:
        return max(400, _VALUES // max(100, _terms(run)))

    def scores(self, state: State) -> Floats:
        hypothesis = self._space.hypothesis(state)
        if isinstance(hypothesis, Linear):
            return self._values @ hypothesis.weights[1:] + hypothesis.score_at_origin
        signed = as_expansion(state).alphas(self._support) * self._space.labels[self._support]
        return np.asarray(self._values @ signed + hypothesis.bias)
