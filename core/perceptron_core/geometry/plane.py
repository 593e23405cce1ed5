"""Points and hyperplanes in the two coordinates that are displayed."""

import math

import numpy as np

from ..exact.arrays import Floats, largest_size
from ..exact.features import Features
from ..exact.geometry import Box, angle_between
from ..learning.spaces.hypothesis import Hypothesis, Linear, Several

_NEAR_ORIGIN = 1.5  # times the points' own size
_SPARE_SHARE = 0.12
_FINEST_SHARE = 1e-9  # of the distance from the origin. Floats cannot resolve less
_LEAST_TURN = 0.02  # radians
LEAST_ROOM = 1e-60
_MOST_ROOM = 1e55


def in_plane(vectors: Floats, axes: tuple[int, int] = (0, 1)) -> Floats:
    """Return two chosen coordinates. Points with one feature lie along the first axis."""
    if vectors.shape[-1] == 1:
        return np.concatenate([vectors, np.zeros_like(vectors)], axis=-1)
    return vectors if vectors.shape[-1] == 2 and axes == (0, 1) else vectors[..., list(axes)]


def box_around(points: Floats) -> Box:
    """Return a padded box around the points, including the origin unless it is far away."""
    low = np.array([column.min() for column in points.T])
    high = np.array([column.max() for column in points.T])
    size = float((high - low).max()) or max(1.0, largest_size(points))
    if np.maximum(low, -high).max() <= _NEAR_ORIGIN * size:
        low, high = np.minimum(low, 0), np.maximum(high, 0)
    room = _SPARE_SHARE * max(size, float((high - low).max()))
    room = max(room, _FINEST_SHARE * largest_size(high), LEAST_ROOM)
    return low[0] - room, low[1] - room, high[0] + room, high[1] + room


def widened_for(box: Box, points: Floats, margin: float) -> Box:
    """Return the box, made larger around the same centre until it holds these points."""
    centre = centre_of(box)
    half = np.maximum(np.array(box[2:]) - centre, abs(points - centre).max(axis=0) + margin)
    left, bottom, right, top = np.append(centre - half, centre + half).tolist()
    return left, bottom, right, top


def steady_share(start: Floats, end: Floats, share: float) -> float:
    """Return how far to move from `start` to `end` to rotate by `share` of their angle.

    With plain linear interpolation, nearly all of the rotation could happen in one moment.

    >>> round(steady_share(np.array([1.0, 0]), np.array([0, 9.0]), 0.5), 3)
    0.1
    """
    angle = math.radians(angle_between(start, end) or 0)
    if not _LEAST_TURN < angle < math.pi - _LEAST_TURN or share in (0, 1):
        return share
    behind = math.hypot(*start) * math.sin(share * angle)
    ahead = math.hypot(*end) * math.sin((1 - share) * angle)
    return behind / (behind + ahead)


def centre_of(box: Box) -> Floats:
    return np.asarray(np.reshape(box, (2, 2)).mean(axis=0))


def shifted(box: Box, by: Floats) -> Box:
    left, bottom, right, top = (np.reshape(box, (2, 2)) + by).ravel().tolist()
    return left, bottom, right, top


def zoomed(box: Box, factor: float, about: Floats) -> Box:
    """Return the box made `factor` times smaller, with `about` at the same relative position.

    Zooming stops before it exceeds the precision or the range of floats.
    """
    corners = about + (np.reshape(box, (2, 2)) - about) / factor
    sides = corners[1] - corners[0]
    finest = max(LEAST_ROOM, _FINEST_SHARE * largest_size(corners))
    is_too_far = sides.min() < finest if factor > 1 else sides.max() > _MOST_ROOM
    left, bottom, right, top = corners.ravel().tolist()
    return box if is_too_far else (left, bottom, right, top)


def line_in_plane(hypothesis: Linear) -> Floats:
    """Return the decision boundary of a run with one or two features."""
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
    """Return one point's score, predicted class and distance from the boundary.

    With a kernel, the distance is measured in the kernel's feature space.
    """
    score = float(hypothesis.scores(point)[0])
    slope = hypothesis.slope
    label = int(np.sign(score)) or sign_of_zero
    return score, label, abs(score) / slope if slope else None


def blend(start: Floats, end: Floats, share: float) -> Floats:
    return end if share >= 1 else start + (end - start) * share


def class_boundaries(several: Several, place: int) -> list[Floats]:
    """Return the lines on whose positive side this class scores higher than each other class."""
    lines = list(map(line_in_plane, several.each))
    return [lines[place] - line for k, line in enumerate(lines) if k != place]
