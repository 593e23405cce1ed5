"""The record of a run. It keeps the updated rows and some checkpoints, and replays the rest."""

from abc import ABC, abstractmethod
from functools import cached_property

import numpy as np

from .arrays import Floats, Ints, chunks
from .job import UNWATCHED, Job
from .spaces import Space

CHECKPOINT_CELLS = 1 << 22
_REPLAY_CELLS = 1 << 14


class Trace(ABC):
    updates: int
    stride: int
    """The number of updates from one checkpoint to the next."""
    rows: Ints | None = None
    """The row of each update, unless an update takes several."""
    batch_sizes: Ints | None = None

    @abstractmethod
    def checkpoints(self, job: Job = UNWATCHED) -> Floats:
        """The states at t = 0, stride, 2·stride, …"""

    @abstractmethod
    def _replay(self, state: Floats, start: int, stop: int) -> Floats:
        """The states at t = start + 1 … stop, given the one at t = start."""

    @abstractmethod
    def work(self, steps: Floats) -> tuple[Floats, Floats]:
        """Σ m and Σ m² up to each step, where an update adds m points."""

    def states(self, steps: Ints) -> Floats:
        """The state at each of these steps, which must be in rising order."""
        checkpoints = self.checkpoints()
        blocks, offsets = np.divmod(steps, self.stride)
        states: Floats = checkpoints[blocks]
        later = np.flatnonzero(offsets)
        for group in np.split(later, np.flatnonzero(np.diff(blocks[later])) + 1):
            if len(group):
                block = int(blocks[group[0]])
                replayed = self._replay(
                    checkpoints[block], block * self.stride, int(steps[group[-1]])
                )
                states[group] = replayed[offsets[group] - 1]
        return states

    def state(self, t: int) -> Floats:
        state: Floats = self.states(np.array([t]))[0]
        return state


class RowTrace(Trace):
    """For the forms whose every update adds one row."""

    rows: Ints

    def __init__(self, space: Space, rows: Ints, final: Floats | None) -> None:
        self.space, self.rows, self.updates = space, rows, len(rows)
        self._final = final
        self._counted: tuple[int, Ints | int] = 0, 0
        self._checkpoints: Floats | None = None
        most_checkpoints = max(CHECKPOINT_CELLS, self.updates) // space.width + 1
        self.stride = max(_REPLAY_CELLS // space.width, self.updates // most_checkpoints) + 1

    def checkpoints(self, job: Job = UNWATCHED) -> Floats:
        if self._checkpoints is None:
            found = np.zeros((self.updates // self.stride + 1, self.space.width))
            for block in range(1, len(found)):
                job.tick("Indexing the run", block, len(found))
                rows = self.rows[(block - 1) * self.stride : block * self.stride]
                found[block] = found[block - 1]
                for part in chunks(len(rows), self.space.width):
                    # numpy sums across rows one by one, so this rounds just as the loop did.
                    found[block] = self._terms(found[block], rows[part]).sum(axis=0)
            self._checkpoints = found
        return self._checkpoints

    def _terms(self, state: Floats, rows: Ints) -> Floats:
        terms = self.space.steps(rows)
        terms[0] += state
        return terms

    def _replay(self, state: Floats, start: int, stop: int) -> Floats:
        return self._terms(state, self.rows[start:stop]).cumsum(axis=0)

    def state(self, t: int) -> Floats:
        return self._final if t == self.updates and self._final is not None else super().state(t)

    def work(self, steps: Floats) -> tuple[Floats, Floats]:
        return steps, steps

    def counts(self, t: int) -> Ints:
        """How often each row has been updated by step t."""
        # Counting on from the last answer keeps playback quick however long the run is.
        known_at, known = self._counted if abs(t - self._counted[0]) < t else (0, 0)
        between = self.rows[min(t, known_at) : max(t, known_at)]
        change = np.bincount(between, minlength=self.space.count)
        counts: Ints = known + change if t >= known_at else known - change
        self._counted = t, counts
        return counts

    @cached_property
    def turns(self) -> Ints:
        """For each update, how many there have been on its row, itself included."""
        totals = self.counts(self.updates)
        turns = np.empty(self.updates, np.int32)
        earlier_rows = np.repeat(totals.cumsum() - totals, totals)
        turns[self.rows.argsort(kind="stable")] = np.arange(1, self.updates + 1) - earlier_rows
        return turns
