"""Drawing of one frame in the canvas's plane."""

from dataclasses import dataclass

import numpy as np

from perceptron_core.base.language import _
from perceptron_core.exact.arrays import Floats, Ints
from perceptron_core.exact.geometry import chord
from perceptron_core.explain.narration import has_begun, why_no_line
from perceptron_core.geometry.plane import in_plane, line_in_plane, sliced
from perceptron_core.learning.spaces.classes import ClassRule
from perceptron_core.learning.spaces.hypothesis import Linear, Several
from perceptron_core.runs.moment import Asked, Detail, Overlay
from perceptron_core.runs.snapshot import Snapshot

from ...graphics.room import MOST_AVOIDED
from ...graphics.scene_items import SceneItems
from ...state.frame import Frame
from ..markers import show_markers
from .arrows import anchor_and_room, arrow_notes, show_question, show_right_angle, show_sum
from .classes import show_classes
from .cloud import CROWD, Cloud
from .marks import mark_points, marker_size, resting_size, sample_note, shows_rings
from .overlays import (
    name_line,
    named_line,
    show_angle_to_separator,
    show_disagreement,
    show_distances,
    show_margin,
    show_radius,
    show_separator,
    show_trail,
    show_witness,
)
from .pinned_boundary import PinnedBoundary
from .regions import Regions, show_hyperplane, show_vote


@dataclass(frozen=True, eq=False)
class Grips:
    """The boundary and the arrow of w as they were drawn, for dragging with the mouse."""

    line: Linear
    anchor: Floats
    scale: float

    @property
    def tip(self) -> Floats:
        return self.anchor + self.scale * in_plane(self.line.weights[1:])


class PlaneDrawing:
    """The drawing of the points, the boundary and the overlays on the canvas."""

    def __init__(self, parts: SceneItems) -> None:
        self._parts = parts
        self._cloud: Cloud | None = None
        self._regions: Regions | None = None
        self._pinned = PinnedBoundary()
        self.grips: Grips | None = None
        self.w_f_arrow: Floats | None = None
        """The tail of the arrow of w_f, which lies on its boundary, and the tip."""

    def show(self, frame: Frame) -> list[str]:
        """Draw the frame, and return the notes for the picture."""
        parts = self._parts
        seen = frame.seen
        snapshot = frame.snapshot
        parts.room.is_crowded = len(seen.points) > MOST_AVOIDED
        geometry = frame.results and frame.results.geometry
        key = (seen, frame.axes, geometry, _shows_hulls(frame), frame.shown.hidden)
        with parts.still("points", key) as is_needed:
            if is_needed:
                self._show_points(frame)
        if (pinned := frame.pinned) and not frame.hides(Detail.LINE):
            self._pinned.show(parts, seen, pinned)
        if not snapshot:
            return []
        notes = self._show_boundary(snapshot, frame)

        def place(rows: Ints) -> Floats:
            return in_plane(seen.points[rows], frame.axes)

        count = len(seen.points)
        rows = np.arange(0) if self._cloud else np.arange(count)[_some_of(count)]
        if 0 < len(rows) < count:
            notes.append(sample_note(len(rows), count))
        mark_points(parts, frame, rows, place)
        return notes

    def _show_points(self, frame: Frame) -> None:
        parts = self._parts
        data = frame.lab.data
        test = frame.lab.test
        if test and frame.seen.test_points is not None:
            some = _some_of(len(test))
            places = in_plane(frame.seen.test_points[some], frame.axes)
            size = 0.8 * marker_size(len(data) + len(places))
            show_markers(parts, "test", places, test.labels[some], size, is_hollow=True)
        self._cloud = None
        if len(data) > CROWD and frame.lab.settings.multiclass is ClassRule.OFF:
            self._cloud = Cloud(parts, frame.flat_points, data.labels)
        else:
            some = _some_of(len(data))
            places = frame.flat_points[some]
            show_markers(parts, "points", places, data.labels[some], resting_size(frame))
        if frame.results and _shows_hulls(frame):
            show_witness(parts, frame.results.geometry)

    def _show_boundary(self, snapshot: Snapshot, frame: Frame) -> list[str]:
        parts = self._parts
        now = snapshot.part_way(frame.sweep) if snapshot.run.is_straight else None
        if frame.lab.data.features > 2:
            if now and not frame.hides(Detail.LINE):
                line = sliced(now, frame.axes, frame.seen.centre)
                named_line(parts, line, "after", _("other features at their means"), 0.25)
            return [_("Only two features are shown, so a point may appear on the wrong side.")]
        if isinstance(snapshot.after, Several):
            return show_classes(parts, frame)
        if now:
            return self._show_line(snapshot, frame, now)
        if frame.hides(Detail.LINE):
            return []
        if not (self._regions and self._regions.suits(parts, snapshot)):
            self._regions = Regions(parts, snapshot)
        self._regions.show(snapshot, frame.sweep)
        return []

    def _show_line(self, snapshot: Snapshot, frame: Frame, now: Linear) -> list[str]:
        """Show a straight boundary with its arrows and overlays."""
        assert frame.results
        parts = self._parts
        geometry = frame.results.geometry
        anchor, room = anchor_and_room(parts)
        scale = frame.arrow_scale or geometry.arrow_scale(room)
        self.grips = Grips(now, anchor, scale)
        if self._cloud and shows_rings(frame):
            self._cloud.show_mistakes(line_in_plane(now))
        self._show_overlays(snapshot, frame, anchor)
        if Overlay.DISTANCES in frame.overlays and not self._cloud:
            mistakes = snapshot.mistakes_part_way(frame.sweep)
            show_distances(parts, line_in_plane(now), frame.flat_points, mistakes)
        if Overlay.DISAGREEMENT in frame.overlays:
            show_disagreement(parts, line_in_plane(now), geometry)

        notes = []
        space = snapshot.run.space
        if _shows_hulls(frame):
            if space.x0 or space.conventions.threshold:
                notes.append(
                    _("The convex hulls of the classes overlap at ×, so no line separates them.")
                )
            else:
                notes.append(
                    _(
                        "The convex hull of the points y·x contains the origin, so no w "
                        "separates the classes."
                    )
                )
        if not frame.hides(Detail.LINE):
            notes += _show_lines(parts, snapshot, frame, now)
        if not frame.hides(Detail.ARROWS):
            _show_arrows(parts, frame, self.grips)
            if snapshot.t or now.slope:
                notes += arrow_notes(scale, anchor, snapshot.run, frame)
        return notes

    def _show_overlays(self, snapshot: Snapshot, frame: Frame, anchor: Floats) -> None:
        assert frame.results
        parts = self._parts
        wanted = frame.overlays | frame.lit_overlays
        is_named = frame.shows_separator and not frame.hides(Detail.LINE)
        if is_named or Overlay.MARGIN in wanted:
            show_separator(parts, frame.results.geometry, Overlay.MARGIN in frame.lit_overlays)
        if Overlay.TRAIL in wanted:
            show_trail(parts, snapshot)
        if Overlay.MARGIN in wanted:
            self.w_f_arrow = show_margin(parts, frame.results.geometry, anchor)
            shows_w = frame.sweep == 1 and not frame.hides(Detail.ARROWS)
            if snapshot.run.is_true_in_plane and shows_w and not anchor.any():
                show_angle_to_separator(parts, snapshot)
        if Overlay.RADIUS in wanted:
            show_radius(parts, frame.results.geometry)


