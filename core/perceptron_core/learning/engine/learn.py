"""Running a problem, with the plain loop or, once the run is long, with the compiled loop."""

import time
from collections.abc import Callable

import numpy as np

from ...base.job import Job
from ...base.language import _
from ...data.dataset import Classes, Dataset
from ..events import Step
from ..loop import visits
from ..settings.settings import Settings
from ..spaces.base import State
from ..spaces.classes import ClassRule
from ..spaces.order import OrderKind
from .fast import compiler
from .fast.class_by_class import learn_class_by_class
from .fast.search import compiled_scanner, find_updates
from .outcome import Outcome, has_diverged, outcome_after
from .problem import Problem
from .recorded import RecordedTrace, Recorder
from .trace import Trace

Shortcut = Callable[[int, State], Trace | None]
"""A callback that periodically receives t and the state, and may return the whole trace."""

_WAIT_SECONDS = 0.3
_CELLS_OF_A_VISIT = 20  # cost of creating a visit's event, measured in multiplications
_PLAIN_CELLS = 600  # work that the plain loop does even when the compiled loop is ready
_LONG_CELLS = 10_000  # with this many values, the compiled loop is worthwhile even for one pass

# The probe data has ties, a score just above 0 and both labels, and it never converges.
_PROBE = Dataset(
    np.array([[1, 0], [-0.999999, 0], [-1, 0], [0.5, 2], [3, -1], [0.25, 0.5], [1, 0]]),
    np.array([1, 1, 1, -1, 1, -1, -1], np.int8),
)
_PROBE_OF_CLASSES = Dataset(
    _PROBE.points, np.array([1, 1, 2, 3, 1, 3, 2], np.int8), classes=Classes(names=("1", "2", "3"))
)
_PROBE_SETTINGS = ({"x0": 1}, {"x0": -2, "threshold": 0.4}, {"x0": 1, "margin": 0.5})
_PROBE_LIMITS = {"eta": 0.3, "max_updates": 24, "max_passes": 14}


def learn(problem: Problem, job: Job, is_one_of_many: bool = False) -> Trace:
    """Run the problem. If it is one of many runs, use the compiled loop from the start."""
    is_long = is_one_of_many or (compiler.is_loaded() and problem.points.size > _LONG_CELLS)
    if problem.rule or (is_long and compiled_scanner(problem) and may_accelerate(problem, job)):
        trace = find_updates(problem, job)
    else:
        trace = follow_rule(problem, job, _shortcut_for(problem, job))
    if problem.algorithm.result:
        trace.kept = problem.algorithm.result(trace, job)
    return trace


def follow_rule(problem: Problem, job: Job, shortcut: Shortcut | None = None) -> Trace:
    """Run the plain loop, and record its events until the run ends."""
    space = problem.space
    events = visits(problem.algorithm, space, problem.order(), problem.start)
    recorder = Recorder(problem)
    cells_per_visit = space.points.size // space.visits_per_pass + _CELLS_OF_A_VISIT
    visits_per_tick = max(1, _PLAIN_CELLS // cells_per_visit)
    goal = problem.streak_goal

    w = problem.start
    t = 0
    number = 0
    right_in_a_row = 0

    def state() -> State:
        return w

    while not (
        outcome := outcome_after(
            problem, problem.algorithm, t, number, right_in_a_row == goal, state
        )
    ):
        if (number + 1) % visits_per_tick == 0:
            job.tick(_("Updating"), t)
            if shortcut and (trace := shortcut(t, w)):
                return trace
        event = next(events)
        w = event.after
        t = event.t
        number = event.number
        right_in_a_row = right_in_a_row % goal + 1
        if isinstance(event, Step):
            recorder.add(event)
            right_in_a_row = 0
            if has_diverged(problem, w):
                return RecordedTrace(problem, Outcome.DIVERGED, number, recorder)
    return RecordedTrace(problem, outcome, number, recorder)


def _shortcut_for(problem: Problem, job: Job) -> Shortcut | None:
    is_direct = compiled_scanner(problem) is not None
    # Restarting the order after any class's update would make the classes' runs dependent.
    may_split = (
        problem.is_one_perceptron_for_each_class and problem.order_kind is not OrderKind.FIRST
    )
    if not (is_direct or may_split):
        return None
    give_up_at = time.monotonic() + _WAIT_SECONDS

    def shortcut(t: int, w: State) -> Trace | None:
        nonlocal may_split
        is_worth_it = compiler.is_loaded() or time.monotonic() > give_up_at
        if not ((is_direct or may_split) and is_worth_it and may_accelerate(problem, job)):
            return None
        if is_direct:
            return find_updates(problem, job)
        may_split = False
        merged = learn_class_by_class(problem, job)
        return merged if merged.updates >= t and merged.state(t) == w else None

    return shortcut


_agreements: dict[tuple[object, ...], bool] = {}


def may_accelerate(problem: Problem, job: Job) -> bool:
    """Return whether the compiled loop can be used, which requires that it matches the rule.

    An edited rule therefore runs in the plain loop.
    """
    if not compiler.is_loaded():
        if compiler.loading_elsewhere.is_set():
            return False
        job.tick(_("Compiling fast code for long runs"))
        compiler.load()
    settings = problem.settings
    # One-vs-rest consists of two-class runs.
    of_classes = ClassRule.OFF if problem.is_one_perceptron_for_each_class else settings.multiclass
    chosen = {
        "algorithm": settings.algorithm,
        "multiclass": of_classes,
        "class_ties": settings.class_ties,
        "kernel": settings.kernel,
        "ties": problem.space.conventions.ties,
    }
    key = problem.algorithm.update, *chosen.values()
    if key not in _agreements:
        points = _PROBE if of_classes is ClassRule.OFF else _PROBE_OF_CLASSES
        probes = (
            Settings().restoring(chosen | each | _PROBE_LIMITS)[0] for each in _PROBE_SETTINGS
        )
        _agreements[key] = all(_agrees(Problem(points, each), job) for each in probes)
    return _agreements[key]


def _agrees(probe: Problem, job: Job) -> bool:
    if not compiled_scanner(probe):  # the compiled loop is never used for such a run
        return True
    plain = follow_rule(probe, job)
    fast = find_updates(probe, job)
    has_same_rows = np.array_equal(plain.rows, fast.rows)
    return has_same_rows and plain.state(plain.updates) == fast.state(fast.updates)
