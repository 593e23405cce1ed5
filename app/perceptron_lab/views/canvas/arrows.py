"""Drawing of w, and of the arrows and angles of an update."""

import math

import numpy as np

from perceptron_core.base.language import _
from perceptron_core.exact.arrays import Floats
from perceptron_core.exact.geometry import foot, turned, with_length
from perceptron_core.exact.writing import short_text
from perceptron_core.explain.beats import Beat, angle_of_point, degrees_text, exact_score
from perceptron_core.explain.derivation import Quantity
from perceptron_core.explain.narration import addend_name, name_of_w
from perceptron_core.geometry.plane import blend, in_plane, line_in_plane
from perceptron_core.learning.spaces.hypothesis import Linear
from perceptron_core.runs.moment import Detail
from perceptron_core.runs.run import Run

from ...graphics.room import around, beside
from ...graphics.scene_items import SceneItems, Z
from ...graphics.theme import class_role
from ...state.frame import Frame

_SHORTEST_NAMED = 20
_NAME_TYPE = 16
_EDGE_ROOM = 0.03  # of the view's size
_ARC_RADIUS = 30
_ORIGIN = np.zeros(2)


def anchor_and_room(parts: SceneItems) -> tuple[Floats, Floats]:
    """Return where the arrows start (the origin, if in view), and the space on each side."""
    inner = parts.rect.adjusted(20, 20, -20, -20)
    anchor = np.zeros(2) if inner.contains(*parts.to_screen(np.zeros(2))) else parts.centre
    side = min(parts.rect.width(), parts.rect.height()) / parts.zoom[0]
    to_edges = np.append(anchor - parts.corners[0], parts.corners[2] - anchor)
    return anchor, np.maximum(to_edges - _EDGE_ROOM * side, _EDGE_ROOM * side)


def arrow_notes(scale: float, anchor: Floats, run: Run, frame: Frame) -> list[str]:
    """Return notes on how the arrows differ from the true vectors, if they do."""
    notes = []
    if scale < 1:
        sentence = _("w and its update are drawn at 1/{factor} of their size.")
        notes.append(sentence.format(factor=short_text(1 / scale)))
    elif scale > 1:
        sentence = _("w and its update are drawn {factor} times their size.")
        notes.append(sentence.format(factor=short_text(scale)))
    if anchor.any():
        notes.append(_("w starts at the centre of the view."))
    if run.space.x0 and frame.hides(Detail.HEADLINE):  # the headline shows R and ρ
        notes.append(_("The arrow leaves out the bias w₀, which shifts the boundary."))
    elif run.space.x0:
        notes.append(
            _("The bias w₀ shifts the boundary. R, ρ and ‖w‖ include it, but the arrows do not.")
        )
    elif run.is_true_in_plane and not anchor.any():
        notes.append(_("The score is positive when the angle between w and x is below 90°."))
    return notes


def show_right_angle(parts: SceneItems, line: Floats, anchor: Floats) -> None:
    """Join the arrow to the boundary, and mark the right angle at which they meet."""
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
        parts.floating(
            f"name {key}", name, beside(start, end, 3 * parts.theme.scale, other), _NAME_TYPE
        )


def show_point(parts: SceneItems, frame: Frame, away_from: Floats) -> None:
    """Draw x as an arrow from the origin to the point's marker."""
    step = frame.update
    if not step or step.point is None:
        return
    x = in_plane(step.point)
    role = class_role(step.label or 0)
    length = max(0, math.hypot(*x) - 6 * parts.theme.scale / parts.zoom[0])
    tip = with_length(x, length * frame.progress(Beat.POINT))
    parts.arrow("arrow x", _ORIGIN, tip, role, 1.6, at_rest=np.array([_ORIGIN, x]))
    if frame.progress(Beat.POINT) == 1:
        name_arrow(parts, "x", f"«{role}|x»", _ORIGIN, tip, away_from)


