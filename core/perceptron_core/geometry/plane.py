"""Puts points and hyperplanes into the two coordinates that are on show."""

import numpy as np

from ..exact.arrays import Floats, largest_size
from ..exact.features import Features
from ..exact.geometry import Box
from ..learning.spaces.hypothesis import Hypothesis, Linear, Several

_NEAR_ORIGIN = 1.5  # times the points' own size
_SPARE_SHARE = 0.2
_FINEST_SHARE = 1e-9  # of the distance from the origin. Floats could not draw less
LEAST_ROOM = 1e-60
_MOST_ROOM = 1e55


def in_plane(vectors: Floats, axes: tuple[int, int] = (0, 1)) -> Floats:
    """Return two chosen coordinates. Points with one feature lie along the first axis."""
    if vectors.shape[-1] == 1:
        return np.concatenate([vectors, np.zeros_like(vectors)], axis=-1)
    return vectors if vectors.shape[-1] == 2 and axes == (0, 1) else vectors[..., list(axes)]


def box_around(points: Floats) -> Box:
    """Return a box with room to spare, and with the origin unless that is far away."""
    low = np.array([column.min() for column in points.T])
    high = np.array([column.max() for column in points.T])
    size = float((high - low).max()) or max(1.0, largest_size(points))
    if np.maximum(low, -high).max() <= _NEAR_ORIGIN * size:
        low, high = np.minimum(low, 0), np.maximum(high, 0)
    room = _SPARE_SHARE * max(size, float((high - low).max()))
    room = max(room, _FINEST_SHARE * largest_size(high), LEAST_ROOM)
    return low[0] - room, low[1] - room, high[0] + room, high[1] + room


def centre_of(box: Box) -> Floats:
    return np.asarray(np.reshape(box, (2, 2)).mean(axis=0))


def shifted(box: Box, by: Floats) -> Box:
    left, bottom, right, top = (np.reshape(box, (2, 2)) + by).ravel().tolist()
    return left, bottom, right, top


def zoomed(box: Box, factor: float, about: Floats) -> Box:
    """Return the box that is this many times smaller, and has `about` at the same place in it.

    Zooming stops before floats run out of digits, or of range.
    """
    corners = about + (np.reshape(box, (2, 2)) - about) / factor
    sides = corners[1] - corners[0]
    finest = max(LEAST_ROOM, _FINEST_SHARE * largest_size(corners))
    is_too_far = sides.min() < finest if factor > 1 else sides.max() > _MOST_ROOM
    left, bottom, right, top = corners.ravel().tolist()
    return box if is_too_far else (left, bottom, right, top)


def line_in_plane(hypothesis: Linear) -> Floats:
    """Return the line of a run with one feature or two."""
    return np.append(hypothesis.score_at_origin, in_plane(hypothesis.weights[1:]))


def sliced(hypothesis: Linear, axes: tuple[int, int], centre: Floats) -> Floats:
    """Return the hyperplane's line in two features, with the other features held at `centre`."""
    normal = hypothesis.weights[1:]
    held = centre.copy()
    held[list(axes)] = 0
    return np.append(hypothesis.score_at_origin + normal @ held, in_plane(normal, axes))


def probe(
    hypothesis: Hypothesis, point: Features, sign_of_zero: int
) -> tuple[float, int, float | None]:
    """Return the score, class and distance of one point.

    With a kernel the distance is in its space.
    """
    score = float(hypothesis.scores(point)[0])
    slope = hypothesis.slope
    label = int(np.sign(score)) or sign_of_zero
    return score, label, abs(score) / slope if slope else None


def blend(start: Floats, end: Floats, share: float) -> Floats:
    return end if share >= 1 else start + (end - start) * share


def walls(several: Several, place: int) -> list[Floats]:
    """Return the lines on whose positive side this class beats each other one."""
    lines = list(map(line_in_plane, several.each))
    return [lines[place] - line for k, line in enumerate(lines) if k != place]
