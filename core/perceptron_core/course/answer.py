"""The numbers that a student wrote, and the single test of whether they agree with ours."""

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
"""The digits from which a number counts as rounded, and the relative errors that are allowed."""

BIAS = "b"
"""The name for w₀x₀. The other names are w0, w1, and so on."""


class Kind(Enum):
    """What the numbers of an answer stand for."""

    WEIGHTS = auto()
    """Weights. With several classes, the weight vectors follow one another."""
    ALPHAS = auto()
    """One α for each point, optionally followed by b."""


@dataclass(frozen=True, eq=False)
class Answer:
    """A student's final weights or table, as numbers."""

    rows: Floats
    """A single row for final weights, or one row for each row of a table."""
    is_table: bool = False
    names: tuple[str, ...] = ()
    """Names of the weights in one w, if the student named each one."""
    texts: tuple[str, ...] = ()
    """The final weights as they were typed, since 0.30 is more precise than 0.3."""
    kind: Kind = Kind.WEIGHTS
    doubt: str = ""
    """A question to ask if the answer is ambiguous. It replaces any verdict except “right”."""
    source: str = ""
    """Description of where the numbers were found in the student's text."""

    @property
    def length(self) -> int:
        return int(self.rows.shape[1])

    def places(self, count: int) -> list[int] | None:
        """Return the index of each number among our `count` weights, if the names determine it."""
        places = list(map(place_of, self.names))
        if set(places) in (set(range(count)), set(range(1, count))) and len(set(places)) == len(
            places
        ):
            return places
        return None

    def written(self, weights: Floats, notation: Notation, classes: int = 1) -> Floats:
        """Convert each row of our weights to the notation of this answer.

        If the student named the numbers, as in `b = 1`, the names say which weight each one is. If
        there are no names and one number is missing, that is taken to be the bias.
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
        """Compare each of our rows with the answer's row. A one-row answer is compared with all."""
        return np.asarray((abs(written - self.rows) <= self.tolerance).all(axis=1))

    @cached_property
    def tolerance(self) -> Floats:
        """The allowed error of each number: half a unit in its last place, if it is rounded.

        A short number is taken as exact, so 3 does not match 3.4. Next to 1.25, it is read as 3.00.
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
