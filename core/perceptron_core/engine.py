"""Drives the update loop: feeds it rows, settles close scores, and decides when to stop."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from . import chance, compiler, loop
from .arrays import Bools, Floats, Ints
from .job import Job
from .spaces import Space
from .trace import RowTrace, Trace

if TYPE_CHECKING:
    from .settings import Settings

_PATIENCE_SECONDS = 0.3
_INTERPRETED_VISITS = 2_000
_COMPILED_CELLS = 1 << 24
_FIRST_UPDATES, _MOST_UPDATES = 256, 1 << 16
_DRAWS = 4_096
_NEVER = 1 << 62


@dataclass(slots=True)
class Task:
    """One run to be made."""

    space: Space
    settings: "Settings"
    seed: int
    first_index: int
    max_updates: int
    job: Job
    compile_at_once: bool = False
    """For a short run that many more will follow."""


@dataclass(slots=True)
class Rule:
    """A form of the perceptron that updates on one row at a time."""

    score: loop.Score
    update: loop.Update
    memory: loop.Memory
    state: Callable[[], Floats]
    ready: Bools
    """The rows that `update` can take now. `prepare` makes another one ready."""
    prepare: Callable[[int], None] = lambda row: None
    keeps_running_scores: bool = False


@dataclass(slots=True)
class Learnt:
    trace: Trace
    outcome: str
    """'converged', 'limit' or 'streak'"""
    visits: int = 0
    update_visits: Ints | None = None
    """How many visits came before each update, where that was asked for."""


def _first_queue(task: Task, stream: np.random.PCG64 | None) -> Ints:
    space = task.space
    if stream:
        return chance.drawn_rows(stream, space.count, _DRAWS)
    if task.settings.order == "shuffled":
        return chance.shuffled_rows(task.seed, space.count)
    return np.roll(space.all_rows, -task.first_index) if task.first_index else space.all_rows


def _has_waited(deadline: float) -> bool:
    return time.monotonic() > deadline and not compiler.loading_elsewhere.is_set()


def _joined(parts: list[Ints]) -> Ints:
    return parts[0] if len(parts) == 1 else np.concatenate([np.empty(0, np.uint32), *parts])


def follow(rule: Rule, task: Task, keep_visits: bool = False) -> Learnt:
    """Apply a rule until no mistake is left or a limit is reached."""
    space, settings = task.space, task.settings
    # Drawing rows until one is a mistake picks uniformly among the mistakes.
    stream = np.random.PCG64(task.seed) if settings.draws_rows else None
    queue = _first_queue(task, stream)
    start_over = settings.order == "first"
    goal = settings.stop_after_correct or space.count
    max_visits = settings.max_passes * space.count if settings.max_passes else _NEVER
    compiled = compiler.loaded(rule.score)
    compile_at = time.monotonic() + _PATIENCE_SECONDS

    row_parts: list[Ints] = []
    visit_parts: list[Ints] = []
    updates = visits = position = streak = 0
    ruling = 0.0 if space.starts_at_zero else loop.NO_RULING
    outcome = "limit"
    while updates < task.max_updates and visits < max_visits:
        task.job.tick("Updating", updates)
        room = min(task.max_updates - updates, max(_FIRST_UPDATES, min(updates, _MOST_UPDATES)))
        rows, when = np.empty(room, np.uint32), np.empty(room, np.int64)
        budget = 1 + _COMPILED_CELLS // space.width if compiled else _INTERPRETED_VISITS
        budget = min(budget, max_visits - visits, len(queue) - position if stream else _NEVER)
        doubt = space.doubt(updates + room, rule.keeps_running_scores)
        arrays = (rule.memory, queue, space.tie_is_mistake, rule.ready, rows, when)
        arguments = (*arrays, start_over, position, streak, goal, budget, doubt, ruling)
        if not compiled and (task.compile_at_once or _has_waited(compile_at)):
            task.job.tick("Compiling the loop")
            compiled = compiler.load(rule.score, rule.update, arguments)
        visit_rows = compiled or compiler.interpreted(rule.score, rule.update)
        reason, visited, made, position, streak = visit_rows(arguments)

        if made:
            row_parts.append(rows[:made].copy())
            if keep_visits:
                visit_parts.append(when[:made] + visits)
        updates, visits = updates + made, visits + visited
        if visited:
            ruling = loop.NO_RULING
        if reason == loop.TOO_CLOSE:
            ruling = float(np.sign(space.exact_score(rule.state(), int(queue[position]))))
        elif reason == loop.NOT_READY:
            rule.prepare(int(queue[position]))
        elif streak == goal:
            # Right rows in a row prove convergence only if they were all the rows.
            if not stream or not space.mistakes(rule.state()).any():
                outcome = "converged"
                break
            if settings.stop_after_correct:
                outcome = "streak"
                break
            streak = 0
        if stream and visited and position == 0:
            queue = chance.drawn_rows(stream, space.count, _DRAWS)

    if outcome == "limit" and not space.mistakes(rule.state()).any():
        outcome = "converged"
    # A state that was multiplied out from counts is rounded differently from the trace's sums.
    final = None if rule.keeps_running_scores else rule.state()
    trace = RowTrace(space, _joined(row_parts), final)
    return Learnt(trace, outcome, visits, _joined(visit_parts) if keep_visits else None)
