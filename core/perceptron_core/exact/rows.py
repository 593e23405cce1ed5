"""The augmented points as exact numbers, and scores whose signs are exact.

Scores are first computed in floats, with a bound on their error. A score that is too close to 0 for
that bound is computed again exactly.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, lru_cache

import numpy as np

from . import limbs
from .arrays import Floats, Ints, column_sizes, largest_size, row_dots
from .features import Features
from .limbs import RowsInLimbs
from .rounding import EPSILON, TINY, WHOLE_FLOATS
from .typed_numbers import MOST_WHOLE, typed
from .vector import Number, Vector, signed_float
from .vectors import Vectors

_KEPT_CELLS = 1 << 20
_FEW_ROWS = 50
_CLEARANCE = 1_000  # so that a score has three correct digits, not only the correct sign
_CELLS_PER_CUT = 4_000  # fixed cost of splitting values into limbs, measured in values


class Rows:
    """The augmented points, one in each row.

    `z` holds y·x·unit in floats, with x₀ first. If `is_whole` is true, those floats are exact.
    """

    def __init__(self, features: Features, x0: float, labels: Ints | None = None) -> None:
        """Build the rows. Without `labels`, they are not scaled to integers, as none is summed."""
        self.features = features
        self.points = features.floats
        self.x0 = typed(x0)
        self.labels = np.ones(len(self.points), np.int8) if labels is None else labels

        unit = 0 if labels is None else math.lcm(features.denominator or 0, self.x0.denominator)
        self.is_whole = (
            0 < unit < MOST_WHOLE and unit * max(abs(x0), largest_size(self.points)) < MOST_WHOLE
        )
        self.unit = unit if self.is_whole else 1
        factors = self.labels * float(self.unit)
        self.z = np.empty((len(self.points), self.points.shape[1] + 1))
        self.z[:, 0] = x0 * factors
        np.multiply(self.points, factors[:, None], out=self.z[:, 1:])
        if self.is_whole:
            np.rint(self.z, out=self.z)
        self.error = 0.0 if self.is_whole else EPSILON * features.roundings
        """The relative error that scaling and products add to an entry of z."""

        self._kept: dict[int, Vector] = {}
        self._latest: tuple[Vector | None, Floats] = None, np.empty(0)
        self._cells_cut = 0

    def __len__(self) -> int:
        return len(self.z)

    def __getitem__(self, index: int) -> Vector:
        """Return x, with x₀ in front."""
        if (x := self._kept.get(index)) is None:
            if len(self._kept) * (self.z.shape[1] + 16) > _KEPT_CELLS:
                self._kept.clear()
            x = self._kept[index] = self._exact_row(index)
        return x

    def _exact_row(self, index: int) -> Vector:
        if self.is_whole:
            row = self.z[index] * self.labels[index]
            return Vector(row.astype(np.int64).tolist(), self.unit)
        return Vector.joined([Vector.of([self.x0]), self.features.exact(index)])

    def point(self, index: int) -> Floats:
        """Return the floats that are nearest to x, without x₀."""
        return self[index].floats()[1:] if self.error else self.points[index].copy()

    def points_of(self, rows: Ints) -> Floats:
        """Return `point` of each of these rows."""
        if not (self.error and len(rows)):
            return self.points[rows]
        distinct, places = np.unique(rows, return_inverse=True)
        return np.array(list(map(self.point, distinct.tolist())))[places]

    @cached_property
    def signed_floats(self) -> Floats:
        """y·x in floats, not scaled to integers. A rule uses it once w has been rounded."""
        return self.z if self.unit == 1 else self.z / self.unit

    @cached_property
    def column_sizes(self) -> Floats:
        return column_sizes(self.z)

    @cached_property
    def lengths(self) -> tuple[Floats, float]:
        """Upper bounds on the length of each row of z, and the largest of them."""
        lengths = np.sqrt(row_dots(self.z, self.z)) + 1e-150  # a square can underflow
        return lengths, float(lengths.max())

    def __matmul__(self, w: Vector) -> Floats:
        """Return the score w·x of every row. Its sign is exact."""
        latest = self._latest  # a step asks for the same scores more than once
        if latest[0] is not w:
            latest = self._latest = w, self.signed_scores([w])[0] * self.labels + 0.0
        return latest[1]

    def errors(self, weights: Vectors) -> Floats:
        """Return, for each w, the largest rounding error of any score computed in floats."""
        sizes = abs(weights.scaled) @ self.column_sizes
        share = weights.error + self.error + EPSILON * (self.z.shape[1] + 2)
        lengths = abs(weights.scaled).sum(axis=1)
        underflow = TINY * (self.z.shape[1] + lengths + self.column_sizes.sum())
        errors = sizes * share + np.where(lengths > 0, underflow, 0.0)
        return np.where(self.is_whole & (weights.error == 0) & (sizes < WHOLE_FLOATS), 0.0, errors)

    def signed_scores(self, vectors: Sequence[Vector], threshold: Number = 0) -> Floats:
        """Return y·(w·x − threshold) for every w and every row. Its sign is exact."""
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

    def signs(self, weights: Vectors, threshold: Number, of_zero: int) -> Floats:
        """Return the sign of y·(w·x − threshold) for every w and every row. A 0 gets `of_zero`."""

        def carefully(chosen: Vectors) -> Floats:
            scores = self.signed_scores(chosen, threshold)
            return np.where(scores == 0, float(of_zero), np.sign(scores))

        if threshold:
            return carefully(weights)
        # Divided by twice its error, a reliable score is beyond ±1. Clipping is a fast sign().
        errors = self.errors(weights)
        with np.errstate(over="ignore", invalid="ignore"):
            signs: Floats = weights.scaled / np.where(errors, 2 * errors, 1)[:, None] @ self.z.T
        signs.clip(-1, 1, out=signs)
        (unclear,) = np.nonzero(np.vecdot(signs, signs) != len(self))
        if len(unclear):
            signs[unclear] = carefully(weights.taking(unclear))
        return signs

    def least(self, w: Vector) -> tuple[int, Fraction, Floats]:
        """Return the row with the lowest y·(w·x), its exact score, and all scores in floats."""
        weights = Vectors.of([w])
        scores = self.z @ weights.scaled[0]
        close = np.flatnonzero(scores <= scores.min() + 2 * self.errors(weights)[0])
        if (
            len(close) > max(_FEW_ROWS, len(w)) and not self.error
        ):  # equal floats are then equal numbers
            close = close[np.unique(self.z[close], axis=0, return_index=True)[1]]
        scores /= weights.divisor * self.unit
        self._keep(close[:_FEW_ROWS])
        exact = {row: self._signed_product(w, row) for row in close.tolist()}
        scores[close] = list(map(float, exact.values()))
        row = min(exact, key=exact.__getitem__)
        return row, exact[row], scores

    def _keep(self, rows: Ints) -> None:
        """Compute and cache the exact values of several rows at once."""
        new = np.array([row for row in rows.tolist() if row not in self._kept], int)
        if len(new) and not self.is_whole:
            for row, x in zip(new.tolist(), self.features.exact_of(new), strict=True):
                self._kept[row] = Vector.joined([Vector.of([self.x0]), x])

    def _signed_product(self, w: Vector, row: int) -> Fraction:
        """Return y·(w·x) exactly. The zeros of a sparse row cost nothing."""
        if not self.is_whole:
            return int(self.labels[row]) * (w @ self[row])
        (used,) = self.z[row].nonzero()
        pairs = zip(used.tolist(), self.z[row, used].tolist(), strict=True)
        total = sum(w.numerators[j] * int(entry) for j, entry in pairs)
        return Fraction(total, w.denominator * self.unit)

    def signed_sum(self, rows: Ints, times: Ints | None = None) -> Vector:
        """Return Σ times·y·x over these rows, exactly. `times` holds non-negative integers."""
        if times is None or times.sum(dtype=float) <= limbs.MOST_TERMS:
            table = self.in_limbs(rows)
            return table.exact(table.total(rows, times))
        base = max(2, limbs.MOST_TERMS // len(rows))
        return self.signed_sum(rows, times % base) + base * self.signed_sum(rows, times // base)

    def in_limbs(self, rows: Ints) -> RowsInLimbs:
        """Return y·x as large integers (see `limbs`), for at least these rows.

        Only the requested rows are split, until that has cost as much as splitting all the rows.
        """
        if self._are_their_own_limbs or self._cells_cut + _CELLS_PER_CUT >= self.z.size:
            return self._all_in_limbs
        is_wanted = np.zeros(len(self), bool)
        is_wanted[rows] = is_wanted[0] = True  # a table needs some row
        distinct = np.flatnonzero(is_wanted)
        if 2 * len(distinct) > len(self):
            self._cells_cut = self.z.size
            return self._all_in_limbs
        self._cells_cut += _CELLS_PER_CUT + len(distinct) * self.z.shape[1]
        return RowsInLimbs(*self._cut(distinct), distinct)

    @cached_property
    def _are_their_own_limbs(self) -> bool:
        return bool(self.is_whole and self.column_sizes.max() <= limbs.BASE)

    @cached_property
    def _all_in_limbs(self) -> RowsInLimbs:
        if self._are_their_own_limbs:
            return RowsInLimbs(self.z[:, None], Vector([1] * self.z.shape[1], self.unit))
        return RowsInLimbs(*self._cut(np.arange(len(self))))

    def _cut(self, rows: Ints) -> tuple[Floats, Vector]:
        """Return these rows' y·x as large integers (see `limbs`), and each column's scale."""
        features, worth = self.features.in_limbs(rows)
        table = np.zeros((len(rows), len(features), self.z.shape[1]), np.float32)
        table[:, 0, 0] = 1
        table[:, :, 1:] = features.swapaxes(0, 1)
        table *= self.labels[rows, None, None]
        return table, Vector.joined([Vector.of([self.x0]), worth])
