"""The points, and what singles some out: α, mistakes, the chosen row, and setting ρ or R."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from perceptron_core.exact.arrays import Floats, Ints
from perceptron_core.teaching.questions.table import Asked

from ...graphics.items import Symbol
from ...graphics.room import MOST_AVOIDED, around
from ...graphics.scene_items import SceneItems, Z
from ...graphics.theme import class_corners, class_role
from ...state.frame import Frame
from ...state.view_options import ViewOptions
from .cloud import CROWD

Place = Callable[[Ints], Floats]
_NUMBERED_UP_TO = 20


def marker_size(count: int) -> float:
    return 6.5 if count <= 60 else 5 if count <= 300 else 3.6


def has_alpha(frame: Frame) -> bool:
    return bool(frame.results and frame.results.run.alpha is not None)


def resting_size(frame: Frame) -> float:
    """Where size stands for α, a point that has none is small."""
    size = marker_size(len(frame.shown.points))
    return min(size, 4.5) if has_alpha(frame) else size


def show_markers(
    parts: SceneItems, name: str, places: Floats, labels: Ints, size: float, is_hollow: bool = False
) -> None:
    """A circle for +1 and a square for −1. A test point without a label is a grey circle."""
    for label in np.unique(labels).tolist():
        role = class_role(label) if label else "quiet"
        symbol = Symbol(size, "", role, 1.4) if is_hollow else Symbol(size, role, "paper")
        symbol = replace(symbol, corners=class_corners(label))
        parts.marks(f"{name} {label:+}", places[labels == label], symbol, Z.POINTS)


def mark_points(
    parts: SceneItems, frame: Frame, options: ViewOptions, rows: Ints, place: Place
) -> None:
    """α, the mistakes among `rows`, the chosen points, and those that the proof points at."""
    snapshot = frame.snapshot
    assert snapshot
    data, size = snapshot.run.data, marker_size(len(snapshot.run.data))

    def halo(name: str, chosen: Ints, gap: float, role: str, width: float) -> None:
        parts.marks(name, place(chosen), Symbol(size + gap, role, role, width, opacity=0.22))

    upcoming = snapshot.upcoming if options.asks is Asked.WEIGHTS else None
    chosen = upcoming.rows_added if upcoming else snapshot.chosen
    halo("chosen", chosen[:CROWD], 11, "step", 1.5)
    sizes = np.full(len(rows), size)
    if len(rows) and has_alpha(frame):
        sizes = _show_alpha(parts, frame, rows, place)
    ringed = snapshot if frame.sweep == 1 else snapshot.previous
    mistakes = ringed.mistakes
    if len(rows) and options.asks is not Asked.ROW and (kept := snapshot.kept_mistakes) is not None:
        symbol = Symbol(size * 1.3 + 6, "", "kept", 2.2 if len(data) <= 150 else 1, is_dashed=True)
        parts.marks("kept mistakes", place(rows[kept[rows]]), symbol)
    if len(rows) and options.asks is not Asked.ROW and mistakes is not None:
        for number, ring in enumerate(np.unique(sizes[mistakes[rows]]).tolist()):
            symbol = Symbol(ring * 1.3 + 2.2, "", "bad", 1.7 if len(data) <= 150 else 1)
            parts.marks(f"mistakes {number}", place(rows[mistakes[rows] & (sizes == ring)]), symbol)

    if len(rows) and options.asks is not Asked.ROW and (unsettled := ringed.unsettled) is not None:
        symbol = Symbol(
            size * 1.3 + 2.2, "", "unfinished", 1.7 if len(data) <= 150 else 1, is_dashed=True
        )
        parts.marks("unsettled", place(rows[unsettled[rows]]), symbol)
    lit, margin = options.lit_overlays, snapshot.run.margin
    if "margin" in lit:
        halo("nearest", margin.witness if margin.rho is None else margin.nearest, 9, "margin", 3)
    if "radius" in lit:
        halo("farthest", np.array([margin.farthest]), 13, "radius", 3)

    scale = parts.theme.scale
    reach = (sizes * 1.3 + 3.5) * scale
    if len(rows) <= MOST_AVOIDED:
        for radius in np.unique(reach).tolist():
            parts.room.avoid(parts.to_screen(place(rows[reach == radius])), radius)

    named = (
        np.arange(len(data)) if len(data) <= _NUMBERED_UP_TO else chosen[: int(len(chosen) == 1)]
    )
    pixels = parts.to_screen(place(named)).clip(-1e4, 1e4)
    for number, (index, at) in enumerate(zip(named.tolist(), pixels, strict=True)):
        role = "step" if index in chosen else "quiet"
        gap = reach[index] if len(named) == len(rows) else reach.max(initial=0)
        gap = max(gap, (size + 12) * scale * (role == "step")) + 1
        parts.number(f"row {number}", str(data.row_number(index)), role, around(at, gap, rings=1))


def _show_alpha(parts: SceneItems, frame: Frame, rows: Ints, place: Place) -> Floats:
    """Area grows with α, on one scale for the whole run. Returns the size of each point."""
    assert frame.snapshot and frame.results
    alpha, labels = frame.snapshot.alpha_of(rows), frame.snapshot.run.data.labels[rows]
    assert alpha is not None
    least, places = resting_size(frame), place(rows)
    sizes = np.round(least + 1.7 * least * np.sqrt(alpha / frame.results.geometry.greatest_alpha))
    for size in np.unique(sizes[alpha > 0]).tolist():
        alike = (alpha > 0) & (sizes == size)
        show_markers(parts, f"alpha {size}", places[alike], labels[alike], size)
    return sizes
