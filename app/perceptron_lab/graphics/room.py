"""Placement of labels so that they cover neither points nor each other, in pixels."""

import math
from bisect import bisect
from collections.abc import Iterable, Iterator
from functools import cache

import numpy as np
from PySide6.QtCore import QRectF, QSizeF

from perceptron_core.exact.arrays import Floats

Spot = tuple[float, float, float, float]
"""A position, and the direction in which the label lies from it."""

MOST_AVOIDED = 400  # among more points than these there is no free place to find
_EDGE = 2  # a digit may reach a little above its box
_POINT = 100  # penalty for covering a point. Covering a line costs 1
_SHARES = np.linspace(0.04, 0.96, 16).tolist()
_TURNS = [turn * math.pi / 4 for turn in (0, 1, -1, 2, -2, 3, -3, 4)]


class Room:
    """The free space for labels in one view, and the obstacles in it."""

    def __init__(self, rect: QRectF) -> None:
        self.rect = rect.adjusted(0, _EDGE, 0, 0)
        self.is_crowded = False
        """Whether there are too many points for labels to avoid."""
        self._taken: list[QRectF] = []
        self._discs: list[tuple[list[list[float]], float]] = []
        self._lines: list[tuple[float, float, float, float]] = []

    def take(self, rect: QRectF) -> None:
        self._taken.append(rect)

    def avoid(self, points: Floats, radius: float) -> None:
        if 0 < len(points) <= MOST_AVOIDED:
            self._discs.append((sorted(points.tolist()), radius))

    def spare(self, start: Floats, end: Floats) -> None:
        """Add a line that labels should avoid. They cover it only if there is no better place."""
        self._lines.append((start.item(0), start.item(1), end.item(0), end.item(1)))

    def find(self, size: QSizeF, spots: Iterable[Spot]) -> QRectF | None:
        """Choose where to put a label: the first free spot, or the one crossing fewest lines."""
        best = None
        least = _POINT
        for x, y, right, down in spots:
            reach = (max(abs(right), abs(down)) or 1.0) / 3
            left = x + (max(-1, min(1, right / reach)) - 1) * size.width() / 2
            top = y + (max(-1, min(1, down / reach)) - 1) * size.height() / 2
            rect = QRectF(round(left), round(top), size.width(), size.height())
            if self.rect.contains(rect) and not any(map(rect.intersects, self._taken)):
                if (harm := self._harm(rect)) < least:
                    best, least = rect, harm
                if not harm:
                    break
        if best:
            self.take(best)
        return best

    def _harm(self, rect: QRectF) -> int:
        """Return the penalty for the points and lines that a label would cover there."""
        x, y = rect.center().x(), rect.center().y()
        width, height = rect.width() / 2, rect.height() / 2
        harm = 0
        for points, radius in self._discs:
            # Only the points level with the label can be under it.
            reach = width + radius
            for across, down in points[bisect(points, [x - reach]) : bisect(points, [x + reach])]:
                if (gap := abs(down - y) - height) < radius and (
                    math.hypot(max(abs(across - x) - width, 0), max(gap, 0)) < radius
                ):
                    return _POINT
        for x1, y1, x2, y2 in self._lines:
            across, down = x2 - x1, y2 - y1
            harm += (
                abs(x1 + x2 - 2 * x) < abs(across) + 2 * width
                and abs(y1 + y2 - 2 * y) < abs(down) + 2 * height
                and abs(across * (y - y1) - down * (x - x1))
                < abs(across) * height + abs(down) * width
            )
        return harm


def around(at: Floats, gap: float, toward: Floats | None = None, rings: int = 2) -> Iterator[Spot]:
    """Yield spots around a position, starting in the direction `toward` (default: up and right)."""
    first = -math.pi / 4 if toward is None else math.atan2(toward[1], toward[0])
    x, y = at.tolist()
    for ring in range(1, rings + 1):
        for right, down in ((math.cos(first + t), math.sin(first + t)) for t in _TURNS):
            yield x + ring * gap * right, y + ring * gap * down, right, down


def across(start: Floats, end: Floats) -> Floats:
    """Return the direction at a right angle to an arrow, of length 1 if the arrow has any."""
    return np.asarray((end - start)[::-1] * [1, -1] / (math.hypot(*(end - start)) or 1.0))


def beside(start: Floats, end: Floats, gap: float, away_from: Floats) -> Iterator[Spot]:
    """Yield spots beside an arrow, starting on the side that faces away from `away_from`."""
    side = across(start, end)
    side *= 1 if side @ (start + end - 2 * away_from) >= 0 else -1
    for right, down in (side.tolist(), (-side).tolist()):
        for share in (0.6, 0.45, 0.75, 0.3, 0.15, 0.9):
            x, y = (start + share * (end - start)).tolist()
            yield x + gap * right, y + gap * down, right, down
    yield from around(end, 2 * gap, end - start)


@cache
def _shares_near(best: float) -> list[float]:
    return sorted(_SHARES, key=lambda share: min(abs(share - best), abs(1 - share - best) + 0.1))


def along(start: Floats, end: Floats, share: float, gap: float = 5) -> Iterator[Spot]:
    """Yield spots beside a line, preferring the fraction `share` of the way along it.

    The next best spots are at the same distance from its other end.
    """
    side = across(start, end)
    sides = side.tolist(), (-side).tolist()
    (left, top), (width, height) = start.tolist(), (end - start).tolist()
    for other in _shares_near(share):
        x, y = left + other * width, top + other * height
        for right, down in sides:
            yield x + gap * right, y + gap * down, right, down