def _some_of(count: int) -> slice:
    """Return an evenly spaced sample that is small enough to draw point by point."""
    return slice(None, None, count // (CROWD + 1) + 1)


def _shows_hulls(frame: Frame) -> bool:
    return bool(frame.results and frame.results.witness) and not frame.hides(Detail.HULLS)


def _show_arrows(parts: SceneItems, frame: Frame, grips: Grips) -> None:
    anchor = grips.anchor
    if grips.line.slope and not (frame.hides(Detail.LINE) or frame.update):
        show_right_angle(parts, line_in_plane(grips.line), anchor)
    if frame.asks is Asked.WEIGHTS:
        guess = anchor + grips.scale * np.array(frame.guess) if frame.guess else None
        show_question(parts, frame, np.array([anchor, grips.tip]), guess)
    else:
        show_sum(parts, frame, grips.line, anchor, grips.scale)


def _show_lines(parts: SceneItems, snapshot: Snapshot, frame: Frame, now: Linear) -> list[str]:
    """Show the current and previous boundaries, and any that the run keeps or approaches."""
    assert frame.results and isinstance(snapshot.before, Linear)
    assert isinstance(snapshot.after, Linear)
    geometry = frame.results.geometry
    old = line_in_plane(snapshot.before)
    is_first = frame.update and not snapshot.before.weights.any()  # it fades in without rotating
    ends = show_hyperplane(parts, line_in_plane(now), frame.sweep if is_first else 1.0)
    parts.keep_names_off(chord(parts.corners, line_in_plane(snapshot.after)))
    if not snapshot.run.updates and len(ends) == 2:  # it never moves, so labels can avoid it
        parts.room.spare(*parts.to_screen(ends))
    if frame.sweep in (0, 1):
        name_line(parts, "line", _("boundary"), ends, 0.9, old if frame.update else None)
    if geometry.target is not None:
        named_line(parts, geometry.target, "margin", _("target f"), 0.22)
    if geometry.aim:
        name, line = geometry.aim
        named_line(parts, line, "margin", name, 0.85)
    if isinstance(snapshot.kept, Linear):
        named_line(parts, line_in_plane(snapshot.kept), "kept", snapshot.run.name, 0.8)
    elif snapshot.kept:
        show_vote(parts, snapshot)
    shows_the_update = not frame.hides(Detail.ARROWS) and frame.asks is not Asked.WEIGHTS
    if frame.update and shows_the_update:
        pen = parts.theme.pen("before", 1.3)
        old_ends = parts.line("line before", old, pen)
        parts.keep_names_off(old_ends)
        if frame.sweep == 1:
            name = f"«before|{_('old boundary')}»"
            name_line(parts, "line before", name, old_ends, 0.1, line_in_plane(now))

    if frame.sweep < 1 and snapshot.t:
        return []
    if now.slope and not len(ends):
        return [_("The boundary is out of view.")]
    return why_no_line(now) if has_begun(snapshot) else []
