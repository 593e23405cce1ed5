"""The features that a rule learns from: the scaled points and, optionally, their products.

They have three representations. `exact` gives the exact values, and `floats` approximates them.
`in_limbs` is also exact, and is fast for summing many rows (see `limbs`).
"""

import math
from collections.abc import Callable, Iterator
from functools import cached_property, reduce
from itertools import combinations_with_replacement
from operator import mul
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..base import limits
from . import limbs
from .arrays import Floats, Ints, chunks, largest_size, nonzero_product
from .transform import UNCHANGED, Transform
from .typed_numbers import MOST_WHOLE, TypedNumbers, typed_numbers
from .vector import Vector

_BLOCK_CELLS = 512  # recognizing this many values takes little longer than recognizing one
_LARGEST_PRODUCT = 1e100  # far from the data, a product must not overflow
_WORK_PER_CELL = 32  # the limbs of a value, and the copies that are made of them

Array = NDArray[Any]


def product_count(features: int, degree: int) -> int:
    """Count the products of up to `degree` features."""
    return math.comb(features + degree, degree) - 1


def _products(x: Array, degree: int, multiply: Callable[[Array, Array], Array]) -> Iterator[Array]:
    """Yield x₁, x₂; then x₁², x₁x₂, x₂²; and so on. The features run along the last axis."""
    for size in range(1, degree + 1):
        factors = np.array(list(combinations_with_replacement(range(x.shape[-1]), size))).T
        yield reduce(multiply, (x[..., columns] for columns in factors))


def _float_product(left: Floats, right: Floats) -> Floats:
    with np.errstate(over="ignore"):
        return nonzero_product(left, right).clip(-_LARGEST_PRODUCT, _LARGEST_PRODUCT)


class Features:
    """The features of points: products of their transformed coordinates, up to `degree`."""

    def __init__(self, points: Floats, transform: Transform = UNCHANGED, degree: int = 1) -> None:
        if degree > 1:
            limits.require_table_size(len(points), product_count(points.shape[1], degree))
        self._points = points
        self._transform = transform
        self.degree = degree
        self._block: tuple[int, TypedNumbers] | None = None

    def with_degree(self, degree: int) -> "Features":
        return self if degree == self.degree else Features(self._points, self._transform, degree)

    @property
    def roundings(self) -> int:
        """How many rounding errors a value in `floats` can have, beyond that of storing it."""
        return self.degree * (self._transform.roundings + 2) - 2

    @cached_property
    def floats(self) -> Floats:
        if not self.roundings:
            return self._points
        found = self._transform.closely(self._points)
        if self.degree > 1:
            found = np.hstack(list(_products(found, self.degree, _float_product)))
        denominator = self._denominator
        if denominator and self._can_be_rounded(found, denominator):
            return np.rint(found * denominator) / denominator + 0.0  # so that 3 × 0.1 is 0.3
        return found

    @cached_property
    def denominator(self) -> int | None:
        """A multiplier that turns all the `floats` into integers, if floats can hold those."""
        denominator = self._denominator
        is_of_use = denominator and self._can_be_rounded(self.floats, denominator)
        return denominator if is_of_use else None

    @cached_property
    def _denominator(self) -> int | None:
        of_points = self._transform.denominator(self._points)
        return of_points and of_points**self.degree

    def _can_be_rounded(self, floats: Floats, denominator: int) -> bool:
        most = MOST_WHOLE / (1 + self.roundings)
        return denominator < most and largest_size(floats) * denominator < most

    def exact(self, index: int) -> Vector:
        """Return the features of one row."""
        height = 1 + _BLOCK_CELLS // self._points.shape[1]
        first, block = index - index % height, self._block
        if not block or block[0] != first:
            block = self._block = first, typed_numbers(self._points[first : first + height])
        return self._with_products(self._transform.exactly(block[1].row(index - first)))

    def exact_of(self, rows: Ints) -> list[Vector]:
        """Return the features of some scattered rows, which is quicker than one by one."""
        numbers = typed_numbers(self._points[rows])
        exact = (self._transform.exactly(numbers.row(place)) for place in range(len(rows)))
        return list(map(self._with_products, exact))

    def _with_products(self, x: Vector) -> Vector:
        if self.degree == 1:
            return x
        by_size = enumerate(_products(np.array(x.numerators, object), self.degree, mul), 1)
        return Vector.joined(Vector(each.tolist(), x.denominator**size) for size, each in by_size)

    def in_limbs(self, rows: Ints) -> tuple[Ints, Vector]:
        """Return these rows' features as large integers (see `limbs`), and each column's scale."""
        numbers, width = typed_numbers(self._points[rows]), self._points.shape[1]
        mean = self._transform.mean(width)
        common = math.lcm(mean.denominator, *(unit.denominator for unit in numbers.units))
        units = limbs.limbs_of([int(unit * common) for unit in numbers.units])
        centre = limbs.limbs_of([n * (common // mean.denominator) for n in mean.numerators])

        found: Ints = np.zeros((1, len(rows), self.floats.shape[1]), np.int32)
        for part in chunks(len(rows), _WORK_PER_CELL * found.shape[2]):
            x = limbs.carried(numbers.wholes[None, part])
            x = limbs.product(x, units[:, numbers.places[part]])
            if centre.any():
                x = limbs.difference(x, centre[:, None])
            column = 0
            for each in _products(x, self.degree, limbs.product) if self.degree > 1 else [x]:
                if len(each) > len(found):
                    found = limbs.padded(found, len(each))
                found[: len(each), part, column : column + each.shape[2]] = each
                column += each.shape[2]
        factors = self._transform.factors(width)
        return found, self._with_products(Vector(factors.numerators, factors.denominator * common))
