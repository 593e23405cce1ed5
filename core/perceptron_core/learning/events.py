"""What the loop emits. Every view, table and CSV is made from these events."""

from dataclasses import dataclass

import numpy as np

from ..exact.arrays import Floats, Ints
from ..exact.vector import Vector, signed_float
from .spaces.base import Space, State


@dataclass(eq=False, slots=True, repr=False)
class Visit:
    """The rule looked at one row, and turned the state `before` into the state `after`.

    A batch visit has no single row: `index`, `row`, `point`, `label` and `score` are None.
    A kernel's w has no coordinates: the weights are None.
    With several classes the weights have one row for each, and the score is the row's own class's.
    """

    space: Space
    number: int
    """Which visit of the run, from 1."""
    t: int
    """The updates so far, this visit's included."""
    visited: int
    before: State
    after: State

    @property
    def updated(self) -> bool:
        """A rule returns the very state that it was given if it makes no update."""
        return self.after is not self.before

    @property
    def index(self) -> int | None:
        """Which of the points in use, from 0."""
        return self.space.row_visited(self.visited)

    @property
    def row(self) -> int | None:
        """The row as the user counts it, from 1."""
        return None if self.index is None else self.space.data.row_number(self.visited)

    @property
    def point(self) -> Floats | None:
        """Without x₀."""
        return None if self.index is None else self.space.rows.point(self.visited)

    @property
    def x(self) -> Floats | None:
        """With x₀ in front."""
        return (
            None
            if self.index is None
            else np.append(self.space.x0, self.space.rows.point(self.visited))
        )

    @property
    def label(self) -> int | None:
        return None if self.index is None else int(self.space.labels[self.visited])

    @property
    def score(self) -> float | None:
        """w·x before the update, less any threshold."""
        if self.index is None:
            return None
        return signed_float(self.space.score(self.before, self.visited))

    @property
    def output(self) -> int | None:
        """The class that the score predicts."""
        return None if self.index is None else self.space.output(self.before, self.visited)

    @property
    def pass_number(self) -> int:
        """From 1."""
        return (self.number - 1) // self.space.visits_per_pass + 1

    @property
    def weights_before(self) -> Floats | None:
        return self._floats(self.space.vector(self.before))

    @property
    def weights_after(self) -> Floats | None:
        return self._floats(self.space.vector(self.after))

    def _floats(self, vector: Vector | None) -> Floats | None:
        return None if vector is None else self.space.shaped(vector.floats() + 0.0)

    def __repr__(self) -> str:
        names = ("t", "row", "label", "score", "weights_before", "weights_after")
        return f"{type(self).__name__}({', '.join(f'{n}={getattr(self, n)!r}' for n in names)})"


class Step(Visit):
    """A visit that made an update: update number t."""

    __slots__ = ()

    @property
    def added(self) -> Floats | None:
        """What the update added to w."""
        before, after = self.space.vector(self.before), self.space.vector(self.after)
        return None if before is None or after is None else self._floats(after - before)

    @property
    def rows_added(self) -> Ints:
        return self.space.rows_added(self.visited, self.before)

    @property
    def size(self) -> int:
        """How many points the update added."""
        return 1 if self.index is not None else len(self.rows_added)
