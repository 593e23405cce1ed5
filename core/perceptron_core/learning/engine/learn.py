"""Makes a run: by the plain loop, or by the accelerator once the run has shown that it is long."""

import time
from collections.abc import Callable
from fractions import Fraction

import numpy as np

from ...base.job import Job
from ...data.dataset import Dataset
from ...exact.vector import Vector
from ..events import Step
from ..forms.form import Rule
from ..loop import visits
from ..spaces.base import State
from ..spaces.conventions import Conventions
from ..spaces.linear import LinearSpace
from .fast import compiler
from .fast.class_by_class import learn_class_by_class, part_of
from .fast.search import find_updates, is_within_reach
from .task import NEVER, Task
from .trace import RecordedTrace, Recorder, Trace

_PATIENCE_SECONDS = 0.3
_PLAIN_CELLS = 400  # what the plain loop does even when the accelerator is ready
_LARGEST_WEIGHT = 10**60
# Ties, a score just above 0, both labels, and no end.
_PROBE = Dataset(
    np.array([[1, 0], [-0.999999, 0], [-1, 0], [0.5, 2], [3, -1], [0.25, 0.5], [1, 0]]),
    np.array([1, 1, 1, -1, 1, -1, -1], np.int8),
)


def learn(task: Task, job: Job, is_one_of_many: bool = False) -> Trace:
    is_direct = task.form.is_accelerated and is_within_reach(task.space)
    if is_direct and is_one_of_many and _may_accelerate(task, job):
        return find_updates(task, job)
    give_up_at, may_split = time.monotonic() + _PATIENCE_SECONDS, bool(task.form.parts)

    def shortcut(t: int, state: State) -> Trace | None:
        nonlocal may_split
        if not (compiler.is_loaded() or time.monotonic() > give_up_at):
            return None
        if is_direct:
            return find_updates(task, job) if _may_accelerate(task, job) else None
        if not (
            may_split and task.order_name != "first" and _may_accelerate(part_of(task, 0), job)
        ):
            return None
        may_split, merged = False, learn_class_by_class(task, job)
        return merged if merged.updates >= t and merged.state(t) == state else None

    return follow_rule(task, job, shortcut)


def follow_rule(
    task: Task, job: Job, shortcut: Callable[[int, State], Trace | None] = lambda t, state: None
) -> Trace:
    """Now and then, `shortcut` is shown the state after t updates, and may return the whole run."""
    recorder, streak, state = Recorder(task), 0, task.start
    rule = task.form.new_rule(job) if task.form.new_rule else task.form.visit
    events = visits(rule, task.space, task.order(), task.start)
    cells = task.space.points.size // task.space.visits_per_pass
    every, goal, number, t = max(1, _PLAIN_CELLS // (cells + 2)), task.streak_goal, 0, 0

    def has_mistakes() -> bool:
        space = task.space
        if space.is_binary:
            return space.calls_for_update(state)
        # Of several classes, each rule has its own idea of a mistake.
        after = (rule(state, *space.example(i), space.conventions) for i in range(space.count))
        return any(each is not state for each in after)

    # The user's rule knows t, so a quiet pass does not settle the passes that were asked for.
    earliest_end = task.max_visits if task.form.new_rule and task.max_visits < NEVER else 0

    while not (
        outcome := task.outcome(t, number, streak == goal and number >= earliest_end, has_mistakes)
    ):
        if number % every == every - 1:
            job.tick("Updating", t)
            if trace := shortcut(t, state):
                return trace
        event = next(events)
        number, t, state = event.number, event.t, event.after
        streak = min(streak + 1, goal) if earliest_end else streak % goal + 1
        if isinstance(event, Step):
            recorder.add(event)
            streak = 0
            if not task.form.guarantee and _is_too_large(task.space.vector(state)):
                return RecordedTrace(task, "diverged", number, recorder)
    return RecordedTrace(task, outcome, number, recorder)


def _is_too_large(w: Vector | None) -> bool:
    return (
        w is not None and max(abs(each) for each in w.numerators) > _LARGEST_WEIGHT * w.denominator
    )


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
