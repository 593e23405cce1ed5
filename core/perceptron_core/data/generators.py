"""Seeded data generators. To add one, write a function and add an entry to GENERATORS."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ..base import limits, parsers
from ..base.errors import InputError
from ..base.language import N_, NP_, _
from ..exact.arrays import Floats
from ..exact.geometry import area
from .dataset import Dataset
from .target import Target

_PLACES = 4  # few enough decimals for the run to be exact
_RADIUS = 10.0  # of the semicircles
_THICKNESS = 5.0
_LEAST_AREA = 0.05  # the least area of the square that each side of the random line must have
_FARTHEST_EDGE = 0.9  # the largest distance of the gap's edge from the origin
_MOST_DIMENSIONS = 1_000

PENCIL = "pencil"
PENCIL_REACH = 4
"""Largest absolute value of the integer coordinates in a problem to work by hand."""
_PENCIL_USUAL: dict[str, Any] = {"points": 5, "updates": (4, 7)}
_PENCIL_POINTS = (2, 12)
_PENCIL_FEATURES = (1, 4)
_PENCIL_UPDATES = (1, 100)

Drawn = tuple[Floats, Floats, Target | None]
"""A generator's output: the points, their labels, and the target if there is one."""


def _random_line(rng: "np.random.Generator", recipe: "Recipe") -> Drawn:
    """Draw uniformly in [−1, 1]ᵈ, and label by the hyperplane through d more such points."""
    count = recipe.points
    gap = recipe.gap or 0.0
    dimension = recipe.dimension
    target = None
    while True:
        through = rng.uniform(-1, 1, (dimension, dimension))
        if dimension == 2:
            along = through[1] - through[0]
            normal = along[::-1] * [1, -1] / np.linalg.norm(along)
            bias = float(-normal @ through[0])
            target = Target((bias, float(normal[0]), float(normal[1])), gap)
            is_roomy = min(map(area, target.sides())) > _LEAST_AREA
        else:
            normal = np.linalg.svd(through - through[0])[2][-1]
            bias = float(-normal @ through[0])
            is_roomy = abs(bias) + gap < _FARTHEST_EDGE
        if is_roomy or not gap:
            break
    points = np.empty((0, dimension))
    while len(points) < count:
        drawn = rng.uniform(-1, 1, (count, dimension)).round(_PLACES)
        points = np.vstack([points, drawn[abs(drawn @ normal + bias) > gap]])[:count]
    return points, np.sign(points @ normal + bias), target


def _half_and_half(rng: "np.random.Generator", count: int) -> Floats:
    return rng.permutation(np.where(np.arange(count) % 2, -1.0, 1.0))


def _on_circles(radii: Floats, angles: Floats) -> Floats:
    points: Floats = radii[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])
    return points


def _blobs(rng: "np.random.Generator", recipe: "Recipe") -> Drawn:
    labels = _half_and_half(rng, recipe.points)
    along = np.zeros(recipe.dimension)
    along[:2] = (0.8, 0.6) if recipe.dimension > 1 else 1
    centres = labels[:, None] * (recipe.gap or 0) / 2 * along
    return centres + rng.normal(0, 0.5, centres.shape), labels, None


def _semicircles(rng: "np.random.Generator", recipe: "Recipe") -> Drawn:
    """Draw two thick half rings. Features beyond the second are noise."""
    count = recipe.points
    thickness = recipe.thickness or _THICKNESS
    labels = _half_and_half(rng, count)
    radii = np.sqrt(rng.uniform(_RADIUS**2, (_RADIUS + thickness) ** 2, count))
    points = _on_circles(radii, rng.uniform(0, np.pi, count) * -labels)
    points[labels > 0] += [_RADIUS + thickness / 2, -(recipe.gap or 0)]
    noise = rng.uniform(-thickness, thickness, (count, max(0, recipe.dimension - 2)))
    return np.hstack([points, noise])[:, : recipe.dimension], labels, None


def _rings(rng: "np.random.Generator", recipe: "Recipe") -> Drawn:
    count = recipe.points
    labels = _half_and_half(rng, count)
    radii = rng.uniform(0.4, 1, count) + np.where(labels > 0, 0, 0.6 + (recipe.gap or 0))
    if recipe.dimension == 2:
        return _on_circles(radii, rng.uniform(0, 2 * np.pi, count)), labels, None
    directions = rng.normal(size=(count, recipe.dimension))
    return directions * (radii / np.linalg.norm(directions, axis=1))[:, None], labels, None


