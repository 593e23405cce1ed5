"""Draws one frame of the canvas, on the screen or into a figure."""

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_core.arrays import Floats, Ints
from perceptron_core.decimals import short_text
from perceptron_core.hypothesis import Linear
from perceptron_core.showing.narration import why_no_line
from perceptron_core.showing.scenery import Box, box_around, in_plane, sliced

from ..drawing import Layer, Sketch, within
from ..state.frame import Frame, Stage
from ..state.look import Look
from ..theme import class_role
from . import arrows, overlays
from .cloud import CROWD, Cloud
from .legend import draw_legend
from .marks import mark_points, marker_size, resting_size
from .projection import AXIS_NAMES, paint_projection
from .regions import TINT, Regions
from .viewport import HOME, Viewport, draw_grid


def is_projected(stage: Stage, look: Look) -> bool:
    return stage.lab.data.features > 2 and look.axes is None


def flat_points(stage: Stage, look: Look) -> Floats:
    return in_plane(stage.points, look.axes or (0, 1))


def fitted_box(frame: Frame, look: Look) -> Box:
    if is_projected(frame.stage, look):
        return frame.results.scenery.projection.box if frame.results else HOME
    return box_around(flat_points(frame.stage, look)) if len(frame.stage.points) else HOME


def viewport(stage: Stage, look: Look, box: Box, rect: QRectF) -> Viewport:
    pixels = (rect.x(), rect.y(), rect.width(), rect.height())
    return Viewport(box, pixels, same_scale=not is_projected(stage, look))


def _axis_names(stage: Stage, look: Look) -> tuple[str, str]:
    if is_projected(stage, look):
        return AXIS_NAMES
    data, (first, second) = stage.lab.data, look.axes or (0, 1)
    return data.name(first), data.name(second) if data.features > 1 else ""


