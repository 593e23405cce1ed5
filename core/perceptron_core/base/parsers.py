"""Parsers that convert the input for a setting into its value, or report what it must be."""

import math
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import SupportsFloat, TypeVar

from . import limits
from .errors import InputError
from .language import _
from .numerals import in_ascii, read_number

_THOUSANDS = re.compile(r"[1-9]\d{0,2}(,\d{3})+")
_QUOTED_LETTERS = 60

Value = TypeVar("Value")
Choice = TypeVar("Choice", bound=str)
Parser = Callable[[object], Value]


class UnfitError(InputError):
    """An invalid value. The fields `name` and `value` of the message are not yet filled in."""

    def __init__(self, sentence: str, **fields: object) -> None:
        super().__init__(sentence)
        self.fields = fields


def named(name: str, parse: Parser[Value], value: object) -> Value:
    """Parse a value, and use `name` for it in any error message."""
    try:
        return parse(value)
    except UnfitError as error:
        fields = {"name": name.replace("_", "-"), "value": repr(value)[:_QUOTED_LETTERS]}
        raise InputError(str(error).format(**fields, **error.fields)) from None


def number(value: object) -> float:
    parsed = math.nan
    with suppress(TypeError, ValueError, OverflowError):
        if isinstance(value, str):
            parsed = read_number(value)
        elif isinstance(value, SupportsFloat):
            parsed = float(value)
    if math.isnan(parsed):
        raise UnfitError(_("{name} must be a number, such as 2, 0.5 or 1/3, not {value}."))
    if parsed and not limits.SMALLEST_VALUE <= abs(parsed) <= limits.LARGEST_VALUE:
        raise UnfitError(
            _(
                "{name} must be a number whose absolute value is between {low:g} and {high:g}, "
                "not {value}."
            ),
            low=limits.SMALLEST_VALUE,
            high=limits.LARGEST_VALUE,
        )
    return parsed + 0.0  # which turns −0 into 0


def positive(value: object) -> float:
    if (parsed := number(value)) <= 0:
        raise UnfitError(_("{name} must be greater than 0, not {value}."))
    return parsed


def not_negative(value: object) -> float:
    if (parsed := number(value)) < 0:
        raise UnfitError(_("{name} must be 0 or more, not {value}."))
    return parsed


def not_zero(value: object) -> float:
    if not (parsed := number(value)):
        raise UnfitError(_("{name} must be a number other than 0, not {value}."))
    return parsed


def between(low: float, high: float) -> Parser[float]:
    def parse(value: object) -> float:
        if not low <= (parsed := number(value)) <= high:
            sentence = _("{name} must be a number from {low:g} to {high:g}, not {value}.")
            raise UnfitError(sentence, low=low, high=high)
        return parsed

    return parse


def without_thousands(text: str) -> str:
    """Take the commas out of a number such as 1,000."""
    is_grouped = _THOUSANDS.fullmatch(in_ascii(text).strip())
    return in_ascii(text).replace(",", "") if is_grouped else text


def whole(low: int, high: int) -> Parser[int]:
    def parse(value: object) -> int:
        if isinstance(value, str):
            value = without_thousands(value)
        with suppress(UnfitError):
            if (parsed := number(value)).is_integer() and low <= parsed <= high:
                return int(parsed)
        raise UnfitError(
            _("{name} must be a whole number from {low:,} to the limit of {high:,}, not {value}."),
            low=low,
            high=high,
        )

    return parse


def whole_range(low: int, high: int) -> Parser[tuple[int, int]]:
    """Return a parser for 4-7, for a pair of numbers, or for one number that is both ends."""

    def parse(value: object) -> tuple[int, int]:
        ends = (
            re.split(r"\s*(?:-|\.\.|to|,)\s*", in_ascii(value).strip())
            if isinstance(value, str)
            else value
        )
        with suppress(UnfitError):
            numbers = list(map(whole(low, high), ends if isinstance(ends, Iterable) else [ends]))
            if len(numbers) in (1, 2) and numbers[0] <= numbers[-1]:
                return numbers[0], numbers[-1]
        sentence = _("{name} must be a range such as 4-7, from {low} to {high}, not {value}.")
        raise UnfitError(sentence, low=low, high=high)

    return parse


def one_of(choices: Iterable[Choice]) -> Parser[Choice]:
    """Return a parser that takes one of these words, in any letter case."""

    def parse(value: object) -> Choice:
        for choice in choices:
            if choice == str(value).strip().lower():
                return choice
        sentence = _("{name} must be one of {choices}, not {value}.")
        raise UnfitError(sentence, choices=", ".join(choices))

    return parse


def switch(value: object) -> bool:
    if value not in (True, False):
        raise UnfitError(_("{name} must be true or false, not {value}."))
    return bool(value)


def listed(value: object) -> list[object]:
    """Return the entries of a list, or of typed text such as (1, 2, 3)."""
    if isinstance(value, str):
        return list(re.split(r"[,;\s]+", in_ascii(value).strip(" ()[]")))
    if not isinstance(value, Iterable):
        raise UnfitError(_("{name} must be a list, not {value}."))
    return list(value)


def count_list(value: object) -> tuple[int, ...] | None:
    try:
        return tuple(map(whole(0, limits.UPDATES), listed(value))) or None
    except UnfitError:
        raise UnfitError(_("{name} must be whole numbers such as 10,5,0, not {value}.")) from None


def row_list(value: object) -> tuple[int, ...] | None:
    try:
        return tuple(map(whole(1, limits.ROW_NUMBER), listed(value))) or None
    except UnfitError:
        raise UnfitError(_("{name} must be point numbers such as 3,1,2, not {value}.")) from None