def show_addend(
    parts: SceneItems, frame: Frame, key: str, name: str, ends: Floats, away_from: Floats
) -> None:
    """Draw the vector that the update adds, while it slides from x to the tip of w."""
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
    parts.arrow(f"arrow {key}", tail, tip if shown else tail, "step", 2.4, lift=0.6, at_rest=ends)
    if shown == 1 and slide in (0, 1):
        name_arrow(parts, key, f"«step|{name}»", tail, tip, away_from)


def show_angle(
    parts: SceneItems,
    name: str,
    sides: Floats,
    role: str,
    text: str,
    radius: float,
    share: float = 1,
) -> None:
    """Draw the angle at the origin between two vectors. Its radius is in pixels."""
    first, second = (
        with_length(side, radius * parts.theme.scale / parts.zoom[0]) for side in sides
    )
    arc = np.array([turned(first, second, each) for each in np.linspace(0, share, 17).tolist()])
    parts.area(f"{name} wedge", np.vstack([_ORIGIN, arc]), role, 0.14, Z.OVERLAY)
    parts.stroke(name, arc, parts.theme.pen(role, 1.4), Z.OVERLAY)
    if share == 1:
        origin, middle = parts.to_screen(np.array([_ORIGIN, arc[len(arc) // 2]]))
        spots = around(middle, 5, middle - origin, 5)
        parts.floating(f"{name} label", f"«{role}|{text}»", spots, 13)


def _show_why_it_is_a_mistake(parts: SceneItems, frame: Frame, anchor: Floats) -> None:
    """Show why the point is misclassified.

    Without a bias, its angle to w decides. With a bias, only its side of the boundary does.
    """
    snapshot, step = frame.snapshot, frame.update
    share = frame.progress(Beat.CHECK)
    if not (snapshot and step and share and step.point is not None):
        return
    assert isinstance(snapshot.before, Linear)
    x = in_plane(step.point)
    angle = angle_of_point(snapshot)
    if angle is not None and not anchor.any():
        sides = np.array([in_plane(snapshot.before.weights[1:]), x])
        text = degrees_text(angle, exact_score(step))
        show_angle(parts, "angle", sides, "before", text, _ARC_RADIUS, share)
    elif snapshot.before.slope and frame.beat is Beat.CHECK and not frame.hides(Detail.LINE):
        ends = np.array([x, blend(x, foot(line_in_plane(snapshot.before), x), share)])
        parts.stroke("wrong side", ends, parts.theme.pen("step", 1.6, dashed=True), Z.OVERLAY)


def show_question(parts: SceneItems, frame: Frame, tips: Floats, guess: Floats | None) -> None:
    """Draw a question instead of the last update: w, the next x, and the guess.

    The arrow of w goes from `tips[0]` to `tips[1]`.
    """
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
    parts.arrow(
        "arrow after", anchor, tip, "after", 3.0, lift=0.3, at_rest=np.array([anchor, after])
    )
    lit_ends = {
        Quantity.NEW_W: (anchor, tip),
        Quantity.OLD_W: (anchor, before),
        Quantity.STEP: (before, after),
    }
    if isinstance(frame.lit, Quantity) and frame.lit in lit_ends:
        parts.glow(*lit_ends[frame.lit], frame.lit.value)
    # Labels are placed in the order in which they appear, so that none displaces an earlier one.
    if frame.update:
        parts.arrow("arrow before", anchor, before, "before", 2.0)
        name_arrow(parts, "before", "«before|w_{t−1}»", anchor, before, middle)
        show_point(parts, frame, middle)
        _show_why_it_is_a_mistake(parts, frame, anchor)
        show_addend(parts, frame, "step", addend_name(snapshot), np.array([before, after]), middle)
    if frame.sweep == 1:
        name_arrow(parts, "after", f"«after|{name_of_w(snapshot.run)}»", anchor, tip, middle)
