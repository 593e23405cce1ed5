"""Makes a run: by the plain loop, or by the accelerator once the run has shown that it is long."""

import time
from collections.abc import Callable
from fractions import Fraction

import numpy as np

from ..base.job import Job
from ..data.dataset import Dataset
from ..forms.events import Step
from ..forms.form import Rule
from ..spaces.conventions import Conventions
from ..spaces.linear import LinearSpace
from .accelerator import compiler
from .accelerator.search import find_updates, is_within_reach
from .loop import visits
from .task import Task
from .trace import RecordedTrace, Recorder, Trace

_PATIENCE_SECONDS = 0.3
_PLAIN_CELLS = 400  # what the plain loop does even when the accelerator is ready
# Ties, a score just above 0, both labels, and no end.
_PROBE = Dataset(
    np.array([[1, 0], [-0.999999, 0], [-1, 0], [0.5, 2], [3, -1], [0.25, 0.5], [1, 0]]),
    np.array([1, 1, 1, -1, 1, -1, -1], np.int8),
)


def learn(task: Task, job: Job, is_one_of_many: bool = False) -> Trace:
    if not (task.form.is_accelerated and is_within_reach(task.space)):
        return follow_rule(task, job)
    if is_one_of_many and _may_accelerate(task, job):
        return find_updates(task, job)
    give_up_at = time.monotonic() + _PATIENCE_SECONDS

    def is_long() -> bool:
        has_waited = time.monotonic() > give_up_at
        return (has_waited or compiler.is_loaded()) and _may_accelerate(task, job)

    return follow_rule(task, job, is_long)


def follow_rule(task: Task, job: Job, is_long: Callable[[], bool] = lambda: False) -> Trace:
    recorder, streak, state = Recorder(task), 0, task.start
    events = visits(task.form.visit, task.space, task.order(), task.start)
    cells = task.space.points.size // task.space.visits_per_pass
    every, goal, number, t = max(1, _PLAIN_CELLS // (cells + 2)), task.streak_goal, 0, 0

    def has_mistakes() -> bool:
        return task.space.calls_for_update(state)

    while not (outcome := task.outcome(t, number, streak == goal, has_mistakes)):
        if number % every == every - 1:
            job.tick("Updating", t)
            if is_long():
                return find_updates(task, job)
        event = next(events)
        number, t, state, streak = event.number, event.t, event.after, streak % goal + 1
        if isinstance(event, Step):
            recorder.add(event)
            streak = 0
    return RecordedTrace(task, outcome, number, recorder)


_agreements: dict[tuple[Rule, type, str], bool] = {}


def _may_accelerate(task: Task, job: Job) -> bool:
    """Only if it does what the rule does. So whoever edits a rule sees the effect on every run."""
    if not compiler.is_loaded():
        if compiler.loading_elsewhere.is_set():
            return False
        job.tick("Compiling the loop")
        compiler.load()
    key = task.form.visit, type(task.space), task.space.conventions.ties
    if key not in _agreements:
        margins = (0, 0, 0.5 * isinstance(task.space, LinearSpace))
        probes = (
            Conventions(Fraction(3, 10), Fraction(x0), key[2], Fraction(margin))
            for x0, margin in zip((1, -2, 1), margins, strict=True)
        )
        _agreements[key] = all(_agrees(task, conventions, job) for conventions in probes)
    return _agreements[key]


def _agrees(task: Task, conventions: Conventions, job: Job) -> bool:
    space = task.space.with_points(_PROBE, conventions)
    probe = Task(task.form, space, space.zero, max_updates=24, max_visits=100)
    plain, fast = follow_rule(probe, job), find_updates(probe, job)
    same_rows = np.array_equal(plain.rows, fast.rows)
    return same_rows and bool(plain.state(plain.updates) == fast.state(fast.updates))
