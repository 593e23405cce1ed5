"""Running a fast loop (a scanner). Visits that floats cannot decide go to the exact loop."""

import numpy as np

from ....base.job import Job
from ....base.language import _
from ....exact.arrays import Ints
from ... import loop, rule
from ...forms.algorithm import Updates
from ...forms.batch import BatchProof, BatchSpace
from ...forms.shapes import Shaped
from ...proof import Proof
from ...spaces.classes import RivalsSpace, WinnerSpace
from ...spaces.kernel import KernelSpace
from ...spaces.linear import LinearSpace
from ..outcome import Outcome, has_diverged, outcome_after
from ..problem import NEVER, Problem
from ..trace import Trace
from .batch import BatchScanner
from .classes import ClassesScanner
from .own import OwnScanner
from .perceptron import KernelScanner, LinearScanner
from .position import BY_HAND, DIVERGED, ScanPosition, UpdateLog, after_visit
from .rounded import RoundedScanner
from .scanner import Scanner, joined

_CELLS_PER_CALL = 1 << 26
_FIRST_UPDATES = 256
_GROWTH = 7  # the next scan may make this many times the number of updates so far


def compiled_scanner(problem: Problem) -> type[Scanner] | None:
    """Return the scanner class that can run the problem's algorithm, or None if there is none."""
    algorithm = problem.algorithm
    space = problem.space
    if algorithm.guarantee is Proof and space.is_binary:
        return KernelScanner if isinstance(space, KernelSpace) else LinearScanner
    if algorithm.guarantee is BatchProof and isinstance(space, BatchSpace):
        return BatchScanner
    if algorithm.update is rule.update and isinstance(space, WinnerSpace | RivalsSpace):
        return ClassesScanner
    is_judged_for_it = algorithm.updates is not Updates.WHEN_W_CHANGES
    if isinstance(algorithm.update, Shaped) and is_judged_for_it and type(space) is LinearSpace:
        return RoundedScanner
    return None


def find_updates(problem: Problem, job: Job) -> Trace:
    """Make the trace that the plain loop would make."""
    if problem.rule:
        own = OwnScanner(problem, job)
        # The user's rule receives t, so it may update again after a pass without an update.
        return _drive(own, NEVER if problem.max_passes else problem.streak_goal, job)
    kind = compiled_scanner(problem)
    assert kind
    return _drive(kind(problem), problem.streak_goal, job)


def _drive(scanner: Scanner, goal: int, job: Job) -> Trace:
    problem = scanner.problem
    order = problem.order()
    log = _Log()
    most_visits = 1 + _CELLS_PER_CALL // scanner.cells_per_visit
    visits = position = streak = gap = 0
    reason = None

    while not (outcome := _outcome(scanner, log.updates, visits, streak >= goal, streak)):
        job.tick(_("Updating"), log.updates)
        streak %= goal
        if reason == BY_HAND:
            index = order.queue.item(position)
            after = loop.visit(problem.algorithm, problem.space, scanner.state(), index)
            scanner.take(index, after)
            is_update = after is not None
            if is_update:
                log.add(np.array([index], np.uint32), np.array([gap + 1], np.uint32))
            count = len(order.queue)
            position, streak, gap = after_visit(
                is_update, order.starts_over, count, position, streak, gap
            )
            reason = DIVERGED if after is not None and has_diverged(problem, after) else None
            visited = 1
        else:
            room = min(problem.update_room(log.updates), scanner.most_updates)
            room = min(room, max(_FIRST_UPDATES, _GROWTH * log.updates))
            rows = np.empty(room, np.uint32)
            gaps = np.empty(room, np.uint32)
            budget = min(most_visits, problem.max_visits - visits)
            if not order.is_fixed:
                budget = min(budget, len(order.queue) - position)
            place = ScanPosition(
                order.queue, order.starts_over, position, streak, gap, goal, budget
            )
            reason, visited, made, position, streak, gap = scanner.scan(
                place, UpdateLog(rows, gaps)
            )
            log.add(rows[:made], gaps[:made])

        visits += visited
        if reason == DIVERGED:
            outcome = Outcome.DIVERGED
            break
        if visited and not position:
            order.renew()
    return scanner.trace(outcome, visits, joined(log.rows), joined(log.gaps))


def _outcome(
    scanner: Scanner, updates: int, visits: int, is_at_goal: bool, streak: int
) -> Outcome | None:
    problem = scanner.problem
    if not (is_at_goal or problem.is_at_limit(updates, visits)):
        return None
    if not is_at_goal and streak < problem.streak_goal and scanner.sees_an_update():
        return Outcome.LIMIT  # the exact w is costly, and may never be asked for
    algorithm = scanner.algorithm_after(visits)
    has_streak = streak >= problem.streak_goal and (is_at_goal or visits >= problem.max_visits)
    return outcome_after(problem, algorithm, updates, visits, has_streak, scanner.state)


class _Log:
    """The point of each update so far, and the number of visits since the update before it."""

    def __init__(self) -> None:
        self.rows: list[Ints] = []
        self.gaps: list[Ints] = []
        self.updates = 0

    def add(self, rows: Ints, gaps: Ints) -> None:
        if not len(rows):
            return
        self.updates += len(rows)
        self.rows.append(rows.copy())
        self.gaps.append(gaps)
        if len(self.gaps) > 1:  # most gaps fit in a byte, which saves memory in a long run
            self.gaps[-2:] = map(_narrowed, self.gaps[-2:])


def _narrowed(values: Ints) -> Ints:
    return values.astype(np.min_scalar_type(values.max()), copy=values.base is not None)
