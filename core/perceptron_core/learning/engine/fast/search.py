"""Drives the compiled loop: feeds it rows, and settles the scores that it finds too close to 0."""

import numpy as np

from ....base.job import Job
from ....base.language import _
from ....exact.arrays import Ints
from ...proof import Proof
from ...spaces.base import State
from ...spaces.kernel import KernelSpace
from ...spaces.linear import LinearSpace
from ..outcome import outcome_after
from ..problem import Problem
from ..trace import Trace
from . import compiler
from .scan import NEEDS_GRAM_ROW, TOO_CLOSE, UNKNOWN_SIGN
from .scorers import KernelScorer, LinearScorer
from .sums import SummedTrace, after_updates

_CELLS_PER_CALL = 1 << 26
_FIRST_UPDATES = 256
_MOST_UPDATES = 1 << 16


def is_within_reach(problem: Problem) -> bool:
    """The compiled loop adds η·y·x for two classes. It knows no margin with a kernel."""
    space = problem.space
    if space.conventions.margin and isinstance(space, KernelSpace):
        return False
    return problem.guarantee is Proof and space.is_binary


def find_updates(problem: Problem, job: Job) -> Trace:
    """Make the trace that the plain loop would make with the primal's rule, or the dual's."""
    scan = compiler.load()
    space = problem.space
    order = problem.order()
    goal = problem.streak_goal
    log = _Log(problem)
    scorer = _scorer_for(problem)
    most_visits = 1 + _CELLS_PER_CALL // scorer.cells_per_visit

    updates = visits = position = streak = gap = 0
    known_sign = UNKNOWN_SIGN
    outcome = outcome_after(problem, problem.form, 0, 0, False, log.state)
    while not outcome:
        job.tick(_("Updating"), updates)
        room = min(problem.max_updates - updates, max(_FIRST_UPDATES, min(updates, _MOST_UPDATES)))
        rows = np.empty(room, np.uint32)
        gaps = np.empty(room, np.uint32)
        budget = min(most_visits, problem.max_visits - visits)
        if not order.is_fixed:
            budget = min(budget, len(order.queue) - position)
        memory, errors = scorer.prepare(room)
        course = order.queue, order.starts_over, position, streak % goal, gap, goal, budget
        scanned = scan(memory, errors, course, (rows, gaps), known_sign)
        reason, visited, made, position, streak, gap = scanned

        log.add(rows[:made], gaps[:made])
        updates += made
        visits += visited
        outcome = outcome_after(problem, problem.form, updates, visits, streak == goal, log.state)
        if outcome:
            break
        scorer.account(rows[:made], visited)
        if visited:
            known_sign = UNKNOWN_SIGN
            if not position:
                order.renew()
        if reason == TOO_CLOSE:
            exact = log.state()
            known_sign = -1 if space.calls_for_update(exact, order.queue.item(position)) else 1
            scorer.correct(exact)
        elif reason == NEEDS_GRAM_ROW:
            scorer.fetch(order.queue.item(position))
    return SummedTrace(problem, outcome, visits, _joined(log.rows), _joined(log.gaps))


def _scorer_for(problem: Problem) -> LinearScorer | KernelScorer:
    if isinstance(problem.space, LinearSpace):
        return LinearScorer(problem.space, problem.start)
    assert isinstance(problem.space, KernelSpace)
    return KernelScorer(problem.space)


class _Log:
    """Holds the updates so far, and works out the exact state that they lead to."""

    def __init__(self, problem: Problem) -> None:
        self.rows: list[Ints] = []
        self.gaps: list[Ints] = []
        self._space = problem.space
        self._state = problem.start
        self._parts_added = 0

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
        if self._parts_added < len(self.rows):
            rows = _joined(self.rows[self._parts_added :])
            self._parts_added = len(self.rows)
            self._state = after_updates(self._space, self._state, rows)
        return self._state


def _joined(parts: list[Ints]) -> Ints:
    return parts[0] if len(parts) == 1 else np.concatenate(parts or [np.empty(0, np.uint32)])
