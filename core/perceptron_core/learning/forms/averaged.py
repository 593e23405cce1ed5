"""The averaged perceptron: the primal form's updates, with the mean of w over all visits.

An update that came after c visits is missing from the w of those c visits. So after n visits the
mean is w − Σ c·(what the update added) / n. The sum is called the lag here. With it, the earlier
weights do not need to be stored.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ...base.job import Job
from ...base.language import _, ngettext
from ...exact.arrays import Ints
from ...exact.vector import Vector
from ..spaces.hypothesis import Hypothesis
from . import primal
from .results import KeptWeights, PastUpdates

_LEAST_BLOCK = 2_048  # the lag is stored after every block of updates
_STORED_CELLS = 200_000


class Average(KeptWeights):
    """The mean of the weights after each visit so far."""

    def __init__(self, past: PastUpdates, job: Job) -> None:
        super().__init__(past)
        count = self.space.weight_count
        self._block = max(_LEAST_BLOCK, past.updates * count // _STORED_CELLS)
        self._lags = [Vector([0] * count)]
        for start in range(0, past.updates - self._block + 1, self._block):
            job.tick(_("Averaging"), start, past.updates)
            self._lags.append(self._lags[-1] + self._lag_between(start, start + self._block))

    def _lag_between(self, start: int, stop: int) -> Vector:
        return self._past.sum_of_steps(start, stop, self._past.visits_before_updates[start:stop])

    def _means(self, steps: Ints, visits: int | None) -> Iterator[Vector]:
        known_at = 0
        lag = self._lags[0]
        for t, w in zip(steps.tolist(), self._past.states(steps), strict=True):
            block_start = t - t % self._block
            if known_at < block_start:
                known_at = block_start
                lag = self._lags[t // self._block]
            lag += self._lag_between(known_at, t)
            known_at = t
            assert isinstance(w, Vector)
            yield w - lag / max(1, self._visits_by(t, visits))

    def at(self, steps: Ints) -> Sequence[Vector]:
        return list(self._means(steps, None))

    def hypothesis(self, t: int, visits: int | None = None) -> Hypothesis:
        return self.space.hypothesis(next(self._means(np.array([t]), visits)))

    def describe(self, t: int, visits: int | None = None) -> str:
        count = self._visits_by(t, visits)
        sentence = ngettext(
            "Averaged w (the mean over {count:,} visit)",
            "Averaged w (the mean over {count:,} visits)",
            count,
        )
        return sentence.format(count=count)


ALGORITHM = replace(primal.FOR_TWO_CLASSES, result=Average)
