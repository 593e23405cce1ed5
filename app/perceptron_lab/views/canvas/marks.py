"""Highlights on points: α, mistakes, the current point, and the points that set ρ or R."""

from collections.abc import Callable

import numpy as np

from perceptron_core.base.language import _
from perceptron_core.exact.arrays import Floats, Ints
from perceptron_core.explain.narration import has_begun
from perceptron_core.runs.moment import Asked, Detail, Overlay, ViewName
from perceptron_core.runs.snapshot import Snapshot

from ...graphics.items import Symbol
from ...graphics.room import MOST_AVOIDED, across, around
from ...graphics.scene_items import Rank, SceneItems
from ...state.frame import Frame
from ..markers import show_markers
from .cloud import CROWD

Place = Callable[[Ints], Floats]
"""A function from point indices to their positions in the canvas's plane."""

_NUMBERED_UP_TO = 20
_BOLD_RINGS_UP_TO = 150
_CORNERS = 1.3  # distance from a marker's centre to its corners, relative to its size


def marker_size(count: int) -> float:
    if count <= 60:
        return 6.5
    return 5 if count <= 300 else 3.6


def has_alpha(frame: Frame) -> bool:
    is_kept = frame.results and frame.results.run.alpha is not None
    return bool(is_kept) and not frame.hides(Detail.RINGS)


def resting_size(frame: Frame) -> float:
    """Return the default marker size. When size shows α, a point with α = 0 is small."""
    size = marker_size(len(frame.lab.data))
    return min(size, 4.5) if has_alpha(frame) else size


def shows_rings(frame: Frame) -> bool:
    """Return whether misclassified points are circled.

    While w = 0 every point would be circled, which is useful only to a user who is steering.
    """
    if frame.hides(Detail.RINGS) or frame.asks is Asked.ROW or not frame.standing:
        return False
    return has_begun(frame.standing) or frame.shown.steers


def sample_note(shown: int, count: int) -> str:
    return _("{shown:,} of the {count:,} points are shown.").format(shown=shown, count=count)


def mark_points(parts: SceneItems, frame: Frame, rows: Ints, place: Place) -> None:
    """Draw the highlights: mistakes and α among `rows`, the current point, and R or ρ."""
    snapshot = frame.snapshot
    assert snapshot
    size = marker_size(len(frame.lab.data))

    def halo(name: str, chosen: Ints, gap: float, role: str, width: float) -> None:
        parts.marks(
            name, place(chosen), Symbol(size + gap, role, role if width else "", width, 0.2)
        )

    upcoming = snapshot.upcoming if frame.asks is Asked.WEIGHTS else None
    chosen = upcoming.rows_added if upcoming else snapshot.chosen
    if frame.hides(Detail.RINGS) or (frame.is_finished and not upcoming):
        chosen = chosen[:0]
    has_neuron = ViewName.NEURON in frame.shown.stage and snapshot.run.linear
    if frame.asks is Asked.SCORE or (has_neuron and not len(chosen)):
        chosen = np.array([frame.point_in_focus])
    halo("chosen", chosen[:CROWD], 11, "step", 0)
    sizes = np.full(len(rows), size)
    if len(rows) and has_alpha(frame):
        sizes = _show_alpha(parts, frame, rows, place)
    if len(rows) and shows_rings(frame):
        _show_rings(parts, snapshot, frame.sweep, rows, sizes, place)
    margin = snapshot.run.margin
    if Overlay.MARGIN in frame.lit_overlays:
        halo("nearest", margin.witness if margin.rho is None else margin.nearest, 9, "margin", 3)
    if Overlay.RADIUS in frame.lit_overlays:
        halo("farthest", np.array([margin.farthest]), 13, "radius", 3)

    reach = (sizes * _CORNERS + 3.5) * parts.theme.scale
    if len(rows) <= MOST_AVOIDED:
        for radius in np.unique(reach).tolist():
            parts.room.avoid(parts.to_screen(place(rows[reach == radius])), radius)
    _show_numbers(parts, frame, chosen, reach, place)


def _show_rings(
    parts: SceneItems, snapshot: Snapshot, sweep: float, rows: Ints, sizes: Floats, place: Place
) -> None:
    size = marker_size(len(snapshot.run.data))
    is_bold = len(snapshot.run.data) <= _BOLD_RINGS_UP_TO
    width = 1.7 if is_bold else 1
    ringed = snapshot if sweep == 1 else snapshot.previous
    if snapshot.kept_mistakes is not None:
        symbol = Symbol(size * _CORNERS + 6, "", "kept", 2.2 if is_bold else 1, is_dashed=True)
        parts.marks("kept mistakes", place(rows[snapshot.kept_mistakes[rows]]), symbol)
    if (mistakes := snapshot.mistakes_part_way(sweep)) is not None:
        is_wrong = mistakes[rows]
        for number, each in enumerate(np.unique(sizes[is_wrong]).tolist()):
            symbol = Symbol(each * _CORNERS + 2.2, "", "bad", width)
            parts.marks(f"mistakes {number}", place(rows[is_wrong & (sizes == each)]), symbol)
    if ringed.unsettled is not None:
        symbol = Symbol(size * _CORNERS + 2.2, "", "unfinished", width, is_dashed=True)
        parts.marks("unsettled", place(rows[ringed.unsettled[rows]]), symbol)


def _show_numbers(
    parts: SceneItems, frame: Frame, chosen: Ints, reach: Floats, place: Place
) -> None:
    """Number all the points of a small data set, or only the current point of a large one."""
    data = frame.lab.data
    numbers_all = len(data) <= _NUMBERED_UP_TO
    if not numbers_all and len(chosen) != 1:
        return
    named = np.arange(len(data)) if numbers_all else chosen
    pixels = parts.to_screen(place(named)).clip(-1e4, 1e4)
    origin = parts.to_screen(np.zeros(2))
    for number, (index, at) in enumerate(zip(named.tolist(), pixels, strict=True)):
        gap = float(reach[index] if numbers_all else reach.max(initial=0))
        row = data.row_number(index)
        if len(chosen) == 1 and index in chosen:
            gap = max(gap, (marker_size(len(data)) + 11) * parts.theme.scale)
            # The arrows of x and of the update both lie along x.
            spots = around(at, gap + 1, across(origin, at), rings=3)
            if numbers_all:
                parts.number("chosen label", str(row), "step", spots, 15, Rank.FIXED)
            else:
                name = _("point {row:,}").format(row=row)
                parts.number("chosen name", name, "step", spots, 13, Rank.FIXED)
        else:
            parts.number(f"row {number}", str(row), "quiet", around(at, gap, rings=1))


def _show_alpha(parts: SceneItems, frame: Frame, rows: Ints, place: Place) -> Floats:
    """Draw markers whose area grows with α, and return the size of each point.

    The same scale is used for the whole run.
    """
    assert frame.snapshot and frame.results
    alpha = frame.snapshot.alpha_of(rows)
    assert alpha is not None
    labels = frame.lab.data.labels[rows]
    least = resting_size(frame)
    places = place(rows)
    sizes = np.round(least + 1.7 * least * np.sqrt(alpha / frame.results.geometry.greatest_alpha))
    for size in np.unique(sizes[alpha > 0]).tolist():
        alike = (alpha > 0) & (sizes == size)
        show_markers(parts, f"alpha {size}", places[alike], labels[alike], size)
    return sizes
