"""The events that the learning loop emits. Every view, table and CSV file is built from them."""

from dataclasses import dataclass

import numpy as np

from ..exact.arrays import Floats, Ints
from ..exact.vector import Vector, signed_float
from .spaces.base import Space, State

_SHOWN_FIELDS = ("t", "row", "label", "score", "weights_before", "weights_after")


@dataclass(eq=False, slots=True, repr=False)
class Visit:
    """One visit of the loop to a point, with the exact weights `before` and `after` it.

    The properties give the same values as floats. Some of them depend on the algorithm:

    - a batch visit has no single point, so `row`, `point`, `label` and `score` are None;
    - a kernel's w has no coordinates, so the weights are None;
    - in a multiclass run, the weights have one row per class, and the score is that of the point's
      correct class.
    """

    space: Space
    number: int
    """Number of this visit, counted from 1."""
    t: int
    """Number of updates so far, including any made by this visit."""
    visited: int
    """Index that the visiting order chose, counted from 0 among the points in use."""
    before: State
    after: State

    @property
    def updated(self) -> bool:
        return isinstance(self, Step)

    @property
    def pass_number(self) -> int:
        """Number of the current pass, counted from 1."""
        return (self.number - 1) // self.space.visits_per_pass + 1

    @property
    def index(self) -> int | None:
        """The same as `visited`, or None if the visit is not to a single point."""
        return self.visited if self.space.visits_single_rows else None

    @property
    def row(self) -> int | None:
        """The point's row number as the user sees it, counted from 1."""
        return None if self.index is None else self.space.data.row_number(self.index)

    @property
    def point(self) -> Floats | None:
        """The point's features, without x₀."""
        return None if self.index is None else self.space.rows.point(self.index)

    @property
    def x(self) -> Floats | None:
        """The point's features, with x₀ in front."""
        point = self.point
        return None if point is None else np.append(self.space.x0, point)

    @property
    def label(self) -> int | None:
        return None if self.index is None else int(self.space.labels[self.index])

    @property
    def score(self) -> float | None:
        """The score w·x before any update, minus the threshold if there is one."""
        if self.index is None:
            return None
        return signed_float(self.space.score(self.before, self.index))

    @property
    def output(self) -> int | None:
        """The class that the score predicts."""
        return None if self.index is None else self.space.output(self.before, self.index)

    @property
    def weights_before(self) -> Floats | None:
        return self._in_floats(self.space.vector(self.before))

    @property
    def weights_after(self) -> Floats | None:
        return self._in_floats(self.space.vector(self.after))

    def _in_floats(self, vector: Vector | None) -> Floats | None:
        return None if vector is None else self.space.shaped(vector.floats() + 0.0)

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={getattr(self, name)!r}" for name in _SHOWN_FIELDS)
        return f"{type(self).__name__}({fields})"


class Step(Visit):
    """A visit that made an update, namely update number t."""

    __slots__ = ()

    @property
    def added(self) -> Floats | None:
        """The vector that the update added to w."""
        before = self.space.vector(self.before)
        after = self.space.vector(self.after)
        return None if before is None or after is None else self._in_floats(after - before)

    @property
    def rows_added(self) -> Ints:
        """Indices of the points that the update added: one point, or all mistakes in batch."""
        return self.space.rows_added(self.before, self.visited)

    @property
    def size(self) -> int:
        """Number of points that the update added."""
        return 1 if self.index is not None else len(self.rows_added)
