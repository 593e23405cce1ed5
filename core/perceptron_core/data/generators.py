"""Seeded data. A new generator is a function and a row of GENERATORS."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..base import limits, parsers
from ..numerics.arrays import Floats
from ..numerics.geometry import area
from .dataset import Dataset
from .target import Target

_PLACES = 4  # few enough decimals for the run to be exact
_RADIUS, _THICKNESS = 10.0, 5.0

Drawn = tuple[Floats, Floats, Target | None]
"""Points, their labels, and the target if there is one."""


def _random_line(rng: np.random.Generator, count: int, gap: float) -> Drawn:
    """Uniform in [−1, 1]², labelled by the line through two more such points."""
    while True:
        first, second = rng.uniform(-1, 1, (2, 2))
        normal = (second - first)[::-1] * [1, -1] / np.linalg.norm(second - first)
        target = Target((float(-normal @ first), float(normal[0]), float(normal[1])), gap)
        if not gap or min(map(area, target.sides())) > 0.05:
            break
    points = np.empty((0, 2))
    while len(points) < count:
        drawn = rng.uniform(-1, 1, (count, 2)).round(_PLACES)
        points = np.vstack([points, drawn[abs(drawn @ normal + target.line[0]) > gap]])[:count]
    return points, np.sign(points @ normal + target.line[0]), target


def _half_and_half(rng: np.random.Generator, count: int) -> Floats:
    return rng.permutation(np.where(np.arange(count) % 2, -1.0, 1.0))


def _on_circles(radii: Floats, angles: Floats) -> Floats:
    points: Floats = radii[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])
    return points


def _blobs(rng: np.random.Generator, count: int, gap: float) -> Drawn:
    labels = _half_and_half(rng, count)
    centres = labels[:, None] * gap / 2 * np.array([0.8, 0.6])
    return centres + rng.normal(0, 0.5, (count, 2)), labels, None


def _semicircles(rng: np.random.Generator, count: int, gap: float) -> Drawn:
    labels = _half_and_half(rng, count)
    radii = np.sqrt(rng.uniform(_RADIUS**2, (_RADIUS + _THICKNESS) ** 2, count))
    points = _on_circles(radii, rng.uniform(0, np.pi, count) * -labels)
    points[labels > 0] += [_RADIUS + _THICKNESS / 2, -gap]
    return points, labels, None


def _rings(rng: np.random.Generator, count: int, gap: float) -> Drawn:
    labels = _half_and_half(rng, count)
    radii = rng.uniform(0.4, 1, count) + np.where(labels > 0, 0, 0.6 + gap)
    return _on_circles(radii, rng.uniform(0, 2 * np.pi, count)), labels, None


@dataclass(frozen=True)
class Generator:
    title: str
    draw: Callable[[np.random.Generator, int, float], Drawn]
    gap_title: str
    usual_gap: float
    gap_range: tuple[float, float]


GENERATORS = {
    "random-line": Generator("Random line", _random_line, "Margin", 0.0, (0, 0.6)),
    "blobs": Generator("Two blobs", _blobs, "Distance of centres", 4.0, (0, 100)),
    "semicircles": Generator("Double semicircles", _semicircles, "Gap", 5.0, (-30, 100)),
    "rings": Generator("Rings", _rings, "Gap", 0.5, (-0.6, 100)),
}


@dataclass(frozen=True)
class Recipe:
    name: str
    points: int = 100
    gap: float | None = None
    noise: float = 0.0
    """The share of labels that are flipped."""

    def __post_init__(self) -> None:
        name = parsers.named("generate", parsers.one_of(tuple(GENERATORS)), self.name)
        generator = GENERATORS[name]
        gap = generator.usual_gap if self.gap is None else self.gap
        checked = {
            "name": name,
            "points": parsers.named("points", parsers.whole(1, limits.POINTS), self.points),
            "gap": parsers.named(generator.gap_title, parsers.between(*generator.gap_range), gap),
            "noise": parsers.named("noise", parsers.between(0, 1), self.noise),
        }
        for field, value in checked.items():
            object.__setattr__(self, field, value)

    def generate(self, seed: int) -> Dataset:
        # The second number keeps this stream apart from the run's own use of the seed.
        rng = np.random.default_rng([seed, 2])
        points, labels, target = GENERATORS[self.name].draw(rng, self.points, self.gap or 0.0)
        labels[rng.choice(self.points, round(self.noise * self.points), replace=False)] *= -1
        return Dataset(points.round(_PLACES) + 0.0, labels.astype(np.int8), target=target)
