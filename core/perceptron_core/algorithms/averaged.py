"""Averaged: make the primal's updates, and take the mean of w after every visit.

An update that came after c visits is missing from c of them. So after n visits
mean = (n·Σz − Σc·z) / n, and no w need be stored.
"""

import numpy as np

from ..arrays import Floats, Ints
from ..decimals import significant
from ..engine import Learnt, Task
from ..hypothesis import Linear
from ..spaces import LinearSpace
from ..trace import RowTrace
from . import primal


def learn(task: Task) -> Learnt:
    return primal.learn(task, keep_visits=True)


class Average:
    def __init__(self, task: Task, learnt: Learnt) -> None:
        assert isinstance(task.space, LinearSpace) and isinstance(learnt.trace, RowTrace)
        assert learnt.update_visits is not None
        self._space, self._trace, self._missed = task.space, learnt.trace, learnt.update_visits
        passes = task.settings.max_passes

        self._last_visit = learnt.visits
        if passes and learnt.outcome == "converged":
            self._last_visit = passes * task.space.count

        stride = self._trace.stride
        self._lags = np.zeros_like(self._trace.checkpoints(task.job))
        for block in range(1, len(self._lags)):
            task.job.tick("Averaging", block, len(self._lags))
            lag = self._lag_between((block - 1) * stride, block * stride)
            self._lags[block] = self._lags[block - 1] + lag

    def _lag_between(self, start: int, stop: int) -> Floats:
        """Σc·z over these updates."""
        return self._missed[start:stop] @ self._space.steps(self._trace.rows[start:stop])

    def _visits(self, t: int) -> int:
        """The visits up to update t; at the last step, all of them."""
        if t == self._trace.updates:
            return self._last_visit
        return int(self._missed[t - 1]) + 1 if t else 0

    def weights(self, steps: Ints) -> Floats:
        means = self._trace.states(steps)
        for index, t in enumerate(steps.tolist()):
            block, stride = t // self._trace.stride, self._trace.stride
            lag = self._lags[block] + self._lag_between(block * stride, t)
            visits = max(1, self._visits(t))
            means[index] = (visits * means[index] - lag) / visits
        return significant(self._space.rough_weights(means), 15)

    def errors(self, steps: Ints) -> Ints:
        space = self._space
        scores = (Linear(w, space.x0).scores(space.points) for w in self.weights(steps))
        return np.array([space.are_mistakes(space.labels * each).sum() for each in scores])

    def describe(self, t: int) -> str:
        return f"the mean over {self._visits(t):,} visits"
