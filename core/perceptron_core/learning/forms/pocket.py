"""Pocket: make the primal's updates, and keep the earliest w_t with the fewest errors."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...base.job import Job
from ...exact.arrays import CHUNK_CELLS, Ints, chunks
from ...exact.vector import Vector, Vectors
from ..spaces.linear import LinearSpace
from . import primal
from .form import History, KeptWeights


class Pocket(KeptWeights):
    def __init__(self, history: History, job: Job) -> None:
        assert isinstance(history.space, LinearSpace)
        self._history, self._space = history, history.space
        self.space = history.space
        fewest, records, steps = self._space.count + 1, [], history.updates + 1
        done = 0
        while done < steps and fewest:
            job.tick("Filling the pocket", done, steps)
            # The pocket improves quickly at first, so the blocks start small.
            block = np.arange(
                done, min(steps, done + min(64 + done, 1 + (1 << 17) // self._space.dimensions))
            )
            weights = self._space.vectors(history.states(block))
            hopeful = self._may_beat(weights, fewest)
            for part in chunks(len(hopeful), self._space.count):
                errors = self._count_errors(weights.taking(hopeful[part]))
                best_before = np.minimum.accumulate(np.append(fewest, errors))
                records.append(block[hopeful[part][errors < best_before[:-1]]])
                fewest = best_before[-1]
            done += len(block)
        self._records = np.concatenate(records)

    def _count_errors(self, weights: Vectors) -> Ints:
        mistakes = self._space.are_mistakes(self._space.signed_scores(weights))
        errors: Ints = np.count_nonzero(mistakes, axis=1)
        return errors

    def _may_beat(self, weights: Vectors, fewest: int) -> Ints:
        """A count can stop once it reaches the best, so the rows most often wrong come first."""
        rows, hopeful = self._space.rows, np.arange(len(weights))
        if fewest > len(rows) or self._space.conventions.threshold:
            return hopeful
        sample = weights.scaled[:: len(weights) // 8 + 1]
        order = np.argsort((sample @ rows.z.T > 0).sum(axis=0, dtype=np.int8), kind="stable")
        limit, sure, done = -rows.errors(weights), np.zeros(len(weights), int), 0
        scaled = weights.scaled
        while done < len(rows) and len(hopeful):
            some = order[done : done + min(2 * fewest + done, max(16, CHUNK_CELLS // len(hopeful)))]
            sure += np.add.reduce(rows.z[some] @ scaled.T < limit, axis=0, dtype=np.int32)
            left = np.flatnonzero(sure < fewest)
            hopeful, scaled, limit, sure = hopeful[left], scaled[left], limit[left], sure[left]
            done += len(some)
        return hopeful

    def _kept(self, t: int) -> int:
        return int(self._records[self._records.searchsorted(t, side="right") - 1])

    def at(self, steps: Ints) -> Sequence[Vector]:
        kept = self._records[self._records.searchsorted(steps, side="right") - 1]
        distinct, position = np.unique(kept, return_inverse=True)
        vectors = list(self._history.states(distinct))
        return [vectors[k] for k in position.tolist()]

    def describe(self, t: int) -> str:
        return f"the best so far, from step {self._kept(t):,}"


FORM = replace(primal.FORM, result=Pocket)
