"""The perceptron in plain floating-point arithmetic, which can miss a score of exactly 0."""

from collections.abc import Iterator

import numpy as np

from ...base.job import Job
from ...base.language import _
from ...exact.arrays import Floats
from ...learning.engine.outcome import Outcome
from ...learning.proof import Proof
from ...runs.run import Run

_MOST_PRODUCTS = 3_000_000
_VISITS_PER_TICK = 10_000


def ends_in_floats(run: Run, job: Job) -> Iterator[Floats]:
    """Yield the plain perceptron's final weights, with the bias added first, and then last."""
    space = run.linear
    if not (space and space.is_binary and run.problem.guarantee is Proof):
        return
    is_exact_anyway = space.rows.is_whole and space.rows.unit == 1 == space.conventions.eta
    is_plain = not (run.kept or space.conventions.margin or run.problem.rule)
    if is_plain and run.problem.streak_covers_all_rows and not is_exact_anyway:
        columns = list(range(space.dimensions))
        for order in (columns, [*columns[1:], 0]):
            yield _end(run, order, job)[np.argsort(order)]


def _end(run: Run, columns: list[int], job: Job) -> Floats:
    """Run the perceptron in floats, summing in the order of `columns`, and return its weights.

    Exact arithmetic would be too slow here, and would not reproduce the rounding errors.
    """
    problem = run.problem
    space = run.space
    start = space.vector(problem.start)
    assert start is not None
    points = np.column_stack([np.full(space.count, space.x0), space.points])
    eta = float(space.conventions.eta)
    w = start.floats()[columns].tolist()
    most_visits = min(problem.max_visits, _MOST_PRODUCTS // len(w))
    updates_left = run.updates if run.outcome is Outcome.LIMIT else problem.max_updates
    if problem.max_passes:
        updates_left = problem.max_updates
    order = problem.order()
    right_in_a_row = 0
    for number, index in zip(range(most_visits), order, strict=False):
        if right_in_a_row == problem.streak_goal or not updates_left:
            break
        if not number % _VISITS_PER_TICK:
            job.tick(_("Trying other conventions"))
        row = points[index].tolist()
        x = [row[column] for column in columns]
        y = space.labels.item(index)
        score = 0.0
        for weight, value in zip(w, x, strict=True):
            score += weight * value
        right_in_a_row += 1
        if space.conventions.is_mistake(score, y):  # type: ignore[call-overload]
            w = [weight + eta * y * value for weight, value in zip(w, x, strict=True)]
            order.after_update()
            right_in_a_row = 0
            updates_left -= 1
    return np.array(w)
