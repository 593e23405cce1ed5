"""The canvas's scene: one frame as items in a plane. The window and the exports both show it."""

from dataclasses import dataclass

import numpy as np

from perceptron_core.exact.arrays import Floats, Ints
from perceptron_core.exact.writing import short_text
from perceptron_core.geometry.plane import Box, box_around, in_plane, line_in_plane, sliced
from perceptron_core.learning.spaces.classes import ClassRule
from perceptron_core.learning.spaces.hypothesis import Linear, Several
from perceptron_core.teaching.narration import why_no_line
from perceptron_core.teaching.questions.table import Asked

from ...graphics.plane import HOME, Plane
from ...graphics.room import at_edges
from ...graphics.scene_items import Rank, SceneItems
from ...state.frame import Frame, ShownPoints
from ...state.view_options import ViewOptions
from .arrows import anchor_and_room, show_question, show_right_angle, show_sum
from .classes import show_classes
from .cloud import CROWD, Cloud
from .ghost import Ghost
from .legend import show_legend
from .marks import mark_points, marker_size, resting_size, show_markers
from .overlays import named_line, show_margin, show_radius, show_trail, show_witness
from .projection import AXIS_NAMES, WIDEST_NAMES, show_projection
from .regions import Regions, show_hyperplane, show_vote


def is_projected(shown: ShownPoints, options: ViewOptions) -> bool:
    return shown.lab.data.features > 2 and options.axes is None


def flat_points(shown: ShownPoints, options: ViewOptions) -> Floats:
    return in_plane(shown.points, options.axes or (0, 1))


def fitted_box(frame: Frame, options: ViewOptions) -> Box:
    if is_projected(frame.shown, options):
        return frame.results.geometry.projection.box if frame.results else HOME
    return box_around(flat_points(frame.shown, options)) if len(frame.shown.points) else HOME


def _axis_names(shown: ShownPoints, options: ViewOptions) -> tuple[str, str]:
    if is_projected(shown, options):
        return AXIS_NAMES if shown.lab.settings.multiclass is ClassRule.OFF else WIDEST_NAMES
    data, (first, second) = shown.lab.data, options.axes or (0, 1)
    return data.name(first), data.name(second) if data.features > 1 else ""


@dataclass(frozen=True, eq=False)
class Grips:
    """The line and its arrow as they were drawn, for a hand to take hold of."""

    line: Linear
    anchor: Floats
    scale: float

    @property
    def tip(self) -> Floats:
        return self.anchor + self.scale * in_plane(self.line.weights[1:])