def _pencil(rng: "np.random.Generator", recipe: "Recipe") -> Drawn:
    """Pick distinct points on a small grid, and label them with a line that touches none."""
    side = 2 * PENCIL_REACH + 1
    shape = (side,) * recipe.dimension
    if recipe.points >= side**recipe.dimension:
        raise InputError(
            _("With one feature, there can be at most {most} points.").format(most=side - 1)
        )
    while True:
        cells = rng.choice(side**recipe.dimension, recipe.points, replace=False)
        points = np.column_stack(np.unravel_index(cells, shape)).astype(float) - PENCIL_REACH
        bias, *normal = rng.normal(size=recipe.dimension + 1)
        labels = np.sign(points @ normal + 2 * bias)
        is_balanced = min((labels > 0).sum(), (labels < 0).sum()) >= (recipe.points + 1) // 3
        if is_balanced and points.any(axis=1).all():
            return points, labels, None


@dataclass(frozen=True)
class Generator:
    """One kind of generated data: its title, its sampling function and its parameters."""

    title: str
    draw: Callable[[np.random.Generator, "Recipe"], Drawn]
    gap_title: str
    usual_gap: float
    gap_range: tuple[float, float]
    has_thickness: bool = False


GENERATORS = {
    "random-line": Generator(
        NP_("title", "Random line"), _random_line, N_("Margin"), 0.0, (0, 0.6)
    ),
    "blobs": Generator(
        NP_("title", "Two blobs"), _blobs, N_("Distance between the centres"), 4.0, (0, 100)
    ),
    "semicircles": Generator(
        NP_("title", "Double semicircles"),
        _semicircles,
        N_("Gap"),
        5.0,
        (-30, 100),
        has_thickness=True,
    ),
    "rings": Generator(NP_("title", "Rings"), _rings, N_("Gap"), 0.5, (-0.6, 100)),
    PENCIL: Generator(NP_("title", "A problem to work by hand"), _pencil, N_("Gap"), 0.0, (0, 0)),
}


@dataclass(frozen=True)
class Recipe:
    """The name of a generator, with the parameters for generating a dataset."""

    name: str
    points: int = 100
    gap: float | None = None
    noise: float = 0.0
    """Fraction of the labels that are flipped."""
    dimension: int = 2
    thickness: float | None = None
    updates: tuple[int, int] | None = None
    """Allowed range for the number of updates T. Enforced by `runs.pencil`."""

    @classmethod
    def usual(cls, name: str, **given: Any) -> Self:
        """Return a recipe that uses the generator's defaults for missing or None values."""
        usual = _PENCIL_USUAL if name == PENCIL else {}
        return cls(name, **(usual | {key: each for key, each in given.items() if each is not None}))

    def __post_init__(self) -> None:
        name = parsers.named("generate", parsers.one_of(tuple(GENERATORS)), self.name)
        generator = GENERATORS[name]
        gap = generator.usual_gap if self.gap is None else self.gap
        checked = {
            "name": name,
            "points": parsers.named("points", parsers.whole(1, limits.POINTS), self.points),
            "gap": parsers.named(
                _(generator.gap_title), parsers.between(*generator.gap_range), gap
            ),
            "noise": parsers.named("noise", parsers.between(0, 1), self.noise),
            "dimension": parsers.named(
                "dimension", parsers.whole(1, _MOST_DIMENSIONS), self.dimension
            ),
        }
        if self.thickness is not None:
            if not generator.has_thickness:
                raise InputError(_("Only the semicircles have a thickness."))
            checked["thickness"] = parsers.named(
                "thickness", parsers.between(0.01, 100), self.thickness
            )
        if name == PENCIL:
            checked |= self._checked_for_a_pencil()
        elif self.updates is not None:
            raise InputError(_("Only a problem to work by hand has a range of updates."))
        for field, value in checked.items():
            object.__setattr__(self, field, value)

    def _checked_for_a_pencil(self) -> dict[str, Any]:
        if parsers.number(self.noise):
            raise InputError(_("A problem that is solved by hand cannot have label noise."))
        updates = _PENCIL_USUAL["updates"] if self.updates is None else self.updates
        return {
            "points": parsers.named("points", parsers.whole(*_PENCIL_POINTS), self.points),
            "dimension": parsers.named(
                "dimension", parsers.whole(*_PENCIL_FEATURES), self.dimension
            ),
            "updates": parsers.named("updates", parsers.whole_range(*_PENCIL_UPDATES), updates),
        }

    def draws(self, seed: int) -> Iterator[Dataset]:
        """Yield one set of points after another."""
        limits.require_table_size(self.points, self.dimension)
        # The second number keeps this stream apart from the run's own use of the seed.
        rng = np.random.default_rng([seed, 2])
        while True:
            points, labels, target = GENERATORS[self.name].draw(rng, self)
            labels[rng.choice(self.points, round(self.noise * self.points), replace=False)] *= -1
            yield Dataset(points.round(_PLACES) + 0.0, labels.astype(np.int8), target=target)

    def generate(self, seed: int) -> Dataset:
        return next(self.draws(seed))
