"""Pocket: make the primal's updates, and keep the earliest w_t with the fewest errors."""

import numpy as np

from ..arrays import Floats, Ints, chunks
from ..engine import Learnt, Task
from ..spaces import LinearSpace


class Pocket:
    def __init__(self, task: Task, learnt: Learnt) -> None:
        assert isinstance(task.space, LinearSpace)
        self._space, self._trace = task.space, learnt.trace
        steps = learnt.trace.updates + 1
        fewest = self._space.count + 1
        records = []
        for part in chunks(steps, max(self._space.count, self._space.width)):
            task.job.tick("Filling the pocket", part.start, steps)
            errors = self._errors_at(np.arange(part.start, part.stop))
            best_before = np.minimum.accumulate(np.append(fewest, errors))
            records.append(part.start + np.flatnonzero(errors < best_before[:-1]))
            fewest = best_before[-1]
        self._records = np.concatenate(records)

    def _errors_at(self, steps: Ints) -> Ints:
        scores = self._space.scores(self._trace.states(steps))
        errors: Ints = np.count_nonzero(self._space.are_mistakes(scores), axis=1)
        return errors

    def _kept(self, steps: Ints) -> Ints:
        return self._records[np.searchsorted(self._records, steps, side="right") - 1]

    def weights(self, steps: Ints) -> Floats:
        return self._space.weights(self._trace.states(self._kept(steps)))

    def errors(self, steps: Ints) -> Ints:
        kept, position = np.unique(self._kept(steps), return_inverse=True)
        return self._errors_at(kept)[position]

    def describe(self, t: int) -> str:
        return f"the best so far, from step {self._kept(np.array([t]))[0]:,}"
