"""The geometry of the proof, drawn over the points."""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from perceptron_core.base.language import _
from perceptron_core.exact.arrays import Bools, Floats
from perceptron_core.exact.geometry import angle_between, chord, foot, with_length
from perceptron_core.geometry.plane import in_plane, line_in_plane
from perceptron_core.geometry.run_geometry import RunGeometry
from perceptron_core.learning.spaces.hypothesis import Linear
from perceptron_core.runs.snapshot import Snapshot

from ...graphics.room import Spot, along, around
from ...graphics.scene_items import Rank, SceneItems, Z
from ...graphics.theme import class_role, tint_role
from .arrows import show_angle

_LABEL_TYPE = 13
_THETA_RADIUS = 52
_W_F_PIXELS = (28, 260)  # between these, w_f is drawn at its true length of 1
_CIRCLE = np.column_stack([f(np.linspace(0, 2 * np.pi, 361)) for f in (np.cos, np.sin)])


def name_line(
    parts: SceneItems,
    key: str,
    text: str,
    ends: Floats,
    at: float,
    away_from: Floats | None = None,
    rank: Rank = Rank.LINE_NAME,
) -> None:
    """Label a line, preferably at the fraction `at` of its length from the top.

    The side that is farther from the line `away_from` is tried first.
    """
    if len(ends) != 2:
        return
    start, end = sorted(parts.to_screen(ends), key=lambda end: end[1] + end[0] / 100)
    spots = along(start, end, at)
    if away_from is not None:
        spots = chain(_on_the_far_side(parts, spots, away_from), along(start, end, at))
    parts.floating(f"{key} label", text, spots, _LABEL_TYPE, rank)


def _on_the_far_side(parts: SceneItems, spots: Iterator[Spot], line: Floats) -> Iterator[Spot]:
    """Of each two spots on opposite sides of a line, yield the one farther from `line`."""
    for sides in zip(spots, spots, strict=True):
        places = parts.to_plane(np.array(sides)[:, :2])
        yield sides[int(abs(line[0] + places @ line[1:]).argmax())]


def named_line(parts: SceneItems, line: Floats, role: str, name: str, at: float) -> None:
    """Draw a dashed line with its name."""
    ends = parts.line(name, line, parts.theme.pen(role, 1.8, dashed=True))
    name_line(parts, name, f"«{role}|{name}»", ends, at)


def show_separator(parts: SceneItems, geometry: RunGeometry, is_lit: bool) -> None:
    """Draw the boundary of w_f, which the proof compares w with."""
    if not geometry.band:
        return
    with parts.still("separator", (geometry, is_lit)) as is_needed:
        if is_needed:
            pen = parts.theme.pen("margin", 2.6 if is_lit else 1.5, dashed=True)
            parts.line("separator", geometry.band[0], pen, Z.TINT)
    ends = chord(parts.corners, geometry.band[0])
    name = _("boundary of w_f\n(widest margin)")
    if geometry.run.margin.is_given:
        name = _("boundary of w_f")
    name_line(parts, "separator", f"«margin|{name}»", ends, 0.08, geometry.last_line, Rank.FIXED)
    if len(ends) == 2:
        parts.room.spare(*parts.to_screen(ends))


def show_margin(parts: SceneItems, geometry: RunGeometry, origin: Floats) -> Floats | None:
    """Draw the margin band and w_f. Return the tail and the tip of the arrow of w_f."""
    if not geometry.band or not geometry.band[0][1:].any():
        return None
    line, upper, lower = geometry.band
    parts.area("band", parts.side(-upper, lower), "margin", 0.13)
    for name, edge in (("upper edge", upper), ("lower edge", lower)):
        parts.line(name, edge, parts.theme.pen("margin", 1, 0.5))
    run = geometry.run
    if run.is_true_in_plane:
        nearest = in_plane(run.problem.points[run.margin.nearest[0]])
        _show_length(parts, "rho", "margin", "ρ", np.array([foot(line, nearest), nearest]))

    tail = foot(line, origin)
    shortest, longest = np.array(_W_F_PIXELS) * parts.theme.scale / parts.zoom[0]
    has_true_length = run.is_true_in_plane and shortest <= 1 <= longest
    tip = tail + with_length(line[1:], 1 if has_true_length else 2 * shortest)
    if np.array_equal(tip, tail):  # the line is so far away that rounding loses the arrow
        return None
    parts.arrow("w_f arrow", tail, tip, "margin", 2.4, lift=0.8)
    name = "w_f" if has_true_length else _("direction of w_f")
    spots = around(parts.to_screen(tip), 4, (tip - tail) * parts.zoom, 6)
    parts.floating("name w_f", f"«margin|{name}»", spots, 16 if has_true_length else _LABEL_TYPE)
    return np.array([tail, tip])


