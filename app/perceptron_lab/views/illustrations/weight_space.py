"""Weight space: the path of w into the cone of solutions."""

import math

import numpy as np
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QResizeEvent, QShowEvent

from perceptron_core.exact.arrays import Floats
from perceptron_core.exact.geometry import chord, snap
from perceptron_core.geometry.plane import box_around
from perceptron_core.geometry.weight_space import MOST_LINES, MOST_POINTS, WeightSpace
from perceptron_core.runs.run import Run
from perceptron_core.runs.snapshot import Snapshot

from ...graphics.items import Symbol
from ...graphics.plane import Plane
from ...graphics.room import around
from ...graphics.scene_items import SceneItems, Z
from ...graphics.scene_view import off_screen, position
from ...graphics.sketch import Sketch
from ...graphics.theme import Theme, class_role
from ...state.frame import Frame
from ...state.session import Session
from ...state.view_options import ViewOptions
from .base import Illustration, IllustrationView, theme_for

_SHADES = 12
_CAPTION_WIDTH = 960  # on one line, with room to break it


class WeightSpaceMap(Illustration):
    name = "Weight space"
    remedy = "Go through the origin", {"x0": 0, "kernel": "linear", "polynomial": 1, "threshold": 0}

    def __init__(self) -> None:
        self.plane: WeightPlane | None = None
        """On screen the plane is a widget of its own. Without one it is drawn here."""

    def obstacle(self, run: Run) -> tuple[str, bool]:
        if run.data.features != 2 or len(run.data) > MOST_POINTS:
            return f"Weight space needs two features, and at most {MOST_POINTS:,} points.", False
        if not run.space.is_binary:
            return "Weight space shows one w, for two classes.", False
        is_flat = run.is_straight and not (run.settings.x0 or run.space.conventions.threshold)
        return "" if is_flat else "Weight space is a plane only for lines through the origin.", True

    def draw_snapshot(
        self, sketch: Sketch, rect: QRectF, snapshot: Snapshot, frame: Frame, options: ViewOptions
    ) -> None:
        run = snapshot.run
        some = f" ({MOST_LINES} are drawn)" * (len(run.data) > MOST_LINES)
        cone = (
            "No w meets them all." if run.w_f is None else "The «margin|green cone» meets them all."
        )
        text = f"Each line is one point's constraint{some}. {cone} «bad|Stronger red» is more loss."
        text += " Click to set the start." * bool(self.plane and not run.settings.ruled_out("init"))
        sketch.footnote(rect, text)
        if not self.plane:
            plane = off_screen(WeightPlane, area := _above_caption(rect, options.theme))
            plane.show_frame(frame, theme_for(rect, options.theme))
            plane.draw_onto(sketch.painter, area)


def _above_caption(rect: QRectF, theme: Theme) -> QRectF:
    scale = theme_for(rect, theme).scale
    lines = math.ceil(_CAPTION_WIDTH * scale / max(1, rect.width() - 16))
    return rect.adjusted(0, 0, 0, -round((10 + 15 * lines) * scale))


class WeightSpaceView(IllustrationView):
    def __init__(self, session: Session) -> None:
        super().__init__(session, illustration := WeightSpaceMap())
        self.plane = illustration.plane = WeightPlane()
        self.plane.setParent(self)
        self.plane.viewport().setCursor(Qt.CursorShape.CrossCursor)
        self.plane.clicked.connect(self._set_start)
        for signal in (session.frame_changed, session.view_changed):
            signal.connect(self._refresh)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        results, rect, theme = self.session.results, QRectF(self.rect()), self.session.view.theme
        can_show = bool(
            self.isVisible() and results and not self.illustration.obstacle(results.run)[0]
        )
        self.plane.setGeometry(_above_caption(rect, theme).toRect())
        self.plane.setVisible(can_show)
        if can_show:
            self.plane.show_frame(self.session.frame, theme_for(rect, theme))

    def _set_start(self, w: Floats) -> None:
        if self.session.change_settings(init=(0, *w.tolist())):
            self.session.playback.seek(0)


class WeightPlane(Plane):
    clicked = Signal(object)

    def show_frame(self, frame: Frame, theme: Theme) -> None:
        snapshot = frame.snapshot
        now = snapshot and snapshot.part_way(frame.sweep)
        assert snapshot and frame.results and now
        geometry = frame.results.geometry
        steps, weights = geometry.path
        if (box := box_around(np.vstack([weights[:, 1:], -0.6 * weights[:, 1:]]))) != self.box:
            self.show_box(box)
        parts = self.begin(theme, ("w₁", "w₂"))
        with parts.still("landscape", geometry) as is_needed:
            if is_needed:
                _show_landscape(parts, snapshot.run)
        if snapshot.signed_point is not None:
            parts.line("constraint", snapshot.signed_point, theme.pen("step", 2))
        walked = np.vstack([weights[steps < snapshot.t], now.weights])[:, 1:]
        parts.curve("path", walked, theme.pen("after", 1.6 if len(walked) < 100 else 1), Z.LINE)
        parts.marks("steps", walked[:-1], Symbol(2.2, "after", "after", 1.2, opacity=0.22))
        if len(walked) > 1 and steps[len(walked) - 2] == snapshot.t - 1:
            parts.arrow("update", walked[-2], walked[-1], "step")
        at = parts.to_screen(walked[-1])
        parts.dot("w", at, 5, "after")
        parts.floating("t", f"t = {snapshot.t:,}", around(at, 9 * theme.scale))
        self.end()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit(snap(self.parts.to_plane(position(event)), self.click_step))


def _show_landscape(parts: SceneItems, run: Run) -> None:
    space, theme = WeightSpace(run), parts.theme
    shape = (int(parts.rect.height()) // 2 + 1, int(parts.rect.width()) // 2 + 1)
    loss = space.loss(parts.to_plane(np.indices(shape)[::-1].reshape(2, -1).T * 2.0 + 1))
    levels = np.ceil(loss / (loss.max() or 1) * _SHADES).astype(int).reshape(shape)
    shades = theme.pixels(*(("bad", 0.36 * level / _SHADES) for level in range(_SHADES + 1)))
    parts.image("loss", shades[levels], parts.to_plane(2.0 * np.array([[0, 0], shape[::-1]])))
    parts.area("cone", space.cone(parts.corners), "margin", 0.35, Z.POINTS)
    for label in (1, -1):
        rows = space.shown[run.data.labels[space.shown] == label]
        ends = [end for line in space.lines[rows] for end in chord(parts.corners, line)]
        pen = theme.pen(class_role(label), 1.1, 0.8)
        parts.curve(f"constraints {label:+}", np.array(ends), pen, connect="pairs")
