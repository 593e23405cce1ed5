"""Multiclass drawing: each class's region and arrow, and the changes made by an update."""

import math
from typing import cast

import numpy as np

from perceptron_core.base.marks import unmarked
from perceptron_core.exact.arrays import Floats
from perceptron_core.exact.features import Features
from perceptron_core.explain.narration import why_no_line
from perceptron_core.geometry.plane import class_boundaries, in_plane
from perceptron_core.learning.spaces.conventions import ClassTies
from perceptron_core.learning.spaces.hypothesis import Several
from perceptron_core.runs.moment import Detail
from perceptron_core.runs.run import Run

from ...graphics.room import around
from ...graphics.scene_items import SceneItems, Z
from ...graphics.theme import class_role, tint_role
from ...state.frame import Frame
from .arrows import anchor_and_room, arrow_notes, show_addend, show_point
from .regions import tint_of

_CELL = 5


def show_classes(parts: SceneItems, frame: Frame) -> list[str]:
    """Draw the regions and arrows of the classes, and return the notes for the picture."""
    snapshot = frame.snapshot
    assert snapshot and frame.results
    before, after = cast(Several, snapshot.before), cast(Several, snapshot.after)
    now = before.toward(after, frame.sweep)
    is_curved = snapshot.run.settings.polynomial > 1
    notes = []
    if not frame.hides(Detail.LINE):
        (_show_curved_regions if is_curved else _show_regions)(parts, snapshot.run, now)
        notes = why_no_line(now)
    if is_curved or frame.hides(Detail.ARROWS):
        return notes
    about_arrows = _show_arrows(parts, frame, before, now, after)
    return notes or about_arrows


def _show_regions(parts: SceneItems, run: Run, now: Several) -> None:
    for place, label in enumerate(now.labels.tolist()):
        lines = class_boundaries(now, place)
        # Classes with equal weights tie everywhere, and only the one that wins ties is shown.
        wins_ties = run.settings.class_ties is ClassTies.FIRST
        equal = [k for k, line in enumerate(lines) if not line.any()]
        if now.slope and not any((k < place) == wins_ties for k in equal):
            corners = parts.side(*lines)
            parts.area(f"region {label}", corners, tint_role(label), tint_of(parts.theme))
            _show_edges(parts, label, corners)


def _show_arrows(
    parts: SceneItems, frame: Frame, before: Several, now: Several, after: Several
) -> list[str]:
    """Draw each class's weight vector, and return notes on how the arrows are drawn."""
    snapshot = frame.snapshot
    assert snapshot and frame.results
    anchor, room = anchor_and_room(parts)
    scale = frame.results.geometry.arrow_scale(room)
    for place, label in enumerate(now.labels.tolist()):
        old, tip, new = (
            anchor + scale * in_plane(each.weights[place, 1:]) for each in (before, now, after)
        )
        role = class_role(label)
        parts.arrow(f"arrow {label}", anchor, tip, role, 3, lift=0.3)
        away = (tip - anchor) * parts.zoom
        if math.hypot(*away) > 26:
            name = f"«{role}|w^{{{unmarked(snapshot.run.space.label_text(label))}}}»"
            parts.floating(
                f"class name {label}", name, around(parts.to_screen(tip), 6, away, 3), 15
            )
        if frame.update and (old != new).any():
            sign = "+" if label == frame.update.label else "−"
            name = sign + snapshot.run.step_name
            show_addend(parts, frame, f"move {label}", name, np.array([old, new]), anchor)
    show_point(parts, frame, anchor)
    return arrow_notes(scale, anchor, snapshot.run, frame)


def _show_edges(parts: SceneItems, label: int, corners: Floats) -> None:
    """Draw the edges of a region, except those on the border of the view."""
    ends = np.stack([corners, np.roll(corners, 1, axis=0)], axis=1)
    inner = parts.rect.adjusted(1, 1, -1, -1)
    inside = [inner.contains(*middle) for middle in parts.to_screen(ends.mean(axis=1))]
    edges = ends[np.array(inside, bool)].reshape(-1, 2)
    parts.curve(f"edges {label}", edges, parts.theme.pen("after", 1.8), Z.LINE, connect="pairs")


def _show_curved_regions(parts: SceneItems, run: Run, now: Several) -> None:
    if not now.slope:
        return
    shape = (int(parts.rect.height()) // _CELL + 1, int(parts.rect.width()) // _CELL + 1)
    grid = parts.to_plane((np.indices(shape)[::-1].reshape(2, -1).T + 0.5) * _CELL)
    winners = now.scores(Features(grid[:, : run.data.features])).argmax(axis=1).reshape(shape)
    opacity = 1.5 * tint_of(parts.theme)
    tints = parts.theme.pixels(*((tint_role(label), opacity) for label in now.labels.tolist()))
    parts.image(
        "regions", tints[winners], parts.to_plane(float(_CELL) * np.array([[0, 0], shape[::-1]]))
    )
