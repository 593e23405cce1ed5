"""The geometry of the proof, drawn over the points."""

import numpy as np

from perceptron_core.exact.arrays import Floats
from perceptron_core.exact.geometry import foot, with_length
from perceptron_core.geometry.plane import in_plane, line_in_plane
from perceptron_core.geometry.run_geometry import RunGeometry
from perceptron_core.runs.snapshot import Snapshot

from ...graphics.room import along
from ...graphics.scene_items import SceneItems, Z
from ...graphics.text import Backing
from ...graphics.theme import class_role
from .arrows import name_arrow

_CIRCLE = np.column_stack([f(np.linspace(0, 2 * np.pi, 361)) for f in (np.cos, np.sin)])


def named_line(parts: SceneItems, line: Floats, role: str, name: str, at: float) -> None:
    """A dashed line, with its name the share `at` of the way along it."""
    ends = parts.line(name, line, parts.theme.pen(role, 1.8, dashed=True))
    if len(ends) == 2:
        start, end = sorted(parts.to_screen(ends), key=lambda end: end[0] - end[1])
        parts.floating(f"{name} label", f"«{role}|{name}»", along(start, end, at), 12, Backing.CARD)


def show_margin(parts: SceneItems, geometry: RunGeometry, origin: Floats) -> Floats | None:
    """Return the tail and the tip of w_f's arrow, if there is one."""
    if not geometry.band or not geometry.band[0][1:].any():
        return None
    line, upper, lower = geometry.band
    parts.area("band", parts.side(-upper, lower), "margin", 0.13)
    for name, edge in (("upper edge", upper), ("lower edge", lower)):
        parts.line(name, edge, parts.theme.pen("margin", 1, 0.5))
    named_line(parts, line, "margin", "w_f·x = 0", 0.12)
    tail = foot(line, origin)
    length = 56 * parts.theme.scale / parts.zoom[0]
    tip = tail + with_length(line[1:], length)
    if np.array_equal(tip, tail):  # the line is so far away that floats lose the arrow
        return None
    parts.arrow("w_f arrow", tail, tip, "margin", 2.4)
    name_arrow(parts, "w_f", "«margin|w_f»", tail, tip, origin)
    return np.array([tail, tip])


def show_radius(parts: SceneItems, geometry: RunGeometry) -> None:
    run = geometry.run
    pen = parts.theme.pen("radius", 1.5, dashed=True)
    ends = np.array([np.zeros(2), in_plane(run.problem.points[run.margin.farthest])])
    if geometry.radius * parts.zoom[0] < 1e4:
        parts.curve("circle", geometry.radius * _CIRCLE, pen)
    origin, farthest = parts.to_screen(ends)
    if parts.rect.contains(*origin) and parts.rect.contains(*farthest):
        parts.curve("radius", ends, pen)
        name = "√(R² − x₀²)" if run.settings.x0 else "R"
        parts.floating(
            "radius label", f"«radius|{name}»", along(origin, farthest, 0.65), 12, Backing.CARD
        )


def show_trail(parts: SceneItems, snapshot: Snapshot) -> None:
    for age, past in enumerate(reversed(snapshot.trail)):
        pen = parts.theme.pen("before", 1, 0.65 * 0.84**age)
        parts.line(f"trail {age}", line_in_plane(past), pen)


def show_witness(parts: SceneItems, geometry: RunGeometry) -> None:
    if not geometry.witness:
        return
    for label, hull in geometry.witness.hulls:
        role = class_role(label) if label else "bad"
        parts.area(f"hull {label}", hull, role, 0.1)
        outline = np.vstack([hull, hull[:1]])
        parts.curve(f"outline {label}", outline, parts.theme.pen(role, 1.6, 0.8), Z.TINT)
    cross = np.array([[-1, -1], [1, 1], [-1, 1], [1, -1]]) * 6 * parts.theme.scale / parts.zoom
    pen = parts.theme.pen("bad", 2.5)
    parts.curve("meeting", geometry.witness.meeting + cross, pen, connect="pairs")
