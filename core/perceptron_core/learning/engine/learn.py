"""Makes a trace: by the plain loop, or by the compiled one once the run has proved long."""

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
from .outcome import Outcome, has_blown_up, outcome_after
from .problem import Problem
from .recorded import RecordedTrace, Recorder
from .trace import Trace

Shortcut = Callable[[int, State], Trace | None]
"""It is shown the state after t updates now and then, and may return the whole trace."""

_WAIT_SECONDS = 0.3
_CELLS_OF_A_VISIT = 20  # making its event takes as long as so many multiplications
_PLAIN_CELLS = 600  # the plain loop does so much even when the compiled one is ready
_LONG_CELLS = 10_000  # with so many values, even one pass is worth the compiled loop

# The probe has ties, a score just above 0, both labels, and no end.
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
    """Run the problem. One of many runs goes to the compiled loop at once."""
    is_long = is_one_of_many or (compiler.is_loaded() and problem.points.size > _LONG_CELLS)
    if problem.rule or (is_long and compiled_scanner(problem) and may_accelerate(problem, job)):
        trace = find_updates(problem, job)
    else:
        trace = follow_rule(problem, job, _shortcut_for(problem, job))
    if problem.form.result:
        trace.kept = problem.form.result(trace, job)
    return trace


def follow_rule(problem: Problem, job: Job, shortcut: Shortcut | None = None) -> Trace:
    """Take down the loop's events until the run is over."""
    space = problem.space
    events = visits(problem.form, space, problem.order(), problem.start)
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
        outcome := outcome_after(problem, problem.form, t, number, right_in_a_row == goal, state)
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
            if has_blown_up(problem, w):
                return RecordedTrace(problem, Outcome.DIVERGED, number, recorder)
    return RecordedTrace(problem, outcome, number, recorder)


def _shortcut_for(problem: Problem, job: Job) -> Shortcut | None:
    is_direct = compiled_scanner(problem) is not None
    # Starting over after any class's update would tie the classes' runs together.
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
    """The compiled loop stands in only if it does what the rule does. So an edited rule is run."""
    if not compiler.is_loaded():
        if compiler.loading_elsewhere.is_set():
            return False
        job.tick(_("Compiling the loop"))
        compiler.load()
    settings = problem.settings
    # One class against the rest is made of runs for two classes.
    of_classes = ClassRule.OFF if problem.is_one_perceptron_for_each_class else settings.multiclass
    chosen = {
        "algorithm": settings.algorithm,
        "multiclass": of_classes,
        "class_ties": settings.class_ties,
        "kernel": settings.kernel,
        "ties": problem.space.conventions.ties,
    }
    key = problem.form.update, *chosen.values()
    if key not in _agreements:
        points = _PROBE if of_classes is ClassRule.OFF else _PROBE_OF_CLASSES
        probes = (
            Settings().restoring(chosen | each | _PROBE_LIMITS)[0] for each in _PROBE_SETTINGS
        )
        _agreements[key] = all(_agrees(Problem(points, each), job) for each in probes)
    return _agreements[key]


def _agrees(probe: Problem, job: Job) -> bool:
    if not compiled_scanner(probe):  # it is never asked to make such a run
        return True
    plain = follow_rule(probe, job)
    fast = find_updates(probe, job)
    has_same_rows = np.array_equal(plain.rows, fast.rows)
    return has_same_rows and plain.state(plain.updates) == fast.state(fast.updates)
