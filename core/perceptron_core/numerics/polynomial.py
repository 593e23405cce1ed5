"""Polynomial features: every product of the features, up to a degree."""

import math
from itertools import combinations_with_replacement

import numpy as np

from ..base import limits
from .arrays import Floats
from .typed_numbers import common_denominator, on_paper


def product_count(features: int, degree: int) -> int:
    return math.comb(features + degree, degree) - 1


class Products:
    """x₁, x₂, x₁², x₁x₂, x₂², … Products of typed numbers come out as they are on paper."""

    def __init__(self, training: Floats, degree: int) -> None:
        self.degree = degree
        if degree > 1:
            limits.require_table_size(len(training), product_count(training.shape[1], degree))
            self._denominator = common_denominator(training) or 0

    def __call__(self, points: Floats) -> Floats:
        if self.degree == 1:
            return points
        parts, features = [points], range(points.shape[1])
        for size in range(2, self.degree + 1):
            first, *others = np.array(list(combinations_with_replacement(features, size))).T
            product = points[:, first]
            with np.errstate(over="ignore", invalid="ignore"):
                for factor in others:
                    product *= points[:, factor]
            parts.append(
                on_paper(np.nan_to_num(product).clip(-1e100, 1e100), self._denominator**size, size)
            )
        return np.hstack(parts)
