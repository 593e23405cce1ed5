"""w, and each update beat by beat: x, its angle to w, the flip by y, and the sum."""

import math

import numpy as np

from perceptron_core.base.language import _
from perceptron_core.base.phrases import with_commas
from perceptron_core.exact.arrays import Floats
from perceptron_core.exact.geometry import foot, turned, with_length
from perceptron_core.exact.writing import short_text
from perceptron_core.explain.beats import Beat, angle_of_point, degrees_text, dot_product
from perceptron_core.explain.derivation import Quantity
from perceptron_core.explain.narration import name_of_w
from perceptron_core.geometry.plane import in_plane
from perceptron_core.learning.spaces.hypothesis import Linear

from ...graphics.room import around, beside
from ...graphics.scene_items import SceneItems, Z
from ...graphics.theme import class_role
from ...state.frame import Frame

_SHORTEST_NAMED = 20
_ORIGIN = np.zeros(2)


def anchor_and_room(parts: SceneItems) -> tuple[Floats, Floats]:
    """Where the arrows start (the origin, if it is in view), and their room on each side."""
    inner = parts.rect.adjusted(20, 20, -20, -20)
    anchor = np.zeros(2) if inner.contains(*parts.to_screen(np.zeros(2))) else parts.centre
    side = min(parts.rect.width(), parts.rect.height()) / parts.zoom[0]
    to_edges = np.append(anchor - parts.corners[0], parts.corners[2] - anchor)
    return anchor, (to_edges - 0.07 * side).clip(0.15 * side, 0.6 * side)


def scale_note(scale: float, anchor: Floats, has_bias: bool) -> str:
    """Say how the arrows are drawn."""
    size = _("true size") if scale == 1 else f"× {short_text(scale)}"
    remarks = [_("Arrows: {size}").format(size=size)]
    if has_bias:
        remarks.append(_("without the bias"))
    if anchor.any():
        remarks.append(_("from the view's centre"))
    return with_commas(remarks)


def show_right_angle(parts: SceneItems, line: Floats, anchor: Floats) -> None:
    """Joins the arrow to the line, and marks the right angle at which they meet."""
    meeting = foot(line, anchor)
    theme = parts.theme
    if not parts.rect.contains(*parts.to_screen(meeting)):
        return
    normal = with_length(line[1:], 9 * theme.scale / parts.zoom[0])
    along = normal[::-1] * [-1, 1]
    corner = meeting + np.array([along, along + normal, normal])
    parts.stroke("right angle", corner, theme.pen("after", 1, 0.7))
    parts.stroke(
        "join", np.array([anchor, meeting + normal]), theme.pen("after", 1, 0.5, dashed=True)
    )


def name_arrow(
    parts: SceneItems, key: str, name: str, tail: Floats, tip: Floats, away_from: Floats
) -> None:
    start, end, other = parts.to_screen(np.array([tail, tip, away_from])).clip(-1e5, 1e5)
    if math.hypot(*(end - start)) >= _SHORTEST_NAMED * parts.theme.scale:
        parts.floating(f"name {key}", name, beside(start, end, 3 * parts.theme.scale, other), 15)


def show_point(parts: SceneItems, frame: Frame, away_from: Floats) -> None:
    """x, as an arrow from the origin that stops at its marker."""
    step = frame.snapshot and frame.snapshot.step
    if not step or step.point is None:
        return
    x = in_plane(step.point)
    role = class_role(step.label or 0)
    length = max(0, math.hypot(*x) - 7 * parts.theme.scale / parts.zoom[0])
    tip = with_length(x, length * frame.progress(Beat.POINT))
    is_told = frame.beat in (Beat.POINT, Beat.ANGLE)
    parts.arrow("arrow x", _ORIGIN, tip, role, 2.6 if is_told else 1.2)
    if frame.progress(Beat.POINT) > 0.5:
        name_arrow(parts, "x", f"«{role}|x»", _ORIGIN, tip, away_from)


