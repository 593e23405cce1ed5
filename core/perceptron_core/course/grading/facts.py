"""The true values that claims are compared with, in each of the usual ways to write them."""

import numpy as np
from numpy.typing import ArrayLike

from ...exact.arrays import Floats
from ...learning.events import Visit
from ...learning.forms.notation import Notation
from ...learning.spaces.base import State
from ...learning.spaces.classes import ClassesSpace
from ...learning.spaces.order import OrderKind
from ...runs.run import Run
from ...runs.snapshot import Snapshot
from .claims import Topic

Facts = dict[Topic, list[Floats]]
"""The true value of each quantity, in each way of writing it.

The first way to write a vector has the bias first, so that it matches the subscripts.
"""

_MOST_POINTS = 200  # nobody lists the scores or the Gram matrix of more points


def _each(*values: ArrayLike) -> list[Floats]:
    return [np.atleast_1d(np.asarray(value, float)).ravel() for value in values]


def _forms(vector: Floats | None, run: Run) -> list[Floats]:
    """Return each way to write w or x: bias first, last, left out, and as in the course."""
    if vector is None:
        return []
    written = Notation.of(run.space.conventions).written(vector)
    return _each(vector, np.roll(vector, -1, axis=-1), vector[..., 1:], written)


def _weights(state: State, run: Run) -> Floats | None:
    vector = run.space.vector(state)
    return None if vector is None else run.space.shaped(vector.floats() + 0.0)


def _alphas(run: Run, t: int) -> list[Floats]:
    """Return α, which is η times the number of updates on each point, even for a primal run."""
    count = len(run.data)
    if count > _MOST_POINTS or not run.space.visits_single_rows:
        return []
    eta = float(run.space.conventions.eta)
    return _each(eta * np.bincount(run.trace.rows[:t].astype(int), minlength=count))


def facts_at(step: Snapshot) -> Facts:
    """Return the true values at a visit or at the start.

    The weights after the visit are listed before those that it started with.
    """
    run = step.run
    states = (step.state, step.state_before)
    x0 = float(run.space.x0)
    facts: Facts = {
        Topic.UPDATE_NUMBER: _each(step.t),
        Topic.STEP_NUMBER: _each(step.t, step.visits_made, step.t - 1, step.visits_made - 1),
        Topic.UPDATES: _each(step.t),
        Topic.ETA: _each(run.problem.eta, float(run.space.conventions.eta)),
        Topic.WEIGHTS: [form for state in states for form in _forms(_weights(state, run), run)],
        Topic.ALPHAS: [*_alphas(run, step.t), *_alphas(run, step.t - bool(step.step))],
    }
    if run.space.is_binary:
        facts[Topic.BIAS] = _each(*(float(run.space.bias_weight(each)) * x0 for each in states))
    if step.visit:
        facts |= _about_the_pass(step.visit, run)
        facts[Topic.STEP_NUMBER] += facts[Topic.PASS_NUMBER]
        if step.visit.index is not None:
            facts |= _about_the_point(step.visit, run)
    facts[Topic.STEPS] = facts[Topic.STEP_NUMBER][:2]
    facts[Topic.LIST_NUMBER] = facts[Topic.STEP_NUMBER] + facts.get(Topic.ROW, [])[:1]
    return facts


def _about_the_pass(visit: Visit, run: Run) -> Facts:
    number = visit.pass_number
    numbers = _each(number, number - 1)
    if run.settings.order is OrderKind.FIRST:  # each restart may be counted as a pass
        numbers += _each(visit.t + (not visit.updated))
    ends = (min(k * run.space.visits_per_pass, run.trace.visit_total) for k in (number - 1, number))
    before, after = map(run.trace.updates_by, ends)
    return {
        Topic.PASS_NUMBER: numbers,
        Topic.PASSES: numbers,
        Topic.UPDATES: _each(visit.t, after - before),
    }


