"""Slider positions for a web page, in place of dragging a point or an arrow.

A web page cannot run the algorithm, so it offers a slider over these positions instead.
"""

from dataclasses import replace

import numpy as np

from ..exact.arrays import Floats
from ..exact.rounding import significant
from ..runs.lab import Lab
from ..runs.moment import Detail, Shown
from ..runs.run import Run
from .lesson import Page
from .tasks import Goal

_POSITIONS = 9
_DIGITS = 3
_OVERSHOOT = 4 / 3  # so that the slider's end is not simply the solution
_CLOSING = 0.6  # each position leaves this fraction of the gap between the classes


def prepared_positions(page: Page, run: Run) -> list[Lab]:
    """Return a lab for each slider position, starting with the page's own lab.

    The list is empty if the page has nothing to drag.
    """
    lab = page.lab
    shown = page.moment.shown or Shown()
    is_flat = run.is_straight and run.data.features == 2 and not run.problem.transform.describe()
    if not is_flat or lab.rule:
        return []
    if shown.steers and isinstance(lab.settings.wf, tuple):
        widest = lab.with_settings(lab.settings.changed(wf="margin")).train().w_f
        assert run.w_f is not None and widest is not None
        return _with_each(lab, "wf", np.linspace(run.w_f, widest, _POSITIONS))
    if shown.steers and not run.updates and run.weights is not None and run.weights[1:].any():
        return _with_each(lab, "init", _other_weights(run, shown))
    if page.task and page.task.goal is Goal.BOUND_ABOVE and run.w_f is not None:
        return _with_a_narrowing_gap(lab, run)
    return []


def _with_each(lab: Lab, setting: str, vectors: Floats) -> list[Lab]:
    rounded = significant(vectors[1:], _DIGITS).tolist()
    return [lab, *(lab.with_settings(lab.settings.changed(**{setting: w})) for w in rounded)]


def _other_weights(run: Run, shown: Shown) -> Floats:
    """Return other initial weights to try: turned in a full circle, or passing a solution."""
    start = run.weights
    assert start is not None
    if run.w_f is None:
        angles = np.arctan2(start[2], start[1]) + np.linspace(0, 2 * np.pi, 2 * _POSITIONS)[:-1]
        normals = np.hypot(*start[1:]) * np.column_stack([np.cos(angles), np.sin(angles)])
        return np.column_stack([np.full(len(angles), start[0]), normals.round(_DIGITS - 1)])
    goal = run.w_f * np.hypot(*start[1:]) / np.hypot(*run.w_f[1:])
    if Detail.ARROWS in shown.hidden and run.space.x0:  # only the line can be dragged
        sums = run.data.points @ start[1:]
        between = (sums[run.data.labels > 0].min() + sums[run.data.labels < 0].max()) / 2
        goal = np.append(-between / run.space.x0, start[1:])
    return np.linspace(start, start + _OVERSHOOT * (goal - start), _POSITIONS).round(_DIGITS - 1)


def _with_a_narrowing_gap(lab: Lab, run: Run) -> list[Lab]:
    """Move the point nearest to the boundary toward the nearest point of the other class."""
    data = lab.data
    index = int(run.margin.nearest[0])
    others = data.points[data.labels != data.labels[index]]
    if not len(others):
        return []
    target = others[np.hypot(*(others - data.points[index]).T).argmin()]
    gaps = np.outer(_CLOSING ** np.arange(1, _POSITIONS), data.points[index] - target)
    moved = (data.with_moved(index, point) for point in (target + gaps).round(_DIGITS - 1))
    return [lab, *(replace(lab, data=each, recipe=None) for each in moved)]