def show_addend(
    parts: SceneItems, frame: Frame, key: str, name: str, ends: Floats, away_from: Floats
) -> None:
    """What the update adds, on its way from x to its place between these two ends."""
    step = frame.snapshot and frame.snapshot.step
    added = ends[1] - ends[0]
    slide = frame.progress(Beat.SLIDE)
    if Beat.FLIP in frame.beats and step and step.point is not None:
        tail = slide * ends[0]
        shown = frame.progress(Beat.FLIP)
        tip = tail + (turned(in_plane(step.point), added, shown) if shown < 1 else added)
    else:
        tail = ends[0]
        tip = tail + slide * added
        shown = slide
    if shown:
        parts.arrow(f"arrow {key}", tail, tip, "step", 2.2, lift=0.6)
    if shown > 0.5:
        name_arrow(parts, key, f"«step|{name}»", tail, tip, away_from)


def _show_angle(parts: SceneItems, frame: Frame, w: Floats) -> None:
    step = frame.snapshot and frame.snapshot.step
    assert step
    angle = angle_of_point(step)
    share = frame.progress(Beat.ANGLE)
    if angle is None or step.point is None or not (share and w.any() and step.point.any()):
        return
    radius = 34 * parts.theme.scale / parts.zoom[0]
    first, second = with_length(w, radius), with_length(in_plane(step.point), radius)
    arc = np.array([turned(first, second, each) for each in np.linspace(0, share, 25).tolist()])
    parts.area("wedge", np.vstack([_ORIGIN, arc]), "step", 0.18, Z.OVERLAY)
    parts.curve("angle", arc, parts.theme.pen("step", 1.6))
    if share == 1 and not step.space.x0:  # or else the true angle is not the one on screen
        origin, middle = parts.to_screen(np.array([_ORIGIN, arc[12]]))
        parts.floating(
            "angle label",
            f"«step|{degrees_text(angle, dot_product(step))}»",
            around(middle, 6, middle - origin, 4),
            14,
        )


def show_question(parts: SceneItems, frame: Frame, tips: Floats, guess: Floats | None) -> None:
    """In place of the last update: w, from `tips[0]` to `tips[1]`, the next x, and the guess."""
    upcoming = frame.snapshot and frame.snapshot.upcoming
    anchor, tip = tips
    arrows = [("after", "w_{t}", anchor, tip, 3.0)]
    if upcoming and upcoming.point is not None:
        arrows.append(
            (class_role(upcoming.label or 0), "x", _ORIGIN, in_plane(upcoming.point), 1.4)
        )
    if guess is not None:
        arrows.append(("kept", _("your w"), anchor, guess, 3.0))
    for role, name, tail, head, width in arrows:
        parts.arrow(f"asked {name}", tail, head, role, width, lift=width / 10)
        name_arrow(parts, f"asked {name}", f"«{role}|{name}»", tail, head, tip)


def show_sum(parts: SceneItems, frame: Frame, now: Linear, anchor: Floats, scale: float) -> None:
    snapshot = frame.snapshot
    assert snapshot and isinstance(snapshot.before, Linear) and isinstance(snapshot.after, Linear)
    before, tip, after = (
        anchor + scale * in_plane(line.weights[1:])
        for line in (snapshot.before, now, snapshot.after)
    )
    middle = (anchor + before + after) / 3
    parts.arrow("arrow after", anchor, tip, "after", 3.0, lift=0.3)
    lit_ends = {
        Quantity.NEW_W: (anchor, tip),
        Quantity.OLD_W: (anchor, before),
        Quantity.STEP: (before, after),
    }
    if isinstance(frame.lit, Quantity) and frame.lit in lit_ends:
        parts.glow(*lit_ends[frame.lit], frame.lit.value)
    if frame.sweep > 0.6:
        name_arrow(parts, "after", f"«after|{name_of_w(snapshot.run)}»", anchor, tip, middle)
    if snapshot.step:
        parts.arrow("arrow before", anchor, before, "before", 2.0)
        name_arrow(parts, "before", "«before|w_{t−1}»", anchor, before, middle)
        show_addend(parts, frame, "step", snapshot.run.step_name, np.array([before, after]), middle)
        show_point(parts, frame, middle)
        if frame.beat is Beat.ANGLE and not anchor.any():
            _show_angle(parts, frame, before)
