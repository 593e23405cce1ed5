"""Which column is the label, and which of its values is +1."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Ints
from ..dataset import Classes
from ..decimals import exact_text
from ..errors import ChoiceError
from .cells import NumberStyle, is_missing
from .heading import LABEL_NAMES
from .table import Table

MISSING = -1
_FEW_CLASSES = 20
_YES = {"yes", "true", "+"}
_NO = {"no", "false", "n", "f", "-", "−", "negative", "neg", "0", "-1"}


@dataclass(frozen=True)
class Values:
    """The distinct values of a column: numbers in rising order, then words in the alphabet's."""

    names: list[str]
    codes: Ints
    """Each row's place in `names`, or MISSING."""

    def find(self, value: str) -> int | None:
        keys = [_key(name) for name in self.names]
        return keys.index(_key(value)) if _key(value) in keys else None

    def listing(self) -> str:
        more = ", …" if len(self.names) > 10 else ""
        return ", ".join(f"{name:.40}" for name in self.names[:10]) + more


def _key(value: str) -> str:
    """'+1' and '1.0' are one class, and so are 'Yes' and 'yes'."""
    number = NumberStyle().read(value)
    return value.strip().casefold() if np.isnan(number) else exact_text(number)


def values_of(table: Table, column: int) -> Values:
    numbers = table.numbers[:, column]
    is_number = ~np.isnan(numbers)
    distinct = np.unique(numbers[is_number])
    codes = np.where(is_number, np.searchsorted(distinct, numbers), MISSING)
    names = [exact_text(number) for number in distinct.tolist()]
    # Among numbers a word is a fault, not a class.
    if column in table.words and (table.is_text(column) or len(distinct) < 2):
        words = table.words[column]
        spelling: dict[str, str] = {}
        for code in np.unique(words.codes[~is_number]):
            if not is_missing(word := words.vocabulary[code]):
                spelling.setdefault(word.casefold(), word)
        place = {key: len(names) + index for index, key in enumerate(sorted(spelling))}
        names += [spelling[key] for key in place]
        recoded = np.array([place.get(word.casefold(), MISSING) for word in words.vocabulary])
        codes = np.where(is_number, codes, recoded[words.codes])
    return Values(names, codes)


def guess_label(table: Table, candidates: list[int]) -> int:
    if table.marked_label is not None:
        return table.marked_label
    named = [column for column in candidates if table.name(column).lower() in LABEL_NAMES]
    if len(named) == 1:
        return named[0]
    if not named and candidates and _has_few_values(table, candidates[-1]):
        return candidates[-1]
    two_valued = [j for j in named or candidates if len(values_of(table, j).names) == 2]
    if len(two_valued) == 1:
        return two_valued[0]
    found = ", ".join(map(table.describe, (named or two_valued)[:6]))
    reason = f"It could be {found}." if found else "No column has just two values."
    raise ChoiceError(f"Which column is the label? {reason}", "label")


def _has_few_values(table: Table, column: int) -> bool:
    values = values_of(table, column)
    if 2 * np.count_nonzero(values.codes == MISSING) > table.height:
        return False
    count = len(values.names)
    if count <= 2 or table.is_text(column):
        return count <= max(2, min(_FEW_CLASSES, table.height - 1))
    whole = not (np.nan_to_num(table.numbers[:, column]) % 1).any()
    return whole and count <= min(_FEW_CLASSES, table.height // 2)


def choose_classes(
    values: Values, where: str, positive: str | None, negative: str | None
) -> Classes:
    def named(value: str) -> str:
        if (code := values.find(value)) is None:
            raise ChoiceError(
                f"No row has the class “{value}”. In {where} there are: {values.listing()}.",
                "positive",
            )
        return values.names[code]

    names = values.names
    if positive is not None and negative is not None:
        if named(positive) == named(negative):
            raise ChoiceError("The two classes must differ.", "positive")
        return Classes(
            named(negative), named(positive), "left out" if len(names) > 2 else "refused"
        )
    if positive is not None:
        rest = [name for name in names if name != named(positive)]
        if len(rest) == 1:
            return Classes(rest[0], named(positive))
        return Classes("the rest", named(positive), "negative")
    if len(names) > 2:
        raise ChoiceError(
            f"There are {len(names):,} classes in {where}: {values.listing()}. "
            "Choose which two, or which one against the rest.",
            "positive",
        )
    if negative is not None:
        rest = [name for name in names if name != named(negative)]
        return Classes(named(negative), rest[0] if rest else "+1")
    if len(names) == 2:
        first, second = names
        return Classes(second, first) if first.casefold() in _YES else Classes(*names)
    if not names:
        return Classes()
    return Classes(names[0], "+1") if _key(names[0]) in _NO else Classes("−1", names[0])


def signs_of(values: Values, classes: Classes) -> Ints:
    """±1 for each row; 0 where its class is neither, or is missing."""
    by_code = np.full(len(values.names) + 1, -1 if classes.others == "negative" else 0, np.int8)
    for name, sign in ((classes.negative, -1), (classes.positive, 1)):
        if (code := values.find(name)) is not None:
            by_code[code] = sign
    by_code[MISSING] = 0
    return by_code[values.codes]


def are_plain_signs(names: list[str]) -> bool:
    """Whether these are just another way of writing −1 and +1."""
    keys = set(map(_key, names))
    return keys <= {"-1", "1"} or keys <= {"0", "1"}
