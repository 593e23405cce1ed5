"""An answer is the numbers that a student wrote. This has the one test of whether they agree."""

import re
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto
from functools import cached_property

import numpy as np

from ..exact.arrays import Bools, Floats
from ..exact.writing import typed_text
from ..learning.forms.notation import Notation

LEEWAY = {"digits": 3, "of_itself": 1e-9, "of_largest": 1e-12}
"""A number of so many digits has been rounded. Beside that, any may be off by these shares."""

BIAS = "b"
"""This name stands for w₀x₀. Other names are w0, w1, and so on."""


class Kind(Enum):
    WEIGHTS = auto()
    """With several classes, the weights of one follow those of the other."""
    ALPHAS = auto()
    """There is one α for each point, and then perhaps b."""


@dataclass(frozen=True, eq=False)
class Answer:
    rows: Floats
    """Final weights make one row, and a table has one for each of its own."""
    is_table: bool = False
    names: tuple[str, ...] = ()
    """These name the weights of one w, if the student named each one."""
    texts: tuple[str, ...] = ()
    """Final weights are kept as they were typed, since 0.30 says more than 0.3."""
    kind: Kind = Kind.WEIGHTS
    doubt: str = ""
    """It might be read otherwise. Unless it is right, this question takes the verdict's place."""
    source: str = ""
    """This says where in the student's text the numbers stood."""

    @property
    def length(self) -> int:
        return int(self.rows.shape[1])

    def places(self, count: int) -> list[int] | None:
        """Return which of our `count` weights each number is, if the names settle that."""
        places = list(map(place_of, self.names))
        if set(places) in (set(range(count)), set(range(1, count))) and len(set(places)) == len(
            places
        ):
            return places
        return None

    def written(self, weights: Floats, notation: Notation, classes: int = 1) -> Floats:
        """Write each row of our weights as this answer writes its own.

        A name is believed. Without names, one number fewer leaves out the bias.
        """
        each_w = weights.reshape(len(weights) * classes, -1)
        count = each_w.shape[1]
        if places := self.places(count):
            factors = [float(notation.x0) if name == BIAS else 1.0 for name in self.names]
            sign = -1 if notation.classes_are_swapped else 1
            written = sign * each_w[:, places] * factors
        else:
            written = notation.written(each_w, with_bias=self.length == classes * count)
        return np.asarray(written.reshape(len(weights), -1))

    def agrees(self, written: Floats) -> Bools:
        """Compare each of our rows with the answer's row in that place, or with its only one."""
        return np.asarray((abs(written - self.rows) <= self.tolerance).all(axis=1))

    @cached_property
    def tolerance(self) -> Floats:
        """Each number may be off by half a unit in its last place, if it has been rounded.

        A short one stands for itself, so 3 is not taken for 3.4. Beside 1.25 it stands for 3.00.
        """
        texts = np.array([self.texts or list(map(typed_text, row)) for row in self.rows.tolist()])
        places = np.vectorize(_decimal_places)(texts)
        digits = np.vectorize(_significant_digits)(texts)
        is_rounded = places.max() > 0 and digits.max() > 1
        of_short = _half_unit(places.max()) if is_rounded else 0.0
        rounding = np.where(digits >= LEEWAY["digits"], _half_unit(places), of_short)
        rounding[np.char.find(texts, "/") >= 0] = 0
        sizes = abs(self.rows)
        noise = LEEWAY["of_itself"] * sizes + LEEWAY["of_largest"] * sizes.max()
        return np.asarray(rounding + noise)


def place_of(name: str) -> int:
    return 0 if name == BIAS else int(re.sub(r"\D", "", name)[:9])


def _half_unit(places: Floats) -> Floats:
    return np.asarray(0.5 * 10.0**-places)


def _decimal_places(text: str) -> int:
    return 0 if "/" in text else max(0, -int(Decimal(text).as_tuple().exponent))


def _significant_digits(text: str) -> int:
    if "/" in text:
        return 0
    number = Decimal(text) if "." in text else Decimal(text).normalize()
    return len(number.as_tuple().digits)
