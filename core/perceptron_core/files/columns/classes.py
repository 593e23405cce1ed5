"""Detection of the classes in a column, and of which one is +1."""

import itertools
import re
from dataclasses import dataclass

import numpy as np

from ...base import limits
from ...base.advice import Advice
from ...base.errors import ChoiceError, InputError
from ...base.language import _
from ...base.phrases import listing
from ...data.dataset import THE_REST, Classes, Others
from ...exact.arrays import Ints
from ...exact.writing import exact_text
from ..tables.cells import NumberStyle, folded, is_missing, truth_value
from ..tables.table import Table

MISSING = -1
_NEGATION = re.compile(r"^(?:(?:not|non|no|un)[ _-]?|[不非未无])")


@dataclass(frozen=True)
class Values:
    """The distinct values of a column: numbers in ascending order, and then sorted words."""

    names: list[str]
    codes: Ints
    """Each row's index in `names`, or MISSING."""

    def find(self, value: str) -> int | None:
        keys = [_key(name) for name in self.names]
        return keys.index(_key(value)) if _key(value) in keys else None

    def listing(self, most: int = 10) -> str:
        return listing([f"{name:.40}" for name in self.names[: most + 1]], most)


def _key(value: str) -> str:
    """Return a key for comparing classes, so that '+1' equals '1.0', and 'Yes' equals 'yes'."""
    number = NumberStyle().read(value)
    return folded(value) if np.isnan(number) else exact_text(number)


def values_of(table: Table, column: int) -> Values:
    numbers = table.numbers[:, column]
    is_number = ~np.isnan(numbers)
    distinct = np.unique(numbers[is_number])
    codes = np.where(is_number, np.searchsorted(distinct, numbers), MISSING)
    names = [exact_text(number) for number in distinct.tolist()]
    # Among numbers a word is an error, not a class.
    if column in table.words and (table.is_text(column) or len(distinct) < 2):
        words = table.words[column]
        spelling: dict[str, str] = {}
        for code in np.unique(words.codes[~is_number]):
            if not is_missing(word := words.vocabulary[code]):
                spelling.setdefault(_key(word), word)
        place = {key: len(names) + index for index, key in enumerate(sorted(spelling))}
        names += [spelling[key] for key in place]
        recoded = np.array([place.get(_key(word), MISSING) for word in words.vocabulary])
        codes = np.where(is_number, codes, recoded[words.codes])
    return Values(names, codes)


def _means_no(name: str) -> bool:
    return truth_value(name) == 0 or _key(name) in ("0", "-1")


def _polarity(name: str, other: str) -> int:
    """Return +1 for a word that means yes, −1 for one that means no, and 0 for any other."""
    word = _key(name)
    if word in "ytnf" and not {word, _key(other)} <= set("ytnf"):  # one letter alone is ambiguous
        return 0
    if _means_no(name) or _NEGATION.sub("", word) == _key(other) != word:
        return -1
    return truth_value(name) or 0


def choose_classes(
    values: Values, where: str, positive: str | None, negative: str | None
) -> Classes:
    def named(value: str) -> str:
        if (code := values.find(value)) is None:
            sentence = _("No row has the class “{value}”. The classes in {where} are: {names}.")
            raise ChoiceError(
                sentence.format(value=value, where=where, names=values.listing()),
                *_advice_on_two(values.names),
            )
        return values.names[code]

    names = values.names
    if positive is not None and negative is not None:
        if named(positive) == named(negative):
            raise ChoiceError(_("The two classes must differ."), *_advice_on_two(names))
        others = Others.LEFT_OUT if len(names) > 2 else Others.REFUSED
        return Classes(named(negative), named(positive), others)
    if positive is not None:
        rest = [name for name in names if name != named(positive)]
        if len(rest) == 1:
            return Classes(rest[0], named(positive))
        return Classes(THE_REST, named(positive), Others.NEGATIVE)
    if len(names) > 2:
        sentence = _(
            "There are {count:,} classes in {where}: {names}. Choose two of them, or one "
            "against the rest, or learn them all."
        )
        raise ChoiceError(
            sentence.format(count=len(names), where=where, names=values.listing()),
            *_advice_on_two(names),
            Advice({"positive": names[-1]}, _("for this class against the rest")),
            Advice({"multiclass": "winner"}, _("to learn all the classes")),
        )
    if negative is not None:
        rest = [name for name in names if name != named(negative)]
        return Classes(named(negative), rest[0] if rest else "+1")
    if len(names) == 2:
        first, second = names
        is_reversed = _polarity(first, second) > _polarity(second, first)
        return Classes(second, first) if is_reversed else Classes(first, second)
    if not names:
        return Classes()
    return Classes(names[0], "+1") if _means_no(names[0]) else Classes("−1", names[0])


def _advice_on_two(names: list[str]) -> list[Advice]:
    if len(names) < 2:
        return []
    return [Advice({"positive": names[1], "negative": names[0]}, _("for these two classes"))]


def every_class(values: Values) -> Classes:
    limits.CLASSES.require(len(values.names))
    return Classes(names=tuple(values.names))


def listed_classes(values: Values, names: tuple[str, ...], where: str) -> Classes:
    """Return the classes that the user has listed. Refuse a row with any other class."""
    limits.CLASSES.require(len(names))
    keys = set(map(_key, names))
    if len(keys) < len(names) or len(names) < 2 or "" in keys:
        raise InputError(_("classes must name two or more different classes."))
    if others := [name for name in values.names if _key(name) not in keys]:
        sentence = _(
            "The class “{name:.40}” occurs in {where}, but is not one of the classes that "
            "you listed."
        )
        raise InputError(sentence.format(name=others[0], where=where))
    return Classes(names=names)


def signs_of(values: Values, classes: Classes) -> Ints:
    """Return each row's label, or 0 where its class is missing or is not one of `classes`."""
    by_code = np.full(
        len(values.names) + 1, -1 if classes.others is Others.NEGATIVE else 0, np.int8
    )
    numbered = zip(classes.names, itertools.count(1))
    for name, sign in (
        numbered if classes.names else ((classes.negative, -1), (classes.positive, 1))
    ):
        if (code := values.find(name)) is not None:
            by_code[code] = sign
    by_code[MISSING] = 0
    return by_code[values.codes]


def are_plain_signs(names: list[str]) -> bool:
    """Return whether these are just another way of writing −1 and +1."""
    keys = set(map(_key, names))
    return keys <= {"-1", "1"} or keys <= {"0", "1"}
