"""A trace is what the loop did. It keeps the updated rows and some states, and replays the rest."""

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
from ..forms.form import Form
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
    rough_result: RoughWeights | None = None
    """The last w in floats, if a compiled loop has kept it."""

    def __init__(
        self, problem: Problem, outcome: Outcome, visits: int, rows: Ints, gaps: Ints
    ) -> None:
        """`gaps` are the visits from each update to the next, the first counted from the start."""
        self.problem = problem
        self.space = problem.space
        self.outcome = outcome
        self.rows = rows
        self.updates = len(rows)
        self.visit_count = visits
        self.sizes: Ints | None = None
        """So many points were added by each update, unless that is always one."""
        self.kept: KeptResult | None = None
        """This is the pocket, the average or the vote, where the answer is not the last w."""
        self._gaps = gaps

    # Its states and its events.

    @abstractmethod
    def states(self, steps: Ints) -> Sequence[State]:
        """Return the state at each of these steps, which must be in rising order."""

    def state(self, t: int) -> State:
        return self.states(np.array([t]))[0]

    def prepare(self, job: Job) -> None:  # noqa: B027
        """Do the slow part of the first `states`, where that can be watched and cancelled."""

    @cached_property
    def is_rounded(self) -> bool:
        """Tell whether the rule's fractions grew so long that w was rounded to floats."""
        return not self.problem.form.guarantee and isinstance(self.state(self.updates), Rounded)

    @property
    def final_bias_weight(self) -> Fraction:
        return self.space.bias_weight(self.state(self.updates))

    def steps(self, wanted: Ints) -> Iterator[Step]:
        """Yield the events of these updates, in rising order. The rule makes each one again."""
        follows_a_gap = np.diff(wanted, prepend=-1) != 1
        states_after_gaps = iter(self.states(wanted[follows_a_gap] - 1))
        w = self.problem.start
        for t, has_gap in zip(wanted.tolist(), follows_a_gap.tolist(), strict=True):
            before = next(states_after_gaps) if has_gap else w
            w = self._after(before, t)
            yield Step(self.space, self.visit_number(t), t, self.rows.item(t - 1), before, w)

    def _after(self, before: State, t: int) -> State:
        x, y = self.space.example(before, self.rows.item(t - 1))
        return self.problem.form.updated(before, x, y, self.space.conventions)

    def visits(self, done: int = 0) -> Iterator[Visit]:
        """Yield the visits after so many. None is stored: the loop runs again from there."""
        t = self.updates_by(done)
        order = self._order_after(done)
        events = visits(self._form_after(done), self.space, order, self.state(t), done, t)
        return islice(events, self.visit_total - done)

    def visited(self, done: int, count: int) -> tuple[Ints, Bools]:
        """Return the rows of `count` visits after so many, and which of them made an update."""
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

    def _form_after(self, visits_done: int) -> Form:
        return self.problem.form

    def sum_of_steps(self, start: int, stop: int, times: Ints) -> Vector:
        """Add up what the updates start + 1 … stop added to w, each taken so many times."""
        total = Vector([0] * self.space.weight_count)
        steps = self.steps(np.arange(start + 1, stop + 1))
        for step, count in zip(steps, times.tolist(), strict=True):
            assert isinstance(step.before, Vector) and isinstance(step.after, Vector)
            total += count * (step.after - step.before)
        return total

    # Counting visits.

    @cached_property
    def visit_total(self) -> int:
        """The table of visits has so many rows. A fixed order's last, clean pass is counted."""
        problem = self.problem
        ends_by_itself = self.outcome is Outcome.CONVERGED and not problem.max_passes
        if not (ends_by_itself and problem.streak_covers_all_rows):
            return self.visits_in_all_passes
        last = max(self.visit_number(self.updates), len(problem.prescribed))
        return (self.passes_begun_by(last) + 1) * self.space.visits_per_pass

    @property
    def visits_in_all_passes(self) -> int:
        """With a number of passes given, those after the last update count too."""
        if self.problem.max_passes and self.outcome is Outcome.CONVERGED:
            return self.problem.max_visits
        return self.visit_count

    def passes_begun_by(self, visits: int) -> int:
        count = self.space.visits_per_pass
        return (visits + count - 1) // count

    def updates_by(self, visits: int) -> int:
        """Count the updates that the first so many visits make."""
        block = int(self._visits_by_block.searchsorted(visits, side="right")) - 1
        numbers = self._gaps[_BLOCK * block : _BLOCK * (block + 1)].cumsum(dtype=np.int64)
        left = visits - self._visits_by_block[block]
        return _BLOCK * block + int(numbers.searchsorted(left, side="right"))

    def visit_number(self, t: int) -> int:
        """Return the number of the visit that made update t, from 1."""
        in_last_block = self._gaps[t - t % _BLOCK : t].tolist()
        return int(self._visits_by_block[t // _BLOCK]) + sum(in_last_block)

    def visit_numbers(self, updates: int) -> Ints:
        """Return the numbers of the visits that made the first so many updates."""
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
        """Return Σm and Σm² up to each step, where an update adds m points. Mostly both are t."""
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
        """It takes about so many multiplications to count the errors of one step."""
        space = self.space
        for_one_point = space.weight_count
        if isinstance(space, KernelSpace):
            for_one_point *= min(space.count, self.updates + 1)
        if self.kept:
            for_one_point *= self.kept.voters
        return for_one_point * (space.count + len(self.problem.test or ()))
