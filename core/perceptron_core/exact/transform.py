"""Standardizing and scaling, which are fitted to the training points and applied to any points."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Self

import numpy as np

from ..base.language import _
from ..base.phrases import with_commas
from .arrays import Floats, chunks, nonzero_product
from .typed_numbers import common_denominator, typed, typed_numbers, typed_vector
from .vector import Vector, signed_float
from .writing import short_text

_CANCELLATION = 16  # a difference this much smaller than the mean has lost too many digits
_LOW_BITS = 26


@dataclass(frozen=True, eq=False)
class Transform:
    """The map from x to scale·(x − mean)/deviation.

    Only 1/deviation is rounded, once for each column.
    """

    scale: float | None = None
    training: Floats | None = None
    """The points that give the mean and deviation, or None for no standardizing."""

    @classmethod
    def fit(cls, points: Floats, standardize: bool, scale: float | None) -> Self:
        return cls(scale, points if standardize and len(points) else None)

    def without_points(self) -> Self:
        """Return the same transform, with the means and deviations in place of the points."""
        if self.training is None:
            return self
        bare = replace(self, training=np.empty((0, self.training.shape[1])))
        for name in ("_exact_mean", "_inverse_deviations", "_mean_and_deviation"):
            vars(bare)[name] = getattr(self, name)  # where a cached property keeps its value
        return bare

    @property
    def changes_nothing(self) -> bool:
        return self.training is None and self.scale is None

    def describe(self) -> str:
        """Describe what is done to the points. Return an empty string if nothing is done."""
        parts = [] if self.training is None else [_("standardized")]
        if self.scale:
            parts.append(_("scaled × {factor}").format(factor=short_text(self.scale)))
        return with_commas(parts)

    # Exact arithmetic.

    def mean(self, features: int) -> Vector:
        return Vector([0] * features) if self.training is None else self._exact_mean

    def factors(self, features: int) -> Vector:
        """Return what each column is multiplied by, after the mean is subtracted."""
        each = Vector([1] * features) if self.training is None else self._inverse_deviations
        return typed(self.scale or 1) * each

    def exactly(self, x: Vector) -> Vector:
        if self.changes_nothing:
            return x
        return (x - self.mean(len(x))) * self.factors(len(x))

    def denominator(self, points: Floats) -> int | None:
        """Return a number that makes all these points whole once they are transformed."""
        common, features = common_denominator(points), points.shape[1]
        if common is None or self.changes_nothing:
            return common
        centred = math.lcm(common, self.mean(features).denominator)
        return centred * self.factors(features).denominator

    @cached_property
    def _exact_mean(self) -> Vector:
        assert self.training is not None
        count, features = self.training.shape
        total = Vector([0] * features)
        for part in chunks(count, features):
            total += _column_sums(self.training[part])
        return (Fraction(1, count) * total).reduced()

    @cached_property
    def _inverse_deviations(self) -> Vector:
        return typed_vector(1 / self._mean_and_deviation[1])

    # In floats.

    @property
    def roundings(self) -> int:
        """How many rounding errors a result of `closely` can have, beyond that of storing it."""
        standardising = 0 if self.training is None else 2 * _CANCELLATION + 6
        return standardising + (0 if self.scale is None else 2)

    def closely(self, points: Floats) -> Floats:
        """Transform the points with a small relative error, so that an exact 0 gives 0."""
        if self.changes_nothing:
            return points
        features = points.shape[1]
        factors = self.factors(features).floats()
        found = np.empty(points.shape)
        for part in chunks(len(points), features):
            centred = points[part] if self.training is None else self._centred(points[part])
            found[part] = nonzero_product(centred, factors)
        return found

    def _centred(self, points: Floats) -> Floats:
        mean = self._exact_mean
        nearest = mean.floats()
        centred = points - nearest
        rows, columns = np.nonzero(abs(centred) * _CANCELLATION < abs(nearest))
        if not len(rows):
            return centred
        # Near the mean, subtract in each value's own unit, so most of the work uses integers.
        near = typed_numbers(points[rows, columns])
        groups, group_of = near.groups(columns)
        centres = [mean[column] / unit for column, unit in groups]
        wholes = np.array([round(centre) for centre in centres])
        rests = np.array([signed_float(centre - round(centre)) for centre in centres])
        units = np.array([signed_float(unit) for _column, unit in groups])
        steps = (near.wholes - wholes[group_of]) - rests[group_of]
        centred[rows, columns] = nonzero_product(steps, units[group_of])
        return centred

    def roughly(self, points: Floats) -> Floats:
        """Transform the points quickly but approximately, which is enough for drawing."""
        if self.training is not None:
            mean, deviation = self._mean_and_deviation
            points = (points - mean) / deviation
        return points if self.scale is None else points * self.scale

    @cached_property
    def _mean_and_deviation(self) -> tuple[Floats, Floats]:
        """The mean and standard deviation of each column. A constant column has deviation 1."""
        points = self.training
        assert points is not None
        is_constant = points.min(axis=0) == points.max(axis=0)
        deviation = points.std(axis=0)
        return (
            np.where(is_constant, points[0], points.mean(axis=0)),
            np.where(is_constant | (deviation == 0), 1.0, deviation),
        )

    def units(self, features: int) -> tuple[Floats, Floats]:
        """Return the raw point that becomes the origin, and the raw length of one new unit."""
        if self.training is None:
            return np.zeros(features), np.ones(features) / (self.scale or 1)
        mean, deviation = self._mean_and_deviation
        return mean, deviation / (self.scale or 1)

    def line_for_transformed(self, line: Floats) -> Floats:
        """Return the same line (b, n), written for the transformed points."""
        origin, unit = self.units(len(line) - 1)
        return np.append(line[0] + line[1:] @ origin, line[1:] * unit)

    def line_for_raw(self, line: Floats) -> Floats:
        origin, unit = self.units(len(line) - 1)
        return np.append(line[0] - line[1:] / unit @ origin, line[1:] / unit)


UNCHANGED = Transform()


def _column_sums(points: Floats) -> Vector:
    """Sum each column exactly.

    Numbers with the same unit are summed in two halves, which cannot overflow.
    """
    numbers, features = typed_numbers(points), points.shape[1]
    halves = numbers.wholes >> _LOW_BITS, numbers.wholes & ((1 << _LOW_BITS) - 1)
    if len(numbers.units) == 1:
        groups = [(column, numbers.units[0]) for column in range(features)]
        highs, lows = (half.sum(axis=0) for half in halves)
    else:
        groups, group_of = numbers.groups(np.arange(features))
        highs, lows = (np.bincount(group_of, half.ravel()).astype(np.int64) for half in halves)
    common = math.lcm(*(unit.denominator for unit in numbers.units))
    sums = [0] * features
    for (column, unit), high, low in zip(groups, highs.tolist(), lows.tolist(), strict=True):
        sums[column] += ((high << _LOW_BITS) + low) * unit.numerator * (common // unit.denominator)
    return Vector(sums, common)
