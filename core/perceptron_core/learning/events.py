"""The loop emits these events. Every view, table and CSV is made from them."""

from dataclasses import dataclass

import numpy as np

from ..exact.arrays import Floats, Ints
from ..exact.vector import Vector, signed_float
from .spaces.base import Space, State

_SHOWN_FIELDS = ("t", "row", "label", "score", "weights_before", "weights_after")


@dataclass(eq=False, slots=True, repr=False)
class Visit:
    """The loop looked at one row, with the exact weights `before`, and left them as `after`.

    The properties give the same in floats. Some forms lack some of them:

    - a batch visit has no single row, so `row`, `point`, `label` and `score` are None;
    - a kernel's w has no coordinates, so the weights are None;
    - with several classes the weights have a row for each, and the score is the row's own class's.
    """

    space: Space
    number: int
    """The visits are numbered from 1."""
    t: int
    """So many updates have been made, this visit's included."""
    visited: int
    """The order gave this index. It counts the points in use from 0."""
    before: State
    after: State

    @property
    def updated(self) -> bool:
        return isinstance(self, Step)

    @property
    def pass_number(self) -> int:
        """The passes are numbered from 1."""
        return (self.number - 1) // self.space.visits_per_pass + 1

    @property
    def index(self) -> int | None:
        """This is `visited`, if that stands for a single point."""
        return self.visited if self.space.visits_single_rows else None

    @property
    def row(self) -> int | None:
        """This is the point's row as the user counts it, from 1."""
        return None if self.index is None else self.space.data.row_number(self.index)

    @property
    def point(self) -> Floats | None:
        """These are the point's features, without x₀."""
        return None if self.index is None else self.space.rows.point(self.index)

    @property
    def x(self) -> Floats | None:
        """These are the point's features, with x₀ in front."""
        point = self.point
        return None if point is None else np.append(self.space.x0, point)

    @property
    def label(self) -> int | None:
        return None if self.index is None else int(self.space.labels[self.index])

    @property
    def score(self) -> float | None:
        """The score is w·x before any update, less any threshold."""
        if self.index is None:
            return None
        return signed_float(self.space.score(self.before, self.index))

    @property
    def output(self) -> int | None:
        """This is the class that the score predicts."""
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
    """A step is a visit that made an update: update number t."""

    __slots__ = ()

    @property
    def added(self) -> Floats | None:
        """This is what the update added to w."""
        before = self.space.vector(self.before)
        after = self.space.vector(self.after)
        return None if before is None or after is None else self._in_floats(after - before)

    @property
    def rows_added(self) -> Ints:
        """The update added the points in these places: one, or in batch all the mistakes."""
        return self.space.rows_added(self.before, self.visited)

    @property
    def size(self) -> int:
        """The update added so many points."""
        return 1 if self.index is not None else len(self.rows_added)
