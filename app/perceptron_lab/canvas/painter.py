"""Draws one frame of the canvas, on the screen or into a figure."""

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_core.arrays import Floats, Ints
from perceptron_core.decimals import short_text
from perceptron_core.hypothesis import Hypothesis, Linear
from perceptron_core.showing.moment import blend
from perceptron_core.showing.scenery import Box, box_around, in_plane, sliced

from ..drawing import Layer, Sketch, within
from ..state.frame import Frame, Stage
from ..state.look import Look
from ..theme import class_role
from . import arrows, overlays
from .cloud import CROWD, Cloud
from .legend import draw_legend
from .marks import mark_points, marker_size, resting_size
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


class CanvasPainter:
    def __init__(self) -> None:
        self._backdrop = Layer()
        self._cloud: Cloud | None = None
        self._regions: Regions | None = None

    def paint(self, sketch: Sketch, view: Viewport, frame: Frame, look: Look) -> None:
        with sketch.clipped(view.rect):
            if is_projected(frame.stage, look):
                notes = self._paint_projection(sketch, view, frame, look)
            else:
                notes = self._paint_plane(sketch, view, frame, look)
            if len(frame.stage.points):
                draw_legend(sketch, view.rect, frame)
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
        notes = [f"The points are {done}."] if (done := stage.transform.describe()) else []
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
            notes += _why_no_line(moment.after) if not moment.t else []

        def place(rows: Ints) -> Floats:
            return view.to_screen(in_plane(stage.points[rows], look.axes or (0, 1)))

        is_crowd = len(stage.points) > CROWD
        if is_crowd and now and self._cloud and stage.lab.data.features <= 2:
            self._cloud.paint_mistakes(sketch, sliced(now, (0, 1), stage.points[0]))
        rows = np.empty(0, int) if is_crowd else np.arange(len(stage.points))
        mark_points(sketch, view, frame, look, rows, place)
        return notes

    def _draw_backdrop(self, sketch: Sketch, view: Viewport, frame: Frame, look: Look) -> None:
        stage, data = frame.stage, frame.stage.lab.data
        first, second = look.axes or (0, 1)
        draw_grid(sketch, view, (data.name(first), data.name(second) if data.features > 1 else ""))
        if stage.lab.test and stage.test_points is not None:
            shown = slice(None, None, len(stage.test_points) // CROWD + 1)
            places = view.to_screen(in_plane(stage.test_points[shown], (first, second)))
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
            notes += _why_no_line(now) or (["The line is out of view."] if not len(ends) else [])
        if moment.t or now.slope:
            size = "true size" if scale == 1 else f"× {short_text(scale)}"
            notes.append(
                f"Arrows: (w₁, w₂), {size}" + (", from the view's centre" if anchor.any() else "")
            )
        return notes

    def _paint_projection(
        self, sketch: Sketch, view: Viewport, frame: Frame, look: Look
    ) -> list[str]:
        names = ("widest direction across the final w", "distance from the hyperplane")
        self._backdrop.paint(sketch, view.rect, view, lambda s: draw_grid(s, view, names))
        moment, data = frame.moment, frame.stage.lab.data
        if not (moment and frame.results):
            return []
        projection = frame.results.scenery.projection
        now = moment.part_way(frame.sweep)
        rim = view.rect.adjusted(10, 10, -10, -10)

        def on_screen(points: Floats) -> Floats:
            if now:
                places = projection.places(points, now)
            else:
                ends = (projection.places(points, each) for each in (moment.before, moment.after))
                places = blend(next(ends), next(ends), frame.sweep)
            pixels = view.to_screen(places)
            # A far point waits at the edge on its own side, for as long as the line is in view.
            level = view.to_screen(np.zeros(2))[1]
            pixels[:, 1] = pixels[:, 1].clip(
                min(rim.top(), level - 5), max(rim.bottom(), level + 5)
            )
            return pixels

        line = np.array([0.0, 0.0, 1.0])
        no_line = _why_no_line(now or moment.after)
        if not no_line:
            for label in (1, -1):
                sketch.area(view.side(label * line), class_role(label), TINT)
            sketch.line(view.chord(line), sketch.theme.pen("after", 2.4))
        test, test_points = frame.stage.lab.test, frame.stage.test_points
        if test and test_points is not None:
            shown = slice(None, None, len(test) // (2 * len(projection.rows)) + 1)
            places = on_screen(test_points[shown]).clip(-1e4, 1e4)
            sketch.markers(places, test.labels[shown], 3, hollow=True)
        places = on_screen(projection.sample).clip(-1e4, 1e4)
        sketch.markers(places, data.labels[projection.rows], resting_size(frame))
        mark_points(
            sketch,
            view,
            frame,
            look,
            projection.rows,
            lambda rows: on_screen(frame.stage.points[rows]),
        )
        some = f" {len(projection.rows):,} of the {len(data):,} points are shown."
        note = f"A projection of {data.features:,} features: each point is on its true side."
        done = frame.stage.transform.describe()
        scaled = [f"The points are {done}."] if done else []
        return [*scaled, *no_line, note + some * (len(projection.rows) < len(data))]


def _why_no_line(hypothesis: Hypothesis) -> list[str]:
    if hypothesis.slope:
        return []
    if not hypothesis.bias:
        return ["No line: w = 0, so every score is 0."]
    return [f"No line: only the bias is not 0, so every score is {short_text(hypothesis.bias)}."]