def show_angle_to_separator(parts: SceneItems, now: Snapshot) -> None:
    """Draw the angle θ between w_f and w_t.

    Call only when the vectors on the canvas are exactly those of the proof.
    """
    w_f = now.run.w_f
    if w_f is None or not isinstance(now.after, Linear):
        return
    sides = np.array([in_plane(w_f[1:]), in_plane(now.after.weights[1:])])
    if (angle := angle_between(*sides)) is not None:
        show_angle(parts, "theta", sides, "margin", f"θ = {angle:.0f}°", _THETA_RADIUS)


def show_radius(parts: SceneItems, geometry: RunGeometry) -> None:
    run = geometry.run
    if geometry.radius * parts.zoom[0] < 1e4:
        pen = parts.theme.pen("radius", 1.5, dashed=True)
        parts.curve("circle", geometry.radius * _CIRCLE, pen)
    ends = np.array([np.zeros(2), in_plane(run.problem.points[run.margin.farthest])])
    _show_length(parts, "radius", "radius", "√(R² − x₀²)" if run.settings.x0 else "R", ends)


def _show_length(parts: SceneItems, key: str, role: str, name: str, ends: Floats) -> None:
    start, end = parts.to_screen(ends)
    if parts.rect.contains(*start) and parts.rect.contains(*end):
        parts.stroke(key, ends, parts.theme.pen(role, 2), Z.OVERLAY)
        spots = chain(along(start, end, 0.6), around((start + end) / 2, 9, rings=3))
        parts.floating(f"{key} label", f"«{role}|{name}»", spots, 15)


def show_trail(parts: SceneItems, snapshot: Snapshot) -> None:
    for age, past in enumerate(reversed(snapshot.trail)):
        pen = parts.theme.pen("before", 1, 0.65 * 0.84**age)
        parts.line(f"trail {age}", line_in_plane(past), pen)


def show_distances(parts: SceneItems, line: Floats, points: Floats, mistakes: Bools | None) -> None:
    """Join each misclassified point to the boundary. The loss adds up these distances."""
    if mistakes is not None and mistakes.any() and line[1:].any():
        ends = [end for point in points[mistakes] for end in (point, foot(line, point))]
        parts.curve("distances", np.array(ends), parts.theme.pen("bad", 2, 0.8), connect="pairs")


def show_disagreement(parts: SceneItems, line: Floats, geometry: RunGeometry) -> None:
    """Outline the square that generated points come from, and shade where g differs from f."""
    if geometry.target is None:
        return
    square = geometry.target_square
    parts.curve("square", np.vstack([square, square[:1]]), parts.theme.pen("quiet", 1, 0.7))
    for number, region in enumerate(geometry.disagreement(line)):
        parts.area(f"disagreement {number}", region, "bad", 0.35)


def show_witness(parts: SceneItems, geometry: RunGeometry) -> None:
    if not geometry.witness:
        return
    for label, hull in geometry.witness.hulls:
        role = class_role(label) if label else "bad"
        parts.area(f"hull {label}", hull, tint_role(label) if label else role, 0.1)
        outline = np.vstack([hull, hull[:1]])
        parts.curve(f"outline {label}", outline, parts.theme.pen(role, 1.6, 0.8), Z.TINT)
    cross = np.array([[-1, -1], [1, 1], [-1, 1], [1, -1]]) * 9 * parts.theme.scale / parts.zoom
    pen = parts.theme.pen("bad", 2.5)
    parts.curve("meeting", geometry.witness.meeting + cross, pen, Z.LABEL, connect="pairs")
