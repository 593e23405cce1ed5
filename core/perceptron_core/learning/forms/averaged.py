"""Averaged: make the primal's updates, and take the mean of w after every visit.

An update that came after c visits is missing from c of them. So after n visits the mean is
w − Σ c·(what the update added) / n, and no w need be stored.
"""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from ...base.job import Job
from ...exact.arrays import Ints
from ...exact.vector import Vector
from . import primal
from .form import History, KeptWeights

_BLOCK = 2_048


class Average(KeptWeights):
    def __init__(self, history: History, job: Job) -> None:
        self._history, self.space = history, history.space
        self._missed = history.visits_before_updates
        self._block = max(_BLOCK, history.updates * len(history.state(0)) // 200_000)
        self._lags = [0 * history.state(0)]
        for start in range(0, history.updates - self._block + 1, self._block):
            job.tick("Averaging", start, history.updates)
            self._lags.append(self._lags[-1] + self._lag_between(start, start + self._block))

    def _lag_between(self, start: int, stop: int) -> Vector:
        return self._history.sum_of_steps(start, stop, self._missed[start:stop])

    def _visits(self, t: int) -> int:
        """The visits up to update t; at the last step, all of them."""
        if t == self._history.updates:
            return self._history.visits_in_all_passes
        return int(self._missed[t - 1]) + 1 if t else 0

    def at(self, steps: Ints) -> Sequence[Vector]:
        means, known, lag = [], 0, self._lags[0]
        for t, w in zip(steps.tolist(), self._history.states(steps), strict=True):
            if known < t - t % self._block:
                known, lag = t - t % self._block, self._lags[t // self._block]
            known, lag = t, lag + self._lag_between(known, t)
            means.append(w - Fraction(1, max(1, self._visits(t))) * lag)
        return means

    def describe(self, t: int) -> str:
        return f"the mean over {self._visits(t):,} visits"


FORM = replace(primal.FORM, result=Average)
