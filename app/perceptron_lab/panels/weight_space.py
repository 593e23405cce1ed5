"""Weight space: the path of w into the cone of solutions."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter

from perceptron_core.geometry import snap
from perceptron_core.run import Run
from perceptron_core.showing.moment import Moment
from perceptron_core.showing.scenery import Scenery, box_around
from perceptron_core.showing.weight_space import MOST_POINTS, WeightSpace

from ..canvas.viewport import Viewport, draw_grid
from ..drawing import Layer, Sketch, image_of
from ..state.session import Session
from ..theme import class_role
from ..widgets import RunPicture

_CAPTION = 70
_SHADES = 12


class WeightSpacePanel(RunPicture):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Weight space", "Go through the origin", x0=0, kernel="linear")
        self.setCursor(Qt.CursorShape.CrossCursor)
        self._layer = Layer()

    def obstacle(self, run: Run) -> tuple[str, bool]:
        if run.data.features != 2 or len(run.data) > MOST_POINTS:
            return f"Weight space needs two features, and at most {MOST_POINTS:,} points.", False
        is_flat = run.linear and not run.settings.x0
        return (
            "Weight space is a plane only with x₀ = 0 and no kernel." if not is_flat else ""
        ), True

    def _viewport(self, scenery: Scenery) -> Viewport:
        path = scenery.path[1][:, 1:]
        box = box_around(np.vstack([path, -0.6 * path]))
        return Viewport(box, (0, 0, self.width(), self.height() - _CAPTION))

    def draw_moment(self, sketch: Sketch, rect: QRectF, moment: Moment) -> None:
        frame, theme = self.session.frame, sketch.theme
        now = moment.part_way(frame.sweep)
        assert frame.results and now
        scenery = frame.results.scenery
        view = self._viewport(scenery)
        self._layer.paint(
            sketch, rect, scenery, lambda s: _draw_landscape(s, rect, view, moment.run)
        )
        with sketch.clipped(view.rect):
            if moment.signed_point is not None:
                sketch.line(view.chord(moment.signed_point), theme.pen("step", 2))
            steps, weights = scenery.path
            walked = view.to_screen(np.vstack([weights[steps < moment.t], now.weights])[:, 1:])
            sketch.line(walked, theme.pen("after", 1.6 if len(walked) < 100 else 1))
            sketch.rings(walked[:-1], 2.2, theme.pen("after", 1.2), "after")
            if len(walked) > 1 and steps[len(walked) - 2] == moment.t - 1:
                sketch.arrow(walked[-2], walked[-1], "step")
            sketch.circle(walked[-1], 5, theme.pen("paper"), "after")
            sketch.label(
                walked[-1] + [26, -14], f"t = {moment.t:,}", 13, inside=view.rect, backed=True
            )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        results = self.session.results
        if not results or self.obstacle(results.run)[0]:
            return
        view = self._viewport(results.scenery)
        if view.rect.contains(event.position()):
            clicked = view.to_plane(np.array([event.position().x(), event.position().y()]))
            if self.session.change_settings(init=(0, *snap(clicked, view.click_step).tolist())):
                self.session.playback.seek(0)


def _draw_landscape(sketch: Sketch, rect: QRectF, view: Viewport, run: Run) -> None:
    space, theme = WeightSpace(run), sketch.theme
    with sketch.clipped(view.rect):
        draw_grid(sketch, view, ("w₁", "w₂"))
        shape = (int(view.rect.height()) // 2, int(view.rect.width()) // 2)
        pixels = np.indices(shape)[::-1].reshape(2, -1).T * 2.0 + 1
        loss = space.loss(view.to_plane(pixels))
        levels = np.ceil(loss / (loss.max() or 1) * _SHADES).astype(int).reshape(shape)
        shades = [
            sketch.premultiplied("bad", 0.36 * level / _SHADES) for level in range(_SHADES + 1)
        ]
        sketch.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        sketch.painter.drawImage(view.rect, image_of(np.array(shades, np.uint32)[levels]))
        sketch.area(view.to_screen(space.cone(view.corners)), "margin", 0.35)
        for index in space.shown.tolist():
            pen = theme.pen(class_role(run.data.labels[index]), 1.1, 0.8)
            sketch.line(view.chord(space.lines[index]), pen)
    some = f" ({len(space.shown)} of them are drawn)" if len(space.shown) < len(run.data) else ""
    cone = (
        "The «margin|green cone» meets them all." if run.w_f is not None else "No w meets them all."
    )
    text = f"Each line is one point's constraint{some}. {cone} «bad|Stronger red» is more loss."
    text += " Click to set the start." if not run.settings.form.is_dual else ""
    sketch.label(
        (rect.left(), view.rect.bottom() + 6), text, 12, (0, 0), rect.adjusted(8, 0, -8, 0)
    )
