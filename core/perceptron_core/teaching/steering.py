"""Steering a run by hand: a start that is dragged into place, and a mistake that is picked."""

import math

import numpy as np

from ..base.errors import InputError
from ..exact.arrays import Floats
from ..exact.geometry import round_step, snap, with_length
from ..learning.settings.settings import Settings
from ..runs.run import Run
from ..runs.snapshot import Snapshot

_MOST_PICKED = 1_000


def can_drag_start(run: Run) -> bool:
    return run.is_straight and run.data.features <= 2 and not run.settings.ruled_out("init")


def with_line_through(weights: Floats, point: Floats, step: float, settings: Settings) -> Floats:
    """The bias slides the line. Without one the line turns, and w keeps its length."""
    normal = weights[1:]
    if settings.x0:
        bias = (settings.threshold - normal @ point) / settings.x0
        grain = round_step(step * math.hypot(*normal) / abs(settings.x0))
        return np.append(snap(np.array([bias]), grain), normal)
    if len(point) < 2 or not point.any() or settings.threshold:
        return weights
    turned = with_length(point[::-1] * [-1, 1], length := math.hypot(*normal))
    turned *= 1 if turned @ normal >= 0 else -1
    return np.append(weights[0], snap(turned, round_step(length / 50)))


def can_pick(now: Snapshot, index: int) -> bool:
    """Whether this point is a mistake that could be made the next update."""
    run = now.run
    has_order = not (run.settings.ruled_out("first_rows") or run.problem.rule)
    return has_order and now.mistakes is not None and bool(now.mistakes[index])


def with_next_update(now: Snapshot, index: int) -> Settings:
    """Settings that make the same updates up to now, and the next one on this point."""
    run, t = now.run, now.t
    if t < run.updates and run.trace.rows[t] == index:
        return run.settings
    if t >= _MOST_PICKED:
        raise InputError(f"Only the first {_MOST_PICKED:,} updates can be picked by hand.")
    if t >= run.problem.max_updates:
        raise InputError("The run is at its limit. Raise Max updates in the settings to go on.")
    rows = run.data.row_numbers(np.append(run.trace.rows[:t], index))
    return run.settings.changed(first_rows=rows.tolist())
