"""Immutable sets of labelled points."""

import itertools
import math
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ..base import limits
from ..base.errors import InputError
from ..base.keyword import Keyword
from ..base.language import N_, _
from ..base.notes import Note
from ..base.numerals import read_number
from ..exact.arrays import Bools, Floats, Ints, largest_size
from ..exact.writing import subscripted
from .target import Target

THE_REST = N_("the rest")
"""The name of class −1 when one class is compared with all the others."""


class Others(Keyword):
    """Treatment of the rows in a file that belong to other classes."""

    REFUSED = "refused"
    LEFT_OUT = "left out"
    NEGATIVE = "negative"


@dataclass(frozen=True)
class Classes:
    """The names of the classes."""

    negative: str = "−1"
    positive: str = "+1"
    others: Others = Others.REFUSED
    names: tuple[str, ...] = ()
    """Names of the classes 1, 2, 3, …, used when there may be more than two."""

    def name(self, label: int) -> str:
        if self.names:
            return self.names[label - 1]
        if label > 0:
            return self.positive
        return _(THE_REST) if self.others is Others.NEGATIVE else self.negative

    def values(self, labels: Ints) -> NDArray[Any]:
        """Return the labels as the user wrote them: as numbers if all are, or else as names."""
        numbers = np.array([math.nan, *map(read_number, self.names)])
        is_numeric = not np.isnan(numbers[1:]).any()
        return (numbers if is_numeric else np.array(["", *self.names]))[labels]

    def numbers(self, labels: Ints) -> Floats:
        """Return the labels for a table of numbers. A named class is given by its position."""
        values = self.values(labels) if self.names else labels
        return np.where(labels == 0, np.nan, values if values.dtype.kind == "f" else labels)


@dataclass(frozen=True)
class Columns:
    """The file columns that the data came from, so that a test file can be read the same way."""

    features: tuple[int, ...]
    label: int
    label_name: str
    width: int
    one_hot: tuple[int, ...] = ()
    """The columns of a one-hot label.

    If the label is built from all of them, `label` is one past the file's last column.
    """


def dense(points: Any) -> Any:
    """Fill in the zeros of one of scipy's sparse arrays. Anything else is returned as it is."""
    if not hasattr(points, "toarray"):
        return points
    limits.require_table_size(points.shape[0], math.prod(points.shape[1:]))
    return points.toarray()


