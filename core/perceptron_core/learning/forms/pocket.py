"""The pocket algorithm: the primal form's updates, keeping the first w_t with the fewest errors."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...base.job import Job
from ...base.language import _
from ...exact.arrays import CHUNK_CELLS, Ints, chunks
from ...exact.vector import Vector
from ...exact.vectors import Vectors
from ..spaces.linear import LinearSpace
from . import primal
from .results import KeptWeights, PastUpdates

_FIRST_BLOCK = 64  # the pocket improves quickly at first, so the blocks of steps start small
_BLOCK_CELLS = 1 << 17
_SAMPLED_WEIGHTS = 8  # used to find the points that are misclassified most often
_FEWEST_ROWS = 16  # fewer points are not worth a matrix product


class Pocket(KeptWeights):
    """The weights with the fewest training errors so far."""

    space: LinearSpace

    def __init__(self, past: PastUpdates, job: Job) -> None:
        super().__init__(past)
        self._records = self._steps_that_improve(job)

    def _steps_that_improve(self, job: Job) -> Ints:
        """Find the steps whose w has fewer errors than every w before it."""
        records = []
        fewest = self.space.count + 1
        steps = self._past.updates + 1
        done = 0
        while done < steps and fewest:
            job.tick(_("Finding the best weights"), done, steps)
            size = min(_FIRST_BLOCK + done, 1 + _BLOCK_CELLS // self.space.dimensions)
            block = np.arange(done, min(steps, done + size))
            weights = self.space.vectors(self._past.states(block))
            hopeful = self._may_beat(weights, fewest)
            for part in chunks(len(hopeful), self.space.count):
                scores = self.space.signed_scores(weights.taking(hopeful[part]))
                errors = np.count_nonzero(self.space.are_mistakes(scores), axis=1)
                best_before = np.minimum.accumulate(np.append(fewest, errors))
                records.append(block[hopeful[part][errors < best_before[:-1]]])
                fewest = best_before[-1]
            done += len(block)
        return np.concatenate(records)

    def _may_beat(self, weights: Vectors, fewest: int) -> Ints:
        """Return the indices of the weights that may have fewer than `fewest` errors.

        Only errors that are certain despite rounding are counted. The points that are misclassified
        most often are checked first.
        """
        rows = self.space.rows
        hopeful = np.arange(len(weights))
        if fewest > len(rows) or self.space.conventions.threshold:
            return hopeful
        scaled = weights.scaled
        sample = scaled[:: len(weights) // _SAMPLED_WEIGHTS + 1]
        order = np.argsort((sample @ rows.z.T > 0).sum(axis=0, dtype=np.int8), kind="stable")
        plainly_wrong = -rows.errors(weights)
        errors = np.zeros(len(weights), int)
        done = 0
        while done < len(rows) and len(hopeful):
            count = min(2 * fewest + done, max(_FEWEST_ROWS, CHUNK_CELLS // len(hopeful)))
            some = order[done : done + count]
            errors += np.add.reduce(rows.z[some] @ scaled.T < plainly_wrong, axis=0, dtype=np.int32)
            left = np.flatnonzero(errors < fewest)
            hopeful = hopeful[left]
            scaled = scaled[left]
            plainly_wrong = plainly_wrong[left]
            errors = errors[left]
            done += len(some)
        return hopeful

    def _kept_steps(self, steps: Ints) -> Ints:
        return self._records[self._records.searchsorted(steps, side="right") - 1]

    def at(self, steps: Ints) -> Sequence[Vector]:
        distinct, places = np.unique(self._kept_steps(steps), return_inverse=True)
        vectors = list(self.space.vectors(self._past.states(distinct)))
        return [vectors[place] for place in places.tolist()]

    def describe(self, t: int, visits: int | None = None) -> str:
        kept = self._kept_steps(np.array([t])).item()
        return _("Pocket (the best w so far, from update {step:,})").format(step=kept)


ALGORITHM = replace(primal.FOR_TWO_CLASSES, result=Pocket)