class CanvasScene(Plane):
    def __init__(self) -> None:
        super().__init__()
        self._cloud: Cloud | None = None
        self._regions: Regions | None = None
        self._ghost = Ghost()
        self.grips: Grips | None = None

    def show_frame(self, frame: Frame, options: ViewOptions) -> None:
        shown, names = frame.shown, _axis_names(frame.shown, options)
        parts, self.grips = self.begin(options.theme, names), None
        if is_projected(shown, options):
            notes = show_projection(parts, frame, options)
        else:
            notes = self._show_plane(parts, frame, options)
        if done := shown.transform.describe():
            notes.insert(0, f"The points are {done}.")
        if len(shown.points):
            show_legend(parts, frame, names[1], options.asks)
        if notes:
            text = "\n".join(f"«quiet|{note}»" for note in notes)
            parts.floating("notes", text, at_edges(self.inner), 11.5, "card", Rank.NOTE)
        self.add_to_frame(parts)
        self.end()

    def add_to_frame(self, parts: SceneItems) -> None:
        """For what only the window shows."""

    def _show_plane(self, parts: SceneItems, frame: Frame, options: ViewOptions) -> list[str]:
        shown, snapshot = frame.shown, frame.snapshot
        key = (shown, options.axes, frame.results and frame.results.geometry, options.hides_future)
        with parts.still("points", key) as is_needed:
            if is_needed:
                self._show_points(parts, frame, options)
        if pinned := options.beside(shown.lab).pinned:
            self._ghost.show(parts, shown, pinned)
        notes: list[str] = []
        if not snapshot:
            return notes
        now = snapshot.part_way(frame.sweep) if snapshot.run.is_straight else None
        if shown.lab.data.features > 2:
            notes.append("Two features of many. A point's side here need not be its true side.")
            if now:
                line = sliced(now, options.axes or (0, 1), shown.centre)
                named_line(parts, line, "after", "others at their means", 0.25)
        elif isinstance(snapshot.after, Several):
            notes += show_classes(parts, frame)
        elif now:
            notes += self._show_line(parts, frame, options, now)
        else:
            if not (self._regions and self._regions.suits(parts, snapshot)):
                self._regions = Regions(parts, snapshot)
            self._regions.show(snapshot, frame.sweep)
            notes += why_no_line(snapshot.after) if not snapshot.t else []

        def place(rows: Ints) -> Floats:
            return in_plane(shown.points[rows], options.axes or (0, 1))

        rows = np.arange(
            0, 0 if self._cloud else len(shown.points), len(shown.points) // (CROWD + 1) + 1
        )
        if 0 < len(rows) < len(shown.points):
            notes.append(f"{len(rows):,} of the {len(shown.points):,} points are shown.")
        mark_points(parts, frame, options, rows, place)
        return notes

    def _show_points(self, parts: SceneItems, frame: Frame, options: ViewOptions) -> None:
        shown, data = frame.shown, frame.shown.lab.data
        if shown.lab.test and shown.test_points is not None:
            some = slice(None, None, len(shown.test_points) // CROWD + 1)
            places = in_plane(shown.test_points[some], options.axes or (0, 1))
            size = 0.8 * marker_size(len(data) + len(places))
            show_markers(parts, "test", places, shown.lab.test.labels[some], size, is_hollow=True)
        self._cloud = None
        if len(data) > CROWD and shown.lab.settings.multiclass is not ClassRule.OFF:
            some = slice(None, None, len(data) // (CROWD + 1) + 1)
            show_markers(
                parts,
                "points",
                flat_points(shown, options)[some],
                data.labels[some],
                resting_size(frame),
            )
        elif len(data) > CROWD:
            self._cloud = Cloud(parts, flat_points(shown, options), data.labels)
        else:
            show_markers(
                parts, "points", flat_points(shown, options), data.labels, resting_size(frame)
            )
        if frame.results and not options.hides_future:
            show_witness(parts, frame.results.geometry)

    def _show_line(
        self, parts: SceneItems, frame: Frame, options: ViewOptions, now: Linear
    ) -> list[str]:
        snapshot, theme = frame.snapshot, parts.theme
        assert snapshot and frame.results and isinstance(snapshot.before, Linear)
        geometry, line = frame.results.geometry, line_in_plane(now)
        ends = show_hyperplane(parts, line)
        if self._cloud:
            self._cloud.show_mistakes(line)
        anchor, room = anchor_and_room(parts)
        wanted = options.overlays | options.lit_overlays
        if "trail" in wanted:
            show_trail(parts, snapshot)
        if "margin" in wanted:
            show_margin(parts, geometry, anchor)
        if "radius" in wanted:
            show_radius(parts, geometry)
        if geometry.target is not None:
            named_line(parts, geometry.target, "margin", "target f", 0.22)
        if geometry.aim:
            named_line(parts, geometry.aim[1], "margin", geometry.aim[0], 0.85)
        if snapshot.kept and not isinstance(snapshot.kept, Linear):
            show_vote(parts, snapshot)
        if isinstance(snapshot.kept, Linear):
            named_line(
                parts, line_in_plane(snapshot.kept), "kept", snapshot.run.settings.algorithm, 0.8
            )
        if snapshot.step and frame.sweep and options.asks is not Asked.WEIGHTS:
            pen = theme.pen("before", 1.2, 0.8, dashed=True)
            parts.line("line before", line_in_plane(snapshot.before), pen)
        if now.slope:
            show_right_angle(parts, line, anchor)
        scale = options.arrow_scale or geometry.arrow_scale(room)
        self.grips = Grips(now, anchor, scale)
        if options.asks is Asked.WEIGHTS:
            guess = anchor + scale * np.array(options.guess) if options.guess else None
            show_question(parts, frame, np.array([anchor, self.grips.tip]), guess)
        else:
            show_sum(parts, frame, now, anchor, scale)

        notes = []
        if geometry.witness and not options.hides_future:
            has_bias = bool(snapshot.run.space.x0 or snapshot.run.space.conventions.threshold)
            notes.append(
                "× is inside both hulls." if has_bias else "The hull of y·x holds the origin."
            )
        if frame.sweep == 1 or not snapshot.t:
            notes += why_no_line(now) or (["The line is out of view."] if not len(ends) else [])
        if snapshot.t or now.slope:
            size = "true size" if scale == 1 else f"× {short_text(scale)}"
            notes.append(
                f"Arrows: {size}, without the bias"
                + (", from the view's centre" if anchor.any() else "")
            )
        return notes
