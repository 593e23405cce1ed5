"""Plane geometry. The array (b, n₁, n₂) represents the line b + n·x = 0."""

import math

import numpy as np

from .arrays import Floats

_FARTHEST = 1e100  # outside any view, but still a finite float after conversion to pixels

Box = tuple[float, float, float, float]
"""The left, bottom, right and top of a part of the plane."""


def rectangle(left: float, bottom: float, right: float, top: float) -> Floats:
    return np.array([[left, bottom], [right, bottom], [right, top], [left, top]], dtype=float)


def _walk(polygon: Floats, line: Floats) -> list[tuple[Floats, bool]]:
    """Go around a polygon, and return its corners on the line's positive side.

    The points where its edges cross the line are included, and marked as crossings.
    """
    scores = (polygon @ line[1:] + line[0]).tolist()
    found = []
    for index, score in enumerate(scores):
        before = scores[index - 1]
        if (before >= 0) != (score >= 0):
            share = before / (before - score)
            found.append((polygon[index - 1] * (1 - share) + polygon[index] * share, True))
        if score >= 0:
            found.append((polygon[index], False))
    return found


def clip(polygon: Floats, line: Floats) -> Floats:
    """Return the part of a convex polygon on the positive side of a line."""
    return np.array([point for point, _ in _walk(polygon, line)]).reshape(-1, 2)


def chord(polygon: Floats, line: Floats) -> Floats:
    """Return the two ends of a line within a convex polygon, or no points if it misses it."""
    return np.array([point for point, crosses in _walk(polygon, line) if crosses]).reshape(-1, 2)


def area(polygon: Floats) -> float:
    x, y = polygon.T
    return abs(float(x @ np.roll(y, 1) - y @ np.roll(x, 1))) / 2


def in_units_of(values: Floats, unit: float) -> Floats:
    """Divide by a unit that may be tiny, and clip results that are too large to draw.

    >>> in_units_of(np.array([1e-300, -1e40]), 1e-300).tolist()
    [1.0, -1e+100]
    """
    with np.errstate(over="ignore"):
        return np.asarray(np.clip(values / unit, -_FARTHEST, _FARTHEST))


def foot(line: Floats, point: Floats) -> Floats:
    """Return the point of a line that is nearest to `point`."""
    length = math.hypot(*line[1:])
    normal = line[1:] / length
    nearest: Floats = point - normal * (in_units_of(line[0], length) + normal @ point)
    return nearest


def convex_hull(points: Floats) -> Floats:
    """Return the hull's corners in order. Points on one line give its two ends."""
    from scipy.spatial import ConvexHull, QhullError

    try:
        return points[ConvexHull(points).vertices]
    except QhullError:
        return points[np.lexsort(points.T)[[0, -1]]]


def zero_contour(values: Floats) -> Floats:
    """Return segments (count, 2 ends, column and row) along which a grid of values crosses 0."""
    positive = values > 0
    corner_signs = [positive[:-1, :-1], positive[:-1, 1:], positive[1:, 1:], positive[1:, :-1]]
    rows, columns = np.nonzero(np.sum(corner_signs, axis=0) % 4)
    around = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
    corners = np.column_stack([columns, rows])[:, None] + around
    here = values[corners[..., 1], corners[..., 0]]
    there = np.roll(here, -1, axis=1)
    crossed = (here > 0) != (there > 0)
    share = here[crossed] / (here[crossed] - there[crossed])
    edges = np.roll(corners, -1, axis=1) - corners
    # A cell is crossed on two edges or on four, so the crossings pair up in order.
    crossings: Floats = corners[crossed] + edges[crossed] * share[:, None]
    return crossings.reshape(-1, 2, 2)


def round_step(size: float) -> float:
    """Return the largest of …, 0.5, 1, 2, 5, 10, … that is not above `size`."""
    exponent = math.floor(math.log10(size))
    steps = (float(f"{digit}e{power}") for power in (exponent, exponent - 1) for digit in (5, 2, 1))
    return next(step for step in steps if step <= size)


def snap(values: Floats, step: float) -> Floats:
    """Return the nearest multiples of a round step, free of float noise."""
    places = max(0, -math.floor(math.log10(step)))
    return np.round(np.rint(values / step) * step, places) + 0.0


def angle_between(first: Floats, second: Floats) -> float | None:
    """Return the angle in degrees, or None if either vector is 0."""
    lengths = math.hypot(*first) * math.hypot(*second)
    if not lengths:
        return None
    return math.degrees(math.acos(max(-1.0, min(1.0, float(first @ second) / lengths))))


def turned(first: Floats, second: Floats, share: float) -> Floats:
    """Interpolate from one vector to another by rotating and scaling. `share` is from 0 to 1."""
    start, stop = (math.atan2(y, x) for x, y in (first, second))
    turn = math.remainder(stop - start, math.tau)
    turn = math.pi if abs(turn) > 3.14159 else turn  # a half turn always goes the same way
    length = (1 - share) * math.hypot(*first) + share * math.hypot(*second)
    angle = start + share * turn
    return np.array([length * math.cos(angle), length * math.sin(angle)])


def with_length(vector: Floats, length: float) -> Floats:
    return vector / (math.hypot(*vector) or 1.0) * length
