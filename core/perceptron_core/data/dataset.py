"""Labelled points, which never change: each edit makes a new dataset."""

from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from ..base import limits
from ..base.errors import InputError
from ..base.notes import Note
from ..numerics.arrays import Floats, Ints, largest_size
from .target import Target

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def subscripted(letter: str, index: int) -> str:
    return letter + str(index).translate(_SUBSCRIPTS)


@dataclass(frozen=True)
class Classes:
    """What −1 and +1 are called."""

    negative: str = "−1"
    positive: str = "+1"
    others: str = "refused"
    """What became of a file's other classes: 'refused', 'left out' or 'negative'."""

    def name(self, label: int) -> str:
        return self.positive if label > 0 else self.negative


@dataclass(frozen=True)
class Columns:
    """Where in its file the data stood, from 0, so that a test file can be read alike."""

    features: tuple[int, ...]
    label: int
    label_name: str
    width: int


@dataclass(frozen=True, eq=False)
class Dataset:
    points: Floats = field(default_factory=lambda: np.empty((0, 2)))
    labels: Ints = field(default_factory=lambda: np.empty(0, np.int8))
    """±1. In a test set without labels, 0."""
    file_rows: Ints | None = None
    """Each point's row in its file, from 1, when rows were left out."""
    names: tuple[str, ...] = ()
    classes: Classes = field(default_factory=Classes)
    columns: Columns | None = None
    target: Target | None = None
    notes: tuple[Note, ...] = ()
    """What was decided in reading its file."""

    def __post_init__(self) -> None:
        limits.require_table_size(*self.points.shape)
        if not self.features:
            raise InputError("The points have no features.")
        if not largest_size(self.points) <= limits.LARGEST_VALUE:
            index, column = np.argwhere(~(abs(self.points) <= limits.LARGEST_VALUE))[0]
            value = self.points[index, column]
            where = f"Row {self.row_number(index)}, feature {self.name(column)}"
            if np.isnan(value):
                raise InputError(f"{where} is NaN, not a number.")
            raise InputError(
                f"{where}: the value {value:g} is too large. "
                f"Values must lie within ±{limits.LARGEST_VALUE:g}; rescale the data."
            )

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def features(self) -> int:
        return int(self.points.shape[1])

    @property
    def is_labelled(self) -> bool:
        return bool(self.labels.all())

    def has_rows_of(self, other: "Dataset") -> bool:
        return self is other or (
            np.array_equal(self.labels, other.labels) and np.array_equal(self.points, other.points)
        )

    def name(self, feature: int) -> str:
        return self.names[feature] if self.names else subscripted("x", feature + 1)

    def row_numbers(self, indices: Ints) -> Ints:
        """The rows as the user counts them."""
        return indices.astype(np.int64) + 1 if self.file_rows is None else self.file_rows[indices]

    def row_number(self, index: int) -> int:
        return int(self.row_numbers(np.array([index]))[0])

    def index_from_row(self, row: int) -> int:
        """The first point at or after a row number."""
        return row - 1 if self.file_rows is None else int(np.searchsorted(self.file_rows, row))

    def with_added(self, points: Floats, label: int) -> Self:
        rows = self.file_rows
        if rows is not None:
            rows = np.append(rows, rows.max(initial=0) + 1 + np.arange(len(points)))
        return replace(
            self,
            points=np.vstack([self.points, points]),
            labels=np.append(self.labels, np.full(len(points), label, np.int8)),
            file_rows=rows,
        )

    def with_moved(self, index: int, point: Floats) -> Self:
        points = self.points.copy()
        points[index] = point
        return replace(self, points=points)

    def with_flipped(self, indices: list[int]) -> Self:
        labels = self.labels.copy()
        labels[indices] *= -1
        return replace(self, labels=labels)

    def without(self, indices: list[int]) -> Self:
        return replace(
            self,
            points=np.delete(self.points, indices, axis=0),
            labels=np.delete(self.labels, indices),
            file_rows=None if self.file_rows is None else np.delete(self.file_rows, indices),
        )

    def with_swapped(self, first: int, second: int) -> Self:
        order = np.arange(len(self))
        order[[first, second]] = second, first
        return replace(self, points=self.points[order], labels=self.labels[order])

    def with_features(self, chosen: list[int]) -> Self:
        columns = self.columns
        if columns:
            columns = replace(columns, features=tuple(columns.features[j] for j in chosen))
        return replace(
            self,
            points=self.points[:, chosen],
            names=tuple(self.name(j) for j in chosen),
            columns=columns,
            target=None,
        )
