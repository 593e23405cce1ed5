"""Weight space: the path of w into the cone of solutions."""

import numpy as np
from PySide6.QtGui import QMouseEvent

from perceptron_core.base.language import N_, _
from perceptron_core.base.phrases import joined
from perceptron_core.exact.geometry import chord, snap
from perceptron_core.geometry.plane import box_around
from perceptron_core.geometry.weight_space import MOST_LINES, MOST_POINTS, WeightSpace
from perceptron_core.runs.run import Run
from perceptron_core.runs.snapshot import Snapshot

from ..graphics.items import Symbol
from ..graphics.plane import Plane
from ..graphics.room import around
from ..graphics.scene_items import SceneItems, Z
from ..graphics.scene_view import position
from ..graphics.theme import class_role
from ..state.frame import Frame
from .view import LOWEST_PLOT, Obstacle, Sample, View

_SHADES = 12
_CELL = 2  # side of one shaded cell, in pixels
_THROUGH_THE_ORIGIN = {"x0": 0, "kernel": "linear", "polynomial": 1, "threshold": 0}


class WeightSpaceMap(View):
    """A view of the (w₁, w₂) plane, with the constraints, the loss and the path of w."""

    title = N_("Weight space")
    about = N_(
        "The plane of all possible w. Each point rules out half of it, and w moves into the part "
        "that is left."
    )
    sample = Sample("wide-margin", {"x0": 0}, step=2)

    def __init__(self) -> None:
        super().__init__()
        self.plane = Plane()
        self.add_layer(self.plane)

    @classmethod
    def obstacle(cls, run: Run) -> Obstacle | None:
        if run.data.features != 2 or len(run.data) > MOST_POINTS:
            sentence = _("Weight space needs two features, and at most {most:,} points.")
            return Obstacle(sentence.format(most=MOST_POINTS))
        if not run.space.is_binary:
            return Obstacle(_("Weight space can be shown only for two classes."))
        if run.settings.x0 or run.space.conventions.threshold or not run.is_straight:
            reason = _(
                "Weight space can be drawn only if the boundary is a line through the origin."
            )
            return Obstacle(reason, _("Put the boundary through the origin"), _THROUGH_THE_ORIGIN)
        return None

    def draw_snapshot(self, snapshot: Snapshot, frame: Frame) -> None:
        now = snapshot.part_way(frame.sweep)
        assert frame.results and now
        theme = self.theme
        geometry = frame.results.geometry
        steps, weights = geometry.path
        area = self.caption(_caption(snapshot.run, self._sets_start(frame)))
        if area.height() < LOWEST_PLOT * theme.scale:
            self.say_it_is_too_small()
            return
        self.plane.place(area, box_around(np.vstack([weights[:, 1:], -0.6 * weights[:, 1:]])))
        parts = self.use(self.plane)
        self.plane.show_axes(("w₁", "w₂"))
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
        parts.floating("t", f"t = {(frame.standing or snapshot).t:,}", around(at, 9 * theme.scale))

    # In the window.

    def _sets_start(self, frame: Frame) -> bool:
        return self.is_in_window and frame.shown.steers and not frame.lab.settings.ruled_out("init")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        session = self.session
        parts = self.plane.parts
        is_on_plane = session.results and not self.present_obstacle
        if not (is_on_plane and parts.rect.contains(event.position())):
            return
        if not session.shown.steers:
            session.noted.emit(_("To set the initial weights here, choose Steer (S) first."))
        elif self._sets_start(session.frame):
            w = snap(parts.to_plane(position(event)), self.plane.click_step)
            self.model.editor.drag_start(np.append(0, w))
            self.model.editor.finish()


def _caption(run: Run, sets_start: bool) -> str:
    sentences = [_("Each line is one point's constraint.")]
    if len(run.data) > MOST_LINES:
        sentences.append(_("Only {count} lines are drawn.").format(count=MOST_LINES))
    if run.w_f is None:
        sentences.append(_("No w satisfies them all."))
    else:
        sentences.append(_("Any w in the «margin|green cone» satisfies them all."))
    sentences.append(_("«bad|Stronger red» means higher loss."))
    if sets_start:
        sentences.append(_("Click to set the initial w."))
    return joined(*sentences)


def _show_landscape(parts: SceneItems, run: Run) -> None:
    space = WeightSpace(run)
    theme = parts.theme
    shape = (int(parts.rect.height()) // _CELL + 1, int(parts.rect.width()) // _CELL + 1)
    middles = (np.indices(shape)[::-1].reshape(2, -1).T + 0.5) * _CELL
    loss = space.loss(parts.to_plane(middles)).reshape(shape)
    terraced = np.ceil(loss / (loss.max() or 1) * _SHADES) / _SHADES
    corners = parts.to_plane(float(_CELL) * np.array([[0, 0], shape[::-1]]))
    parts.image("loss", theme.shades(terraced, "bad", "bad", 0.36), corners)
    parts.area("cone", space.cone(parts.corners), "margin", 0.35, Z.POINTS)
    for label in (1, -1):
        rows = space.shown[run.data.labels[space.shown] == label]
        ends = [end for line in space.lines[rows] for end in chord(parts.corners, line)]
        pen = theme.pen(class_role(label), 1.1, 0.8)
        parts.curve(f"constraints {label:+}", np.array(ends), pen, connect="pairs")
