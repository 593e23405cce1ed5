"""Sequences of vectors of rational numbers, with float approximations for numpy."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar, overload

import numpy as np

from .arrays import Floats, Ints, largest_size
from .rounding import EPSILON, WHOLE_FLOATS
from .vector import OfFloats, Rounded, Vector, signed_float

Entry = TypeVar("Entry")


class MadeOnDemand(Sequence[Entry]):
    """A sequence whose entries are expensive, so each is computed only when requested."""

    def __init__(self, count: int, make: Callable[[int], Entry]) -> None:
        self._places = range(count)
        self._make = make

    def __len__(self) -> int:
        return len(self._places)

    @overload
    def __getitem__(self, index: int) -> Entry: ...
    @overload
    def __getitem__(self, index: slice) -> list[Entry]: ...
    def __getitem__(self, index: int | slice) -> Entry | list[Entry]:
        if isinstance(index, slice):
            return list(map(self._make, self._places[index]))
        return self._make(self._places[index])


class Vectors(MadeOnDemand[Vector]):
    """A sequence of exact vectors, with their approximations in floats.

    Each row of `scaled`, divided by `divisor`, approximates one vector. `exact` computes that
    vector exactly.
    """

    def __init__(
        self, scaled: Floats, divisor: float, error: float, exact: Callable[[int], Vector]
    ) -> None:
        super().__init__(len(scaled), exact)
        self.scaled = scaled
        self.divisor = divisor
        self.error = error
        """The largest relative error of an entry. If it is 0, `scaled` holds exact integers."""

    @classmethod
    def of(cls, vectors: Sequence[Vector]) -> "Vectors":
        if isinstance(vectors, Vectors):
            return vectors
        if any(isinstance(vector, Rounded) for vector in vectors):
            return cls._in_floats(vectors)
        denominator = math.lcm(*{vector.denominator for vector in vectors})
        if denominator < WHOLE_FLOATS:
            with suppress(OverflowError):
                whole = np.array([vector.numerators for vector in vectors], float)
                whole *= np.array([[denominator // v.denominator] for v in vectors], float)
                if largest_size(whole) < WHOLE_FLOATS:
                    return cls(whole, denominator, 0.0, vectors.__getitem__)
        return cls._in_floats(vectors)

    @classmethod
    def _in_floats(cls, vectors: Sequence[Vector]) -> "Vectors":
        floats = np.array([vector.floats() for vector in vectors])
        for which, entry in np.argwhere(floats == 0).tolist():  # it may only be very small
            if not isinstance(vectors[which], OfFloats) and vectors[which].numerators[entry]:
                floats[which, entry] = signed_float(vectors[which][entry])
        return cls(floats, 1.0, EPSILON, vectors.__getitem__)

    def floats(self) -> Floats:
        return self.scaled / self.divisor + 0.0  # adding 0 turns −0 into 0

    def taking(self, chosen: Ints) -> "Vectors":
        """Return only the vectors at these indices."""
        return Vectors(
            self.scaled[chosen], self.divisor, self.error, lambda k: self[chosen.item(k)]
        )
