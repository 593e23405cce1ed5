"""Exact states of an accelerated run, computed as the start plus η·Σ y·x over the updates."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

import numpy as np

from ....base.job import UNWATCHED, Job
from ....base.language import _
from ....exact.arrays import Floats, Ints, chunks, largest_size
from ....exact.limbs import RowsInLimbs
from ....exact.rounding import EPSILON, WHOLE_FLOATS
from ....exact.vector import Vector
from ....exact.vectors import Vectors
from ...spaces.base import Space, State
from ...spaces.expansion import Expansion, Expansions
from ...spaces.kernel import KernelSpace
from ..trace import Trace

_CHECKPOINT_CELLS = 1 << 22
_REPLAY_CELLS = 1 << 13
_ROUNDINGS = 5  # in addition to one for each limb
_CANCELLATION = 1_000  # if the start cancels the sum by more than this factor, compute w exactly


def after_updates(space: Space, state: State, rows: Ints) -> State:
    vector = space.vector(state)
    if vector is not None:
        vector += space.conventions.eta * space.rows.signed_sum(rows)
    if not isinstance(state, Expansion):
        assert vector is not None
        return vector
    counts = np.zeros(space.count, np.int64)
    counts[state.support] = state.multiples
    for part in chunks(len(rows), 1):
        counts += np.bincount(rows[part], minlength=space.count)
    support = np.flatnonzero(counts)
    return _expansion(space, support, counts[support], vector)


def _expansion(space: Space, support: Ints, counts: Ints, vector: Vector | None) -> Expansion:
    eta = space.conventions.eta
    b = int(counts @ space.labels[support]) * eta * space.conventions.x0**2
    return Expansion(space.rows, support, counts, eta, b, vector)


class SummedTrace(Trace):
    """A trace whose states are computed by summing the updated points."""

    _checkpoints: Floats | None = None
    _counted: tuple[int, Ints | int] = 0, 0
    """The step last computed, and how often each support point had been updated by then."""

    @property
    def final_bias_weight(self) -> Fraction:
        conventions = self.space.conventions
        signs = int(self.space.labels.take(self.rows).sum())
        # Trials need this for every run, and integers are much faster than fractions.
        above = signs * conventions.eta.numerator * conventions.x0.numerator
        added = Fraction(above, conventions.eta.denominator * conventions.x0.denominator)
        if self.problem.start is self.space.zero:
            return added
        return self.space.bias_weight(self.problem.start) + added

    def states(self, steps: Ints) -> Sequence[State]:
        if isinstance(self.space, KernelSpace):
            return [self._with_alpha(t, None) for t in steps.tolist()]
        vectors = self.vectors(steps)
        if isinstance(self.problem.start, Expansion):
            return Expansions(vectors, lambda k: self._with_alpha(int(steps[k]), vectors[k]))
        return vectors

    def sum_of_steps(self, start: int, stop: int, times: Ints) -> Vector:
        return self.space.conventions.eta * self.space.rows.signed_sum(self.rows[start:stop], times)

    @cached_property
    def _limbs(self) -> RowsInLimbs:
        return self.space.rows.in_limbs(self.rows)

    @cached_property
    def stride(self) -> int:
        """Number of updates from one checkpoint to the next."""
        cells: int = self._limbs.cells
        most_checkpoints = max(_CHECKPOINT_CELLS, self.updates) // cells + 1
        return max(_REPLAY_CELLS // cells, self.updates // most_checkpoints) + 1

    def prepare(self, job: Job) -> None:
        if self._checkpoints is not None or isinstance(self.space, KernelSpace):
            return
        limbs, stride = self._limbs, self.stride
        found = np.zeros((self.updates // stride + 1, limbs.count, len(limbs.worth)))
        for block in range(1, len(found)):
            job.tick(_("Preparing the run"), block, len(found))
            found[block] = limbs.total(self.rows[(block - 1) * stride : block * stride])
        self._checkpoints = found.cumsum(axis=0, out=found)

    def _limb_sums(self, steps: Ints) -> Floats:
        if self._checkpoints is None and len(steps) == 1 and steps[0] == self.updates:
            return self._limbs.total(self.rows)[None]
        self.prepare(UNWATCHED)
        assert self._checkpoints is not None
        blocks, offsets = np.divmod(steps, self.stride)
        sums: Floats = self._checkpoints[blocks]
        later = np.flatnonzero(offsets)
        for group in np.split(later, np.flatnonzero(np.diff(blocks[later])) + 1):
            if len(group):
                since = self.rows[blocks[group[0]] * self.stride : steps[group[-1]]]
                sums[group] += self._limbs.of(since).cumsum(axis=0)[offsets[group] - 1]
        return sums

    @cached_property
    def _whole_form(self) -> tuple[Floats, Floats, int] | None:
        """The integers in w = (first + second·sum) / denominator, or None if they are too large."""
        start, limbs = self._start, self._limbs
        if limbs.count > 1:
            return None
        both = Vectors.of([start, self.space.conventions.eta * limbs.worth])
        return None if both.error else (both.scaled[0], both.scaled[1], int(both.divisor))

    @cached_property
    def _start(self) -> Vector:
        start = self.space.vector(self.problem.start)
        assert start is not None
        return start

    def vectors(self, steps: Ints) -> Vectors:
        sums = self._limb_sums(steps)
        limbs = self._limbs
        eta = self.space.conventions.eta

        def exact(k: int) -> Vector:
            return self._start + eta * limbs.exact(sums[k])

        if self._whole_form:
            start, worth, denominator = self._whole_form
            added = sums[:, 0] * worth
            if largest_size(added) + largest_size(start) < WHOLE_FLOATS:
                return Vectors(added + start, denominator, 0.0, exact)
        weights = limbs.floats(sums) * float(eta)
        error = EPSILON * (limbs.count + _ROUNDINGS)
        if self.problem.start is not self.space.zero:
            start = self._start.floats()
            weights += start
            error *= 2 * _CANCELLATION
            for k in np.flatnonzero((abs(weights) * _CANCELLATION < abs(start)).any(axis=1)):
                weights[k] = exact(int(k)).floats()
        return Vectors(weights, 1.0, error, exact)

    @cached_property
    def _support(self) -> tuple[Ints, Ints]:
        """The points that are ever updated, and each point's index among them."""
        is_used = np.zeros(self.space.count, bool)
        is_used[self.rows] = True
        return np.flatnonzero(is_used), (is_used.cumsum() - 1).astype(np.uint32)

    def _with_alpha(self, t: int, vector: Vector | None) -> Expansion:
        # Continuing from the previous result keeps playback fast, however long the run is.
        support, places = self._support
        known_at, known = self._counted
        if abs(t - known_at) >= t:
            known_at, known = 0, 0
        between = self.rows[min(t, known_at) : max(t, known_at)]
        change = np.bincount(places[between], minlength=len(support))
        counts = known + change if t >= known_at else known - change
        self._counted = t, counts
        return _expansion(self.space, support, counts, vector)
