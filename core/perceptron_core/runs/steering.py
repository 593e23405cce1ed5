"""Manual control of a run: dragging its initial weights, or choosing its next update."""

import math

import numpy as np

from ..base.errors import InputError
from ..base.language import _
from ..exact.arrays import Floats
from ..exact.geometry import round_step, snap, with_length
from ..exact.rounding import significant
from ..learning.engine.separability import checked_separator
from ..learning.settings.settings import Settings
from ..learning.settings.start import Start
from ..learning.spaces.conventions import Conventions
from .run import Run
from .snapshot import Snapshot

_MOST_PICKED = 1_000
_SEPARATOR_STEP = 0.001
_SEPARATOR_DIGITS = 4
_TURNS = 50  # a rotated w is rounded to about 1/50 of its length


def can_drag_start(run: Run) -> bool:
    return run.is_straight and run.data.features <= 2 and not run.settings.ruled_out("init")


def start_at(weights: Floats, settings: Settings) -> Settings:
    """Return the settings with these initial weights. Without a bias, w₀ is left out."""
    return settings.changed(init=(weights if settings.x0 else weights[1:]).tolist())


def has_start_by_hand(settings: Settings) -> bool:
    return not isinstance(settings.init, Start)


def with_line_through(
    weights: Floats, point: Floats, step: float, conventions: Conventions
) -> Floats:
    """Return weights whose boundary goes through this point.

    With a bias the boundary is shifted. Without one it is rotated, and w keeps its length.
    """
    normal = weights[1:]
    length = math.hypot(*normal)
    if x0 := float(conventions.x0):
        bias = (float(conventions.threshold) - normal @ point) / x0
        return np.append(snap(np.array([bias]), round_step(step * length / abs(x0))), normal)
    if len(point) < 2 or not point.any() or conventions.threshold:
        return weights
    turned = with_length(point[::-1] * [-1, 1], length)
    if turned @ normal < 0:
        turned = -turned
    return np.append(weights[0], snap(turned, round_step(length / _TURNS)))


def has_separator_by_hand(settings: Settings) -> bool:
    return isinstance(settings.wf, tuple)


def can_drag_separator(run: Run) -> bool:
    is_in_the_plane = run.is_straight and run.data.features <= 2
    return is_in_the_plane and run.bound is not None and not run.settings.ruled_out("wf")


def with_separator(run: Run, point: Floats, normal: Floats) -> Settings:
    """Return settings whose w_f has this direction, and a boundary through this point.

    Without a bias the boundary still goes through the origin. Raise `InputError` if this w_f does
    not separate the classes.
    """
    x0 = run.settings.x0
    features = run.data.features
    unit = snap(with_length(normal[:features], 1), _SEPARATOR_STEP)
    bias = significant(-(unit @ point[:features]) / x0, _SEPARATOR_DIGITS) if x0 else 0.0
    settings = run.settings.changed(wf=[bias, *unit.tolist()])
    assert isinstance(settings.wf, tuple)
    checked_separator(run.space, settings.wf)
    return settings


def can_pick(now: Snapshot, index: int) -> bool:
    """Return whether the user can choose this point for the next update."""
    if now.run.settings.ruled_out("first_rows") or now.run.problem.rule:
        return False
    return any(rows is not None and rows[index] for rows in (now.mistakes, now.unsettled))


def with_next_update(now: Snapshot, index: int) -> Settings:
    """Return settings that make the same updates up to now, and the next one on this point."""
    run = now.run
    if now.upcoming and now.upcoming.index == index:
        return run.settings
    if now.t >= _MOST_PICKED:
        sentence = _("Only the first {most:,} updates can be picked by hand.")
        raise InputError(sentence.format(most=_MOST_PICKED))
    if now.t >= run.problem.max_updates:
        raise InputError(
            _("The run has reached its limit. To continue, increase Max updates in the settings.")
        )
    rows = run.data.row_numbers(np.append(run.trace.rows[: now.t], index))
    return run.settings.changed(first_rows=rows.tolist())
