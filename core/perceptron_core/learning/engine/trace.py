"""The record of a run. It keeps the updated rows and some states, and the rule replays the rest."""

import itertools
from abc import ABC, abstractmethod
from array import array
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import islice

import numpy as np

from ...base import limits
from ...base.job import Job
from ...exact.arrays import Floats, Ints
from ...exact.vector import Vector
from ..events import Step, Visit
from ..forms.form import Rule
from ..loop import visits
from ..spaces.base import State
from .task import NEVER, Task

_KEPT_CELLS = 1 << 20


class Trace(ABC):
    def __init__(self, task: Task, outcome: str, visits: int, rows: Ints, gaps: Ints) -> None:
        """`gaps` are the visits from each update to the next, the first counted from the start."""
        self.task, self.space, self.outcome = task, task.space, outcome
        self.rows, self._gaps, self.updates, self.visit_count = rows, gaps, len(rows), visits
        self.sizes: Ints | None = None
        """How many points each update added, unless that is always one."""

    @abstractmethod
    def states(self, steps: Ints) -> Sequence[State]:
        """The state at each of these steps, which must be in rising order."""

    def state(self, t: int) -> State:
        return self.states(np.array([t]))[0]

    def prepare(self, job: Job) -> None:  # noqa: B027
        """Do the slow part of the first `states`, where that can be watched and cancelled."""

    @property
    def final_bias_weight(self) -> Fraction:
        return self.space.bias_weight(self.state(self.updates))

    def steps(self, wanted: Ints) -> Iterator[Step]:
        """The events of these updates, in rising order. The form's rule makes each one again."""
        is_fresh = np.diff(wanted, prepend=-1) != 1
        fresh, w = iter(self.states(wanted[is_fresh] - 1)), None
        for t, starts_afresh in zip(wanted.tolist(), is_fresh.tolist(), strict=True):
            before = next(fresh) if starts_afresh else w
            w = self._after(before, t)
            yield Step(self.space, self.visit_number(t), t, self.rows.item(t - 1), before, w)

    def _after(self, before: State, t: int) -> State:
        x, y = self.space.example(self.rows.item(t - 1))
        return self.task.form.visit(before, x, y, self.space.conventions)

    @cached_property
    def visit_total(self) -> int:
        """The rows of the table of visits. A fixed order's last, clean pass is counted."""
        task, count = self.task, self.space.visits_per_pass
        if (
            self.outcome != "converged"
            or task.max_visits < NEVER
            or not task.streak_covers_all_rows
        ):
            return self.visits_in_all_passes
        last = max(self.visit_number(self.updates), len(task.prescribed))
        return (-(-last // count) + 1) * count

    def visits(self, done: int = 0) -> Iterator[Visit]:
        """The visits after so many. None is stored: the loop runs again from there."""
        order, t = self.task.order(), self.updates_by(done)
        if done:
            order.go_to(done, self.visit_number(t))
        events = visits(self._rule_after(done), self.space, order, self.state(t), done, t)
        return islice(events, self.visit_total - done)

    def _rule_after(self, done: int) -> Rule:
        return self.task.form.visit

    def updates_by(self, visits: int) -> int:
        """How many updates the first so many visits make."""
        block = int(self._visits_by_block.searchsorted(visits, side="right")) - 1
        numbers = self._gaps[256 * block : 256 * (block + 1)].cumsum(dtype=np.int64)
        left = visits - self._visits_by_block[block]
        return 256 * block + int(numbers.searchsorted(left, side="right"))

    @cached_property
    def _visits_by_block(self) -> Ints:
        whole = self._gaps[: self.updates - self.updates % 256].reshape(-1, 256)
        return np.append(0, whole.sum(axis=1, dtype=np.int64).cumsum())

    def visit_number(self, t: int) -> int:
        """Which visit made update t, from 1."""
        return int(self._visits_by_block[t // 256]) + sum(self._gaps[t - t % 256 : t].tolist())

    @property
    def visits_before_updates(self) -> Ints:
        return self.visit_numbers(self.updates) - 1

    def visit_numbers(self, updates: int) -> Ints:
        """Of the first so many updates."""
        return np.asarray(self._gaps[:updates].cumsum(dtype=np.int64))

    @property
    def visits_in_all_passes(self) -> int:
        has_passes = self.task.max_visits < NEVER and self.outcome == "converged"
        return self.task.max_visits if has_passes else self.visit_count

    def sum_of_steps(self, start: int, stop: int, times: Ints) -> Vector:
        steps = zip(self.steps(np.arange(start + 1, stop + 1)), times.tolist(), strict=True)
        total: Vector = 0 * self.task.start
        for step, count in steps:
            total += count * (step.after - step.before)
        return total

    @cached_property
    def _work(self) -> list[Floats]:
        assert self.sizes is not None
        return [np.r_[0.0, self.sizes.astype(float) ** power].cumsum() for power in (1, 2)]

    def work(self, steps: Ints) -> tuple[Floats, Floats]:
        """Σ m and Σ m² up to each step, where an update adds m points."""
        if self.sizes is None:
            return steps.astype(float), steps.astype(float)
        return self._work[0][steps], self._work[1][steps]


class Recorder:
    """Takes down the loop's events. When its states fill their room, every other one goes."""

    def __init__(self, task: Task) -> None:
        self._task, self.stride, self.kept = task, 1, [task.start]
        self.rows, self.gaps, self.sizes = array("I"), array("I"), array("I")
        self._last_visit = 0
        is_dual = task.space.alpha(task.start) is not None
        cells = task.space.points.shape[1] + 16 + is_dual * min(task.space.count, 20_000) // 4
        self._room = max(8, _KEPT_CELLS // cells)

    def add(self, step: Step) -> None:
        self.rows.append(step.visited)
        self.gaps.append(step.number - self._last_visit)
        self.sizes.append(step.size)
        self._last_visit = step.number
        if step.t % self.stride == 0:
            self.kept.append(step.after)
            if self._task.form.new_rule:
                limits.require_at_most(
                    step.t * (len(step.after) + 4),
                    limits.OWN_RULE_CELLS,
                    "weights to keep for your rule",
                )
            elif len(self.kept) > self._room:
                self.kept, self.stride = self.kept[::2], 2 * self.stride


class RecordedTrace(Trace):
    def __init__(self, task: Task, outcome: str, visits: int, recorder: Recorder) -> None:
        super().__init__(task, outcome, visits, np.array(recorder.rows), np.array(recorder.gaps))
        self._kept, self.stride = recorder.kept, recorder.stride
        if max(recorder.sizes, default=1) > 1:
            self.sizes = np.array(recorder.sizes)

    def _after(self, before: State, t: int) -> State:
        return self._kept[t] if self.stride == 1 else super()._after(before, t)

    def _rule_after(self, done: int) -> Rule:
        if not self.task.form.new_rule:
            return self.task.form.visit
        numbers = itertools.count(done + 1)
        return lambda *_: self._kept[self.updates_by(next(numbers))]

    def states(self, steps: Ints) -> Sequence[State]:
        states, known, state = [], 0, self._kept[0]
        for t in steps.tolist():
            if known < t - t % self.stride:
                known, state = t - t % self.stride, self._kept[t // self.stride]
            for later in range(known + 1, t + 1):
                state = self._after(state, later)
            known = t
            states.append(state)
        return states
