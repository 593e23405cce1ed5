"""The augmented points as exact numbers, and the one place where a score's sign is decided.

A column of typed numbers stands for those decimals or fractions, and any other column for its
floats' own binary values. Scores are first worked out in floats, with a bound on their error.
One that is not clear of that bound is worked out again exactly.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, lru_cache

import numpy as np

from .arrays import Floats, Ints, chunks, column_sizes, largest_size, reduced_by_column, row_dots
from .limbs import Limbs
from .rounding import EPSILON, TINY, WHOLE_FLOATS
from .typed_numbers import MOST_DIGITS, common_denominator, typed
from .vector import Number, Vector, Vectors, signed_float

_COLUMNS_READ_APART = 2_000
_KEPT_CELLS = 1 << 20
_CLEARANCE = 1_000  # so that a score has three right digits, and not just the right sign
_DIGIT = 1 << 26


def denominators_of(points: Floats, x0: float) -> list[int]:
    """For x₀ and each feature; 0 where the numbers were not typed."""
    first, features = typed(x0).denominator, points.shape[1]
    first = first if max(first, abs(x0) * first) < MOST_DIGITS else 0
    if (shared := common_denominator(points)) or features > _COLUMNS_READ_APART:
        return [first] + [shared or 0] * features
    return [first, *(common_denominator(column) or 0 for column in points.T)]


class Rows:
    """`z` holds y·x·unit in floats, with x₀ in front. If `is_whole`, it holds them exactly."""

    def __init__(
        self, points: Floats, x0: float, labels: Ints | None = None, like: "Rows | None" = None
    ) -> None:
        """New points are read `like` the training points, so that equal floats are equal."""
        self.points, self.x0 = points, x0
        self.labels = np.ones(len(points), np.int8) if labels is None else labels
        self.denominators: list[int] = like.denominators if like else denominators_of(points, x0)
        self.z = np.empty((len(points), points.shape[1] + 1))
        self.z[:, 0], self.z[:, 1:] = x0, points
        unit = 0 if like else math.lcm(*set(self.denominators))
        self.is_whole = 0 < unit < MOST_DIGITS and unit * largest_size(self.z) < MOST_DIGITS
        self.unit = unit if self.is_whole else 1
        self.z *= self.labels[:, None] * float(self.unit)
        if self.is_whole:
            np.rint(self.z, out=self.z)
        self._kept: dict[int, Vector] = {}
        self._latest: tuple[Vector | None, Floats] = None, np.empty(0)

    def __len__(self) -> int:
        return len(self.z)

    def __getitem__(self, index: int) -> Vector:
        """x, with x₀ in front."""
        if (x := self._kept.get(index)) is None:
            if len(self._kept) * (self.z.shape[1] + 16) > _KEPT_CELLS:
                self._kept.clear()
            x = self._kept[index] = self._exact_row(index)
        return x

    def _exact_row(self, index: int) -> Vector:
        row = self.z[index] * self.labels[index]
        if self.is_whole:
            return Vector(row.astype(np.int64).tolist(), self.unit)
        return Vector.of(map(_exact_value, row.tolist(), self.denominators))

    @cached_property
    def column_sizes(self) -> Floats:
        return column_sizes(self.z)

    @cached_property
    def lengths(self) -> tuple[Floats, float]:
        """No less than the length of each row of z, and the greatest of those."""
        lengths = np.sqrt(row_dots(self.z, self.z)) + 1e-150  # a square can underflow
        return lengths, float(lengths.max())

    def __matmul__(self, w: Vector) -> Floats:
        """The score w·x of every row. Its sign is exact."""
        latest = self._latest  # a step asks for the same scores more than once
        if latest[0] is not w:
            latest = self._latest = w, self.signed_scores([w])[0] * self.labels + 0.0
        return latest[1]

    def errors(self, weights: Vectors) -> Floats:
        """For each w, the most by which `weights.scaled @ z.T` can be off."""
        sizes = abs(weights.scaled) @ self.column_sizes
        share = weights.error + EPSILON * (self.z.shape[1] + 2)
        errors = sizes * share + TINY * self.z.shape[1] * weights.scaled.any(axis=1)
        return np.where(self.is_whole & (weights.error == 0) & (sizes < WHOLE_FLOATS), 0.0, errors)

    def signed_scores(self, vectors: Sequence[Vector], threshold: Number = 0) -> Floats:
        """y·(w·x − threshold) for every w and every row. Its sign is exact."""
        weights = Vectors.of(vectors)
        scores, errors = weights.scaled @ self.z.T, _CLEARANCE * self.errors(weights)
        if threshold:
            scaled = float(threshold * Fraction(weights.divisor) * self.unit)
            scores -= scaled * self.labels
            errors += _CLEARANCE * EPSILON * abs(scaled)
        unclear = np.flatnonzero(abs(scores) < errors[:, None]).tolist() if errors.any() else []
        scores /= weights.divisor * self.unit
        exact = lru_cache(1)(weights.__getitem__)
        for which, row in (divmod(index, len(self)) for index in unclear):
            if threshold or np.logical_and(weights.scaled[which], self.z[row]).any():
                score = exact(which) @ self[row] - threshold
                scores[which, row] = signed_float(score) * self.labels[row]
        return scores

    def least(self, w: Vector) -> tuple[int, Fraction, Floats]:
        """The row of the least y·(w·x), that score exactly, and every row's in floats."""
        weights = Vectors.of([w])
        scores = self.z @ weights.scaled[0]
        close = np.flatnonzero(scores <= scores.min() + 2 * self.errors(weights)[0])
        if len(close) > 50:
            close = close[np.unique(self.z[close], axis=0, return_index=True)[1]]
        scores /= weights.divisor * self.unit
        exact = {row: int(self.labels[row]) * (w @ self[row]) for row in close.tolist()}
        scores[close] = list(map(float, exact.values()))
        row = min(exact, key=exact.__getitem__)
        return row, exact[row], scores

    @cached_property
    def limbs(self) -> Limbs:
        columns = self.z.shape[1]
        if self.is_whole:
            return Limbs(self.column_sizes, np.zeros(columns, int), [self.unit] * columns)
        smallest = np.full(columns, np.inf)
        for part in chunks(*self.z.shape):
            sizes: Floats = abs(self.z[part])
            sizes[sizes == 0] = np.inf
            smallest = np.minimum(smallest, reduced_by_column(np.minimum, sizes))
        is_binary = (np.array(self.denominators) == 0) & (smallest < np.inf)
        lowest_bit = np.where(is_binary, np.maximum(np.frexp(smallest)[1] - 53, -1074), 0)
        denominators = [each or 1 for each in self.denominators]
        return Limbs(self.column_sizes * denominators + 1.0 * ~is_binary, lowest_bit, denominators)

    @cached_property
    def _all_limbs(self) -> Floats:
        return self._split(self.z)

    def _split(self, z: Floats) -> Floats:
        if not self.is_whole and any(self.denominators):
            z = np.where(self.denominators, np.rint(z * self.denominators), z)
        return self.limbs.split(z)

    def limbs_of(self, rows: Ints) -> Floats:
        """Of y·x, for each of these rows."""
        if self.z.size * self.limbs.count <= 4 * _KEPT_CELLS:
            return self._all_limbs.take(rows, axis=0)
        return self._split(self.z.take(rows, axis=0))

    def limb_sum(self, rows: Ints, times: Ints | None = None) -> Floats:
        """Σ times·y·x over these rows. The times may add up to 2²⁷."""
        if len(rows) > 2 * len(self):
            counts = np.bincount(rows, times, len(self))
            rows = np.flatnonzero(counts)
            times = counts[rows]
        total = np.zeros((self.limbs.count, self.z.shape[1]))
        for part in chunks(len(rows), total.size):
            limbs = self.limbs_of(rows[part]).reshape(-1, total.size)
            total += ((np.ones(len(limbs)) if times is None else times[part]) @ limbs).reshape(
                total.shape
            )
        return total

    def signed_sum(self, rows: Ints, times: Ints | None = None) -> Vector:
        """Σ times·y·x over these rows, exactly. The times are whole, and not negative."""
        if times is None or times.sum(dtype=float) <= 2 * _DIGIT:
            return self.limbs.exact(self.limb_sum(rows, times))
        base = max(2, 2 * _DIGIT // len(rows))
        lowest = self.limbs.exact(self.limb_sum(rows, times % base))
        return lowest + base * self.signed_sum(rows, times // base)


def _exact_value(value: float, denominator: int) -> Fraction | float:
    if not (denominator and value):
        return value
    whole = round(value * denominator)
    return Fraction(whole, denominator) if whole / denominator == value else typed(value)
