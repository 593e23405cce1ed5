"""Turn what was typed or passed for a setting into its value, or say what it must be."""

import math
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, TypeVar

from . import limits
from .errors import InputError
from .numerals import in_ascii, read_number

STARTS = ("zero", "random", "least-squares")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(,\d{3})+")
Value = TypeVar("Value")


def named(name: str, parse: Callable[[Any], Value], value: Any) -> Value:
    """Parse a value, and name it in the complaint."""
    try:
        return parse(value)
    except InputError as error:
        raise InputError(f"{name.replace('_', '-')} must be {error}, not {value!r:.60}.") from None


def number(value: Any) -> float:
    parsed = math.nan
    with suppress(TypeError, ValueError, OverflowError):
        parsed = read_number(value) if isinstance(value, str) else float(value)
    if math.isnan(parsed):
        raise InputError("a number, such as 2, 0.5 or 1/3")
    if parsed and not limits.SMALLEST_VALUE <= abs(parsed) <= limits.LARGEST_VALUE:
        raise InputError(
            f"a number whose size is between {limits.SMALLEST_VALUE:g} and {limits.LARGEST_VALUE:g}"
        )
    return parsed + 0.0


def positive(value: Any) -> float:
    if (parsed := number(value)) <= 0:
        raise InputError("greater than 0")
    return parsed


def not_negative(value: Any) -> float:
    if (parsed := number(value)) < 0:
        raise InputError("0 or more")
    return parsed


def not_zero(value: Any) -> float:
    if not (parsed := number(value)):
        raise InputError("a number other than 0")
    return parsed


def between(low: float, high: float) -> Callable[[Any], float]:
    def parse(value: Any) -> float:
        if not low <= (parsed := number(value)) <= high:
            raise InputError(f"a number from {low:g} to {high:g}")
        return parsed

    return parse


def whole(low: int, high: int) -> Callable[[Any], int]:
    def parse(value: Any) -> int:
        if isinstance(value, str) and _THOUSANDS.fullmatch(in_ascii(value).strip()):
            value = in_ascii(value).replace(",", "")
        with suppress(InputError):
            if (parsed := number(value)).is_integer() and low <= parsed <= high:
                return int(parsed)
        raise InputError(f"a whole number from {low:,} to the limit of {high:,}")

    return parse


def one_of(choices: tuple[str, ...]) -> Callable[[Any], str]:
    def parse(value: Any) -> str:
        if (word := str(value).strip().lower()) not in choices:
            raise InputError("one of " + ", ".join(choices))
        return word

    return parse


def switch(value: Any) -> bool:
    if value not in (True, False):
        raise InputError("true or false")
    return bool(value)


def listed(value: Any) -> Any:
    """The entries of typed text such as (1, 2, 3). A list is left as it is."""
    return re.split(r"[,;\s]+", in_ascii(value).strip(" ()[]")) if isinstance(value, str) else value


def row_list(value: Any) -> tuple[int, ...] | None:
    try:
        return tuple(map(whole(1, 10 * limits.POINTS), listed(value))) or None
    except (InputError, TypeError):
        raise InputError("row numbers such as 3,1,2") from None


def start_weights(value: Any) -> str | tuple[Any, ...]:
    """A word, numbers, or rows of numbers."""
    if isinstance(value, str) and (word := re.sub(r"[ _]", "-", value.strip().lower())) in STARTS:
        return word
    try:
        parts = value.strip(" ;").split(";") if isinstance(value, str) else value
        rows = [
            tuple(map(number, listed(part) if isinstance(part, Iterable) else [part]))
            for part in parts
        ]
        if len(rows) == 1 or all(len(row) == 1 for row in rows):
            return tuple(entry for row in rows for entry in row)
        if len(set(map(len, rows))) > 1:
            raise TypeError
        return tuple(rows)
    except (InputError, TypeError):
        raise InputError(", ".join(STARTS) + ", or numbers such as 0,-10,0") from None
