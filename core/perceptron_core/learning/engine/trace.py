"""The record of a run. It stores the updated points and some states, and recomputes the rest."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import islice

import numpy as np

from ...base.job import Job
from ...exact.arrays import Bools, Floats, Ints
from ...exact.vector import Rounded, Vector
from ..events import Step, Visit
from ..forms.algorithm import Algorithm
from ..forms.results import KeptResult
from ..loop import visits
from ..spaces.base import State
from ..spaces.hypothesis import RoughWeights
from ..spaces.kernel import KernelSpace
from ..spaces.order import Order
from .outcome import Outcome
from .problem import Problem

_BLOCK = 256  # the count of visits is stored after every block of updates


class Trace(ABC):
    """The record of one run, from which every update and visit can be reproduced."""

    rough_result: RoughWeights | None = None
    """The last w in floats, if a compiled loop has kept it."""

    def __init__(
        self, problem: Problem, outcome: Outcome, visits: int, rows: Ints, gaps: Ints
    ) -> None:
        """Store the result of a run.

        `gaps` holds the number of visits from each update to the next. The first gap is counted
        from the start of the run.
        """
        self.problem = problem
        self.space = problem.space
        self.outcome = outcome
        self.rows = rows
        self.updates = len(rows)
        self.visit_count = visits
        self.sizes: Ints | None = None
        """Number of points that each update added, or None if that is always one."""
        self.kept: KeptResult | None = None
        """The pocket, the average or the vote, for an algorithm whose result is not the last w."""
        self._gaps = gaps

    # States and events.

    @abstractmethod
    def states(self, steps: Ints) -> Sequence[State]:
        """Return the state at each of these steps, which must be in ascending order."""

    def state(self, t: int) -> State:
        return self.states(np.array([t]))[0]

    def prepare(self, job: Job) -> None:  # noqa: B027
        """Do the slow setup for `states` in advance, in a job that can be watched and cancelled."""

    @cached_property
    def is_rounded(self) -> bool:
        """Whether w was rounded to floats because its fractions grew too long."""
        return not self.problem.algorithm.guarantee and isinstance(
            self.state(self.updates), Rounded
        )

    @property
    def final_bias_weight(self) -> Fraction:
        return self.space.bias_weight(self.state(self.updates))

    def steps(self, wanted: Ints) -> Iterator[Step]:
        """Yield the events of these updates, in ascending order, by applying the rule again."""
        follows_a_gap = np.diff(wanted, prepend=-1) != 1
        states_after_gaps = iter(self.states(wanted[follows_a_gap] - 1))
        w = self.problem.start
        for t, has_gap in zip(wanted.tolist(), follows_a_gap.tolist(), strict=True):
            before = next(states_after_gaps) if has_gap else w
            w = self._after(before, t)
            yield Step(self.space, self.visit_number(t), t, self.rows.item(t - 1), before, w)

    def _after(self, before: State, t: int) -> State:
        x, y = self.space.example(before, self.rows.item(t - 1))
        return self.problem.algorithm.updated(before, x, y, self.space.conventions)

    def visits(self, done: int = 0) -> Iterator[Visit]:
        """Yield the visits after the first `done`.

        Visits are not stored, so the loop runs again from that position.
        """
        t = self.updates_by(done)
        order = self._order_after(done)
        events = visits(self._algorithm_after(done), self.space, order, self.state(t), done, t)
        return islice(events, self.visit_total - done)

    def visited(self, done: int, count: int) -> tuple[Ints, Bools]:
        """Return the points of the `count` visits after `done`, and which visits made an update."""
        first = self.updates_by(done)
        gaps = self._gaps[first : self.updates_by(done + count)]
        are_updates = np.zeros(count, bool)
        are_updates[gaps.cumsum(dtype=np.int64) + (self.visit_number(first) - done - 1)] = True
        order = self._order_after(done)
        rows = []
        for is_update, row in zip(are_updates.tolist(), order, strict=False):
            rows.append(row)
            if is_update:
                order.after_update()
        return np.array(rows), are_updates

    def _order_after(self, visits_done: int) -> Order:
        order = self.problem.order()
        if visits_done:
            order.go_to(visits_done, self.visit_number(self.updates_by(visits_done)))
        return order

    def _algorithm_after(self, visits_done: int) -> Algorithm:
        return self.problem.algorithm

    def sum_of_steps(self, start: int, stop: int, times: Ints) -> Vector:
        """Sum the changes to w in updates start + 1 … stop, each multiplied by its `times`."""
        total = Vector([0] * self.space.weight_count)
        steps = self.steps(np.arange(start + 1, stop + 1))
        for step, count in zip(steps, times.tolist(), strict=True):
            assert isinstance(step.before, Vector) and isinstance(step.after, Vector)
            total += count * (step.after - step.before)
        return total

    # Counting visits.

    @cached_property
    def visit_total(self) -> int:
        """Number of rows in the table of visits.

        With a fixed order, this includes the last pass, which makes no update.
        """
        problem = self.problem
        ends_by_itself = self.outcome is Outcome.CONVERGED and not problem.max_passes
        if not (ends_by_itself and problem.streak_covers_all_rows):
            return self.visits_in_all_passes
        last = max(self.visit_number(self.updates), len(problem.prescribed))
        return (self.passes_begun_by(last) + 1) * self.space.visits_per_pass

    @property
    def visits_in_all_passes(self) -> int:
        """Number of visits, including passes after the last update if `max_passes` is set."""
        if self.problem.max_passes and self.outcome is Outcome.CONVERGED:
            return self.problem.max_visits
        return self.visit_count

    def passes_begun_by(self, visits: int) -> int:
        count = self.space.visits_per_pass
        return (visits + count - 1) // count

    def updates_by(self, visits: int) -> int:
        """Count the updates made in the first `visits` visits."""
        block = int(self._visits_by_block.searchsorted(visits, side="right")) - 1
        numbers = self._gaps[_BLOCK * block : _BLOCK * (block + 1)].cumsum(dtype=np.int64)
        left = visits - self._visits_by_block[block]
        return _BLOCK * block + int(numbers.searchsorted(left, side="right"))

    def visit_number(self, t: int) -> int:
        """Return the number of the visit that made update t, counting from 1."""
        in_last_block = self._gaps[t - t % _BLOCK : t].tolist()
        return int(self._visits_by_block[t // _BLOCK]) + sum(in_last_block)

    def visit_numbers(self, updates: int) -> Ints:
        """Return the numbers of the visits that made the first `updates` updates."""
        return np.asarray(self._gaps[:updates].cumsum(dtype=np.int64))

    @cached_property
    def visits_before_updates(self) -> Ints:
        return self.visit_numbers(self.updates) - 1

    @cached_property
    def _visits_by_block(self) -> Ints:
        blocks = self._gaps[: self.updates - self.updates % _BLOCK].reshape(-1, _BLOCK)
        return np.append(0, blocks.sum(axis=1, dtype=np.int64).cumsum())

    # Counting work.

    def points_added(self, steps: Ints) -> tuple[Floats, Floats]:
        """Return Σm and Σm² up to each step, where an update adds m points. Usually both are t."""
        if self.sizes is None:
            return steps.astype(float), steps.astype(float)
        total, of_squares = self._sums_of_sizes
        return total[steps], of_squares[steps]

    @cached_property
    def _sums_of_sizes(self) -> tuple[Floats, Floats]:
        assert self.sizes is not None
        sizes = np.append(0.0, self.sizes)
        return sizes.cumsum(), (sizes**2).cumsum()

    @cached_property
    def cost_of_errors(self) -> int:
        """Approximate number of multiplications needed to count the errors at one step."""
        space = self.space
        for_one_point = space.weight_count
        if isinstance(space, KernelSpace):
            for_one_point *= min(space.count, self.updates + 1)
        if self.kept:
            for_one_point *= self.kept.voters
        return for_one_point * (space.count + len(self.problem.test or ()))
