"""Drives the compiled loop: feeds it rows, and settles the scores that it finds too close to 0."""

from typing import cast

import numpy as np

from ....base.job import Job
from ....exact.arrays import Ints
from ...spaces.base import Space, State
from ...spaces.kernel import KernelSpace
from ...spaces.linear import LinearSpace
from ..task import Task
from ..trace import Trace
from . import compiler
from .scan import NEEDS_GRAM_ROW, TOO_CLOSE, UNKNOWN_SIGN
from .scorers import KernelScorer, LinearScorer
from .sums import SummedTrace, after_updates

_CELLS_PER_CALL = 1 << 26
_FIRST_UPDATES, _MOST_UPDATES = 256, 1 << 16


def is_within_reach(space: Space) -> bool:
    """The compiled loop knows no threshold, and no margin with a kernel."""
    conventions = space.conventions
    return not (conventions.threshold or (conventions.margin and isinstance(space, KernelSpace)))


def find_updates(task: Task, job: Job) -> Trace:
    """The run that the plain loop would make with the primal's rule, or the dual's."""
    scan, space, order, goal = compiler.load(), task.space, task.order(), task.streak_goal
    log = _Log(task)
    scorer: LinearScorer | KernelScorer
    if isinstance(space, LinearSpace):
        scorer = LinearScorer(space, task.start)
    else:
        scorer = KernelScorer(cast(KernelSpace, space))
    updates = visits = position = streak = gap = 0
    sign, most_visits = UNKNOWN_SIGN, 1 + _CELLS_PER_CALL // scorer.cells_per_visit

    def has_mistakes() -> bool:
        is_clean_pass = streak == goal and task.streak_covers_all_rows
        return not is_clean_pass and space.calls_for_update(log.state())

    outcome = task.outcome(0, 0, False, has_mistakes)
    while not outcome:
        job.tick("Updating", updates)
        room = min(task.max_updates - updates, max(_FIRST_UPDATES, min(updates, _MOST_UPDATES)))
        rows, gaps = found = np.empty(room, np.uint32), np.empty(room, np.uint32)
        budget = min(most_visits, task.max_visits - visits)
        budget = budget if order.is_fixed else min(budget, len(order.queue) - position)
        course = order.queue, order.starts_over, position, streak % goal, gap, goal, budget
        reason, visited, made, position, streak, gap = scan(
            *scorer.prepare(room), course, found, sign
        )

        log.add(rows[:made], gaps[:made])
        updates, visits = updates + made, visits + visited
        if outcome := task.outcome(updates, visits, streak == goal, has_mistakes):
            break
        scorer.account(rows[:made], visited)
        if visited:
            sign = UNKNOWN_SIGN
            if not position:
                order.renew()
        if reason == TOO_CLOSE:
            row, exact = order.queue.item(position), log.state()
            score = int(space.labels[row]) * space.score(exact, row) - space.conventions.margin
            sign = (score > 0) - (score < 0)
            scorer.correct(exact)
        elif reason == NEEDS_GRAM_ROW:
            scorer.fetch(order.queue.item(position))
    return SummedTrace(task, outcome, visits, _joined(log.rows), _joined(log.gaps))


class _Log:
    """The updates so far, and the exact state that they lead to."""

    def __init__(self, task: Task) -> None:
        self.rows: list[Ints] = []
        self.gaps: list[Ints] = []
        self._space, self._state, self._parts = task.space, task.start, 0

    def add(self, rows: Ints, gaps: Ints) -> None:
        if not len(rows):
            return
        self.rows.append(rows.copy())
        self.gaps.append(gaps.copy())
        if len(self.gaps) > 1:  # in a long run, one wide part would widen them all when joined
            self.gaps[-2:] = [
                part.astype(np.min_scalar_type(part.max())) for part in self.gaps[-2:]
            ]

    def state(self) -> State:
        if self._parts < len(self.rows):
            rows, self._parts = _joined(self.rows[self._parts :]), len(self.rows)
            self._state = after_updates(self._space, self._state, rows)
        return self._state


def _joined(parts: list[Ints]) -> Ints:
    return parts[0] if len(parts) == 1 else np.concatenate(parts or [np.empty(0, np.uint32)])