def _about_the_point(visit: Visit, run: Run) -> Facts:
    space = run.space
    assert visit.row and visit.x is not None and visit.label is not None
    assert visit.score is not None and visit.output is not None
    label, output = space.data.classes.numbers(np.array([visit.label, visit.output])).tolist()
    facts: Facts = {
        Topic.ROW: _each(visit.row, visit.row - 1),
        Topic.POINT: _forms(visit.x, run),
        Topic.LABEL: _each(visit.label, label),
        Topic.UPDATED: _each(visit.updated, not visit.updated),
    }
    if visit.weights_after is not None and visit.weights_before is not None:
        added = _forms(visit.weights_after - visit.weights_before, run)
        facts[Topic.CHANGE] = [*added, *_forms(visit.label * visit.x, run), *facts[Topic.POINT]]
    if isinstance(space, ClassesSpace):
        scores = np.array(space.scores(visit.before, visit.visited), float)
        return facts | {Topic.SCORE: _each(scores, visit.score), Topic.OUTPUT: _each(output)}
    conventions = space.conventions
    is_undecided = abs(visit.score) <= conventions.margin
    outputs = (visit.output, output, 0 if is_undecided else visit.output, visit.score > 0)
    scores = np.array([visit.score, visit.score + float(conventions.threshold)])
    return facts | {
        Topic.SCORE: _each(*scores),
        Topic.SIGNED_SCORE: _each(*(visit.label * scores)),
        Topic.OUTPUT: _each(*outputs, -visit.label if visit.updated else visit.label),
        Topic.UNNAMED: _each(visit.label - visit.output, (visit.label - visit.output) / 2),
    }


def facts_of(run: Run) -> Facts:
    """Return the true values for the whole run, such as its number of updates."""
    all_passes = [run.passes]
    if run.settings.order is OrderKind.FIRST:  # each restart may be counted as a pass
        all_passes.append(run.updates + 1)
    passes = [count - last for count in all_passes for last in (0, 1)]
    facts: Facts = {
        Topic.UPDATES: _each(run.updates) if run.errors else _each(run.updates, 0),
        Topic.STEPS: _each(run.updates, *passes, run.trace.visit_total),
        Topic.PASSES: _each(*passes),
        Topic.ALL_PASSES: _each(*all_passes),
        Topic.POINTS: _each(len(run.data)),
        Topic.ETA: _each(run.problem.eta),
        Topic.WEIGHTS: _forms(run.weights, run),
        Topic.ALPHAS: _alphas(run, run.updates),
    }
    if run.space.is_binary:
        facts[Topic.BIAS] = _each(run.bias_weight * float(run.space.x0))
    is_small = max(len(run.data), run.updates) <= _MOST_POINTS
    if is_small and run.space.is_binary and run.space.visits_single_rows:
        facts |= _lists_of(run)
    return facts


def _lists_of(run: Run) -> Facts:
    labels = run.data.labels
    rows = run.indices + 1
    final = run.result.scores(run.space.features)
    of_updates = np.array([step.score for step in run], float)
    signed = _each(labels * final, labels[run.trace.rows.astype(int)] * of_updates)
    return {
        Topic.UNNAMED: [*_each(final, rows), signed[0], *_alphas(run, run.updates)],
        Topic.ROW: _each(rows, np.unique(rows), run.data.row_numbers(np.arange(len(labels)))),
        Topic.LABEL: _each(labels),
        Topic.SCORE: _each(final, of_updates) + signed[:1],
        Topic.SIGNED_SCORE: signed,
        Topic.GRAM: _each(*gram_matrices(run)),
    }


def gram_matrices(run: Run) -> list[Floats]:
    """Return the Gram matrix of the points, without x₀ and with it."""
    if len(run.data) > _MOST_POINTS:
        return []
    gram = run.space.points @ run.space.points.T
    return [gram, gram + float(run.space.x0) ** 2]