class CanvasPainter:
    def __init__(self) -> None:
        self._backdrop = Layer()
        self._cloud: Cloud | None = None
        self._regions: Regions | None = None

    def paint(self, sketch: Sketch, view: Viewport, frame: Frame, look: Look) -> None:
        with sketch.clipped(view.rect):
            if is_projected(frame.stage, look):
                self._backdrop.paint(
                    sketch, view.rect, view, lambda s: draw_grid(s, view, AXIS_NAMES)
                )
                notes = paint_projection(sketch, view, frame, look)
            else:
                notes = self._paint_plane(sketch, view, frame, look)
            if done := frame.stage.transform.describe():
                notes.insert(0, f"The points are {done}.")
            if len(frame.stage.points):
                draw_legend(sketch, view.rect, frame, _axis_names(frame.stage, look)[1])
            if notes:
                corner = (view.rect.right(), view.rect.bottom() - 26 * sketch.scale)
                inside = view.rect.adjusted(36 * sketch.scale, 0, 0, 0)
                text = "\n".join(f"«quiet|{note}»" for note in notes)
                sketch.label(corner, text, 11.5, (1, 1), inside, boxed=True)

    def _paint_plane(self, sketch: Sketch, view: Viewport, frame: Frame, look: Look) -> list[str]:
        stage, moment = frame.stage, frame.moment
        key = (stage, view, look.axes, frame.results and frame.results.scenery)
        self._backdrop.paint(
            sketch, view.rect, key, lambda s: self._draw_backdrop(s, view, frame, look)
        )
        notes: list[str] = []
        if not moment:
            return notes
        now = moment.part_way(frame.sweep)
        if stage.lab.data.features > 2:
            notes.append("Two features of many. A point's side here need not be its true side.")
            if now:
                line = sliced(now, look.axes or (0, 1), stage.centre)
                overlays.named_line(sketch, view, line, "after", "others at their means", 0.25)
        elif now:
            notes += self._paint_line(sketch, view, frame, look, now)
        else:
            if not (
                self._regions and self._regions.view == view and self._regions.run is moment.run
            ):
                self._regions = Regions(view, moment)
            self._regions.paint(sketch, moment, frame.sweep)
            notes += why_no_line(moment.after) if not moment.t else []

        def place(rows: Ints) -> Floats:
            return view.to_screen(in_plane(stage.points[rows], look.axes or (0, 1)))

        rows = np.empty(0, int) if self._cloud else np.arange(len(stage.points))
        mark_points(sketch, view, frame, look, rows, place)
        return notes

    def _draw_backdrop(self, sketch: Sketch, view: Viewport, frame: Frame, look: Look) -> None:
        stage, data = frame.stage, frame.stage.lab.data
        draw_grid(sketch, view, _axis_names(stage, look))
        if stage.lab.test and stage.test_points is not None:
            shown = slice(None, None, len(stage.test_points) // CROWD + 1)
            places = view.to_screen(in_plane(stage.test_points[shown], look.axes or (0, 1)))
            visible = within(view.rect, places)
            size = 0.8 * marker_size(len(data) + len(places))
            sketch.markers(
                places[visible], stage.lab.test.labels[shown][visible], size, hollow=True
            )
        if len(data) > CROWD:
            self._cloud = Cloud(view, flat_points(stage, look), data.labels)
            self._cloud.paint(sketch, 0.75 if len(data) < 100_000 else 0.45)
        else:
            self._cloud = None
            places = view.to_screen(flat_points(stage, look))
            visible = within(view.rect, places)
            sketch.markers(places[visible], data.labels[visible], resting_size(frame))
        if frame.results:
            overlays.draw_witness(sketch, view, frame.results.scenery)

    def _paint_line(
        self, sketch: Sketch, view: Viewport, frame: Frame, look: Look, now: Linear
    ) -> list[str]:
        moment, theme = frame.moment, sketch.theme
        assert moment and frame.results and isinstance(moment.before, Linear)
        scenery, centre = frame.results.scenery, frame.stage.points[0]
        line = sliced(now, (0, 1), centre)
        if line.any():
            for label in (1, -1):
                sketch.area(view.side(label * line), class_role(label), TINT)
        if self._cloud:
            self._cloud.paint_mistakes(sketch, line)
        anchor, room = arrows.anchor_and_room(view)
        shown = look.overlays | look.lit_overlays
        if "trail" in shown:
            overlays.draw_trail(sketch, view, moment)
        if "margin" in shown:
            overlays.draw_margin(sketch, view, scenery, anchor)
        if "radius" in shown:
            overlays.draw_radius(sketch, view, scenery)
        if scenery.target is not None:
            overlays.named_line(sketch, view, scenery.target, "margin", "target f", 0.22)
        if isinstance(moment.companion, Linear):
            kept = sliced(moment.companion, (0, 1), centre)
            overlays.named_line(sketch, view, kept, "companion", moment.run.settings.algorithm, 0.8)
        if moment.t:
            past = view.chord(sliced(moment.before, (0, 1), centre))
            sketch.line(past, theme.pen("before", 1.2, 0.8, dashed=True))
        ends = view.chord(line)
        sketch.line(ends, theme.pen("after", 2.4))
        if now.slope:
            arrows.draw_right_angle(sketch, view, line, anchor)
        scale = scenery.arrow_scale(room)
        arrows.draw_sum(sketch, view, frame, now, anchor, scale)

        notes = []
        if scenery.witness:
            has_bias = bool(moment.run.settings.x0)
            notes.append(
                "× is inside both hulls." if has_bias else "The hull of y·x holds the origin."
            )
        if frame.sweep == 1 or not moment.t:
            notes += why_no_line(now) or (["The line is out of view."] if not len(ends) else [])
        if moment.t or now.slope:
            size = "true size" if scale == 1 else f"× {short_text(scale)}"
            notes.append(
                f"Arrows: {size}, without the bias"
                + (", from the view's centre" if anchor.any() else "")
            )
        return notes