@dataclass(frozen=True, eq=False)
class Dataset:
    """An immutable set of labelled points. Each edit returns a new dataset."""

    points: Floats = field(default_factory=lambda: np.empty((0, 2)))
    labels: Ints = field(default_factory=lambda: np.empty(0, np.int8))
    """Each point's label: ±1, or 1, 2, 3, … if the classes have `names`. 0 means unknown."""
    file_rows: Ints | None = None
    """Each point's row in its file, from 1, when rows were left out."""
    names: tuple[str, ...] = ()
    classes: Classes = field(default_factory=Classes)
    columns: Columns | None = None
    target: Target | None = None
    notes: tuple[Note, ...] = ()
    """Decisions that were made while reading the file."""
    keeps_empty_classes: bool = False
    """Whether every named class gets weights even if no point has it, as in part of a stream."""

    def __post_init__(self) -> None:
        limits.require_table_size(*self.points.shape)
        if not self.features:
            raise InputError(_("The points have no features."))
        if not largest_size(self.points) <= limits.LARGEST_VALUE:
            index, column = np.argwhere(~(abs(self.points) <= limits.LARGEST_VALUE))[0]
            value = self.points[index, column]
            sentence = _(
                "Row {row}, feature {name}: the value {value:g} is too large. "
                "Values must lie within ±{most:g}; rescale the data."
            )
            if np.isnan(value):
                sentence = _("Row {row}, feature {name} is NaN, not a number.")
            where = {"row": self.row_number(index), "name": self.name(column)}
            raise InputError(sentence.format(**where, value=value, most=limits.LARGEST_VALUE))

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

    def has_table_of(self, other: "Dataset") -> bool:
        """Return whether both have the same points, labels and names."""
        is_named_alike = self.names == other.names and self.classes == other.classes
        return is_named_alike and self.columns == other.columns and self.has_rows_of(other)

    def name(self, feature: int) -> str:
        return self.names[feature] if self.names else subscripted("x", feature + 1)

    def row_numbers(self, indices: Ints) -> Ints:
        """Return the row numbers that the user sees, counted from 1."""
        return indices.astype(np.int64) + 1 if self.file_rows is None else self.file_rows[indices]

    def row_number(self, index: int) -> int:
        return int(self.row_numbers(np.array([index]))[0])

    def index_from_row(self, row: int) -> int:
        """Return the first point at or after a row number."""
        return row - 1 if self.file_rows is None else int(np.searchsorted(self.file_rows, row))

    def index_of_row(self, row: int) -> int | None:
        """Return the point that has this row number, if there is one."""
        index = self.index_from_row(row)
        return index if index < len(self) and self.row_number(index) == row else None

    @cached_property
    def class_labels(self) -> Ints:
        """The labels that occur in the data, in ascending order."""
        if self.keeps_empty_classes:
            return np.arange(1, len(self.classes.names) + 1, dtype=np.int8)
        return np.unique(self.labels)

    def among(self, classes: Classes) -> Self:
        """Convert two classes to the multiclass format: +1 and −1 become the classes 1 and 2."""
        return replace(
            self, labels=np.where(self.labels < 0, np.int8(2), self.labels), classes=classes
        )

    def _with_class(self, label: int) -> tuple[Self, int]:
        """Add the label's class if needed. With a third class, +1 and −1 become classes 1 and 2."""
        names = self.classes.names
        if not names:
            if label < 3:
                return self, 1 if label == 1 else -1
            is_plain = self.classes.positive in ("+1", "1")
            names = ("1", "2") if is_plain else (self.classes.positive, self.classes.negative)
        label = 2 if label < 1 else label
        unused = (
            str(number) for number in itertools.count(len(names) + 1) if str(number) not in names
        )
        classes = Classes(names=(*names, *islice(unused, max(0, label - len(names)))))
        return replace(self.among(classes), target=None), label

    def with_label(self, index: int, label: int) -> Self:
        data, label = self._with_class(label)
        labels = data.labels.copy()
        labels[index] = label
        return replace(data, labels=labels)

    def with_added(self, points: Floats, label: int) -> Self:
        data, label = self._with_class(label)
        rows = self.file_rows
        if rows is not None:
            rows = np.append(rows, rows.max(initial=0) + 1 + np.arange(len(points)))
        return replace(
            data,
            points=np.vstack([self.points, points]),
            labels=np.append(data.labels, np.full(len(points), label, np.int8)),
            file_rows=rows,
        )

    def with_moved(self, index: int, point: Floats) -> Self:
        points = self.points.copy()
        points[index] = point
        return replace(self, points=points)

    def with_flipped(self, indices: list[int]) -> Self:
        labels = self.labels.copy()
        count = len(self.classes.names)  # with several classes, move on to the next class
        labels[indices] = labels[indices] % count + 1 if count else -labels[indices]
        return replace(self, labels=labels)

    def without(self, indices: list[int]) -> Self:
        return replace(
            self,
            points=np.delete(self.points, indices, axis=0),
            labels=np.delete(self.labels, indices),
            file_rows=None if self.file_rows is None else np.delete(self.file_rows, indices),
        )

    def part(self, is_chosen: Bools) -> Self:
        """Return some of the points. They keep their row numbers."""
        rows = self.row_numbers(np.flatnonzero(is_chosen))
        return replace(
            self, points=self.points[is_chosen], labels=self.labels[is_chosen], file_rows=rows
        )

    def merged_with(self, other: "Dataset") -> Self:
        """Put two parts together again, in the order of their row numbers."""
        rows = np.concatenate([each.row_numbers(np.arange(len(each))) for each in (self, other)])
        order = rows.argsort(kind="stable")
        has_gaps = rows.max(initial=0) > len(rows) and len(np.unique(rows)) == len(rows)
        return replace(
            self,
            points=np.vstack([self.points, other.points])[order],
            labels=np.append(self.labels, other.labels)[order],
            file_rows=rows[order] if has_gaps else None,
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

    def with_new_feature(self) -> Self:
        """Return the points with one more feature, which is 0 for all of them."""
        names = self.names
        if names:
            usual = (subscripted("x", number) for number in itertools.count(self.features + 1))
            names = (*names, next(name for name in usual if name not in names))
        columns = self.columns
        if columns:  # as if their file had one more column
            features = (*columns.features, columns.width)
            columns = replace(columns, features=features, width=columns.width + 1)
        points = np.column_stack([self.points, np.zeros(len(self))])
        return replace(self, points=points, names=names, columns=columns, target=None)
