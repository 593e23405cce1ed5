"""Batch gradient descent on the perceptron loss: w ← w + η·Σ y·x over all current mistakes."""

from array import array

import numpy as np

from ..arrays import Floats
from ..engine import Learnt, Task
from ..job import UNWATCHED, Job
from ..spaces import Space
from ..trace import CHECKPOINT_CELLS, Trace


def step(space: Space, total: Floats) -> tuple[Floats, int]:
    """The next state, and how many mistakes went into it."""
    mistakes = space.mistakes(total)
    return total + space.state_of(mistakes.astype(float)), int(mistakes.sum())


def learn(task: Task) -> Learnt:
    limit = min(task.max_updates, task.settings.max_passes or task.max_updates)
    total = np.zeros(task.space.width)
    sizes, checkpoints, stride = array("I"), [total], 1
    while True:
        task.job.tick("Updating", len(sizes))
        total, mistakes = step(task.space, total)
        if not mistakes or len(sizes) == limit:
            trace = BatchTrace(task.space, sizes, checkpoints, stride)
            return Learnt(trace, "limit" if mistakes else "converged")
        sizes.append(mistakes)
        if len(sizes) % stride == 0:
            checkpoints.append(total)
            if len(checkpoints) * (len(total) + 16) > CHECKPOINT_CELLS:
                checkpoints, stride = checkpoints[::2], 2 * stride


class BatchTrace(Trace):
    """Keeping each step's mistakes would take T × N, so a replay finds them again."""

    def __init__(self, space: Space, sizes: "array[int]", kept: list[Floats], stride: int) -> None:
        self.space, self.stride, self.updates = space, stride, len(sizes)
        self.batch_sizes = np.array(sizes, dtype=np.int64)
        self._checkpoints = np.array(kept)
        self._sums = [np.r_[0.0, self.batch_sizes**power].cumsum() for power in (1, 2)]

    def checkpoints(self, job: Job = UNWATCHED) -> Floats:
        return self._checkpoints

    def _replay(self, state: Floats, start: int, stop: int) -> Floats:
        states = np.empty((stop - start, len(state)))
        for index in range(len(states)):
            state = states[index] = step(self.space, state)[0]
        return states

    def work(self, steps: Floats) -> tuple[Floats, Floats]:
        sizes, squares = (sums[steps.astype(int)] for sums in self._sums)
        return sizes, squares
