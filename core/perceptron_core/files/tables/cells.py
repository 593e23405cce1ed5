"""Interpretation of one table cell as a number, a missing value or a word."""

import math
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from ...base.advice import Advice
from ...base.errors import ChoiceError
from ...base.language import _
from ...base.numerals import DECIMAL, FRACTION, in_ascii, read_number, with_a_minus

_MISSING = {"", "?", ".", "na", "n/a", "<na>", "nan", "null"}
_ERROR = re.compile(r"#(?:N/A|[A-ZÜ/0_]+[!?])")
_YES_AND_NO = (
    "yes/no y/n true/false t/f +/- positive/negative pos/neg ja/nein wahr/falsch oui/non vrai/faux "
    "sí/no 正/负 正/負 正类/负类 正例/负例 正例/反例 是/否 真/假 阳性/阴性 好/坏 好瓜/坏瓜"
)
_TRUTH_VALUES = {
    word: value
    for pair in _YES_AND_NO.split()
    for word, value in zip(pair.split("/"), (1, 0), strict=True)
}
_CURRENCIES = str.maketrans("", "", "$€£¥￥")
_EXPONENT = r"(?:[eE][+-]?\d+)?"
_WITH_COMMA = re.compile(rf"[+-]?(?:\d*|[1-9]\d{{0,2}}(?:\.\d{{3}})+),\d+{_EXPONENT}")
_COMMA_GROUPS = re.compile(r"[+-]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?")
_POINT_GROUPS = re.compile(r"[+-]?[1-9]\d{0,2}(?:\.\d{3})+")
_SPACE_GROUPS = re.compile(r"[+-]?[1-9]\d{0,2}(?:[\s'’]\d{3})+(?:[.,]\d*)?")


def is_error(cell: str) -> bool:
    """Return whether the cell is a spreadsheet's #DIV/0! or #N/A."""
    return bool(_ERROR.fullmatch(cell.strip()))


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in _MISSING or is_error(cell)


def truth_value(cell: str) -> int | None:
    """Return 1 for a word that means yes, 0 for one that means no, and None for any other."""
    return _TRUTH_VALUES.get(folded(cell))


def folded(word: str) -> str:
    """Normalize a word for comparison: its letter case, and the way its accents are encoded."""
    return unicodedata.normalize("NFC", in_ascii(word).strip().casefold())


def _tidy(cell: str) -> str:
    cell = in_ascii(cell).translate(_CURRENCIES).strip().removesuffix("%").strip()
    cell = with_a_minus(cell)
    return re.sub(r"[\s'’]", "", cell) if _SPACE_GROUPS.fullmatch(cell) else cell


def looks_like_number(cell: str) -> bool:
    """Return whether the cell is a number in any of the styles."""
    if DECIMAL.fullmatch(cell):
        return True
    cell = _tidy(cell)
    forms = (DECIMAL, FRACTION, _WITH_COMMA, _COMMA_GROUPS, _POINT_GROUPS)
    return any(form.fullmatch(cell) for form in forms)


@dataclass(frozen=True)
class NumberStyle:
    """The meaning of commas and points in the numbers of a file."""

    decimal_comma: bool = False
    grouped: bool = False
    """Whether the mark that is not the decimal mark is known to separate thousands."""

    def read(self, cell: str) -> float:
        """Return the number in a cell, read with this decimal mark, or else NaN."""
        text = _tidy(cell)
        if not self.decimal_comma:
            if self.grouped and _COMMA_GROUPS.fullmatch(text):
                text = text.replace(",", "")
        elif _WITH_COMMA.fullmatch(text) or (self.grouped and _POINT_GROUPS.fullmatch(text)):
            text = text.replace(".", "").replace(",", ".")
        elif _POINT_GROUPS.fullmatch(text):
            return math.nan
        number = read_number(text + "e-2" if cell.rstrip().endswith(("%", "％")) else text)
        return number if math.isfinite(number) else math.nan


def number_style(cells: Iterable[str], separator: str, chosen: str | None) -> NumberStyle:
    """Decide from a sample of cells what commas and points mean. 1,234 alone is ambiguous."""
    if chosen:
        return NumberStyle(decimal_comma=chosen == "comma", grouped=True)
    tidied = (cell if DECIMAL.fullmatch(cell) else _tidy(cell) for cell in set(cells))
    marked = [cell for cell in tidied if "," in cell or "." in cell]
    decimal_commas = [cell for cell in marked if _WITH_COMMA.fullmatch(cell)]
    comma_groups = [cell for cell in marked if _COMMA_GROUPS.fullmatch(cell)]
    point_groups = [cell for cell in marked if _POINT_GROUPS.fullmatch(cell)]
    # Semicolons are used in countries where 1.200 may mean 1200.
    may_be_grouped = separator == ";" and point_groups and len(point_groups) == len(marked)
    if not (decimal_commas or comma_groups or may_be_grouped):
        return NumberStyle()
    for_comma = bool(set(decimal_commas) - set(comma_groups))
    for_point = bool(set(comma_groups) - set(decimal_commas)) or any(
        DECIMAL.fullmatch(cell) for cell in set(marked) - set(point_groups)
    )
    if for_point and not for_comma:
        return NumberStyle(grouped=True)
    if not for_point and (for_comma or (separator == ";" and not point_groups)):
        return NumberStyle(decimal_comma=True, grouped=True)
    if for_comma and not (point_groups or comma_groups):
        return NumberStyle(decimal_comma=True)  # both marks are in use, and no cell is ambiguous
    doubtful = min(comma_groups or point_groups)
    sentence = _(
        "In {doubtful}, the comma or point could be a decimal mark or a thousands "
        "separator. Choose the decimal mark."
    )
    raise ChoiceError(
        sentence.format(doubtful=doubtful),
        Advice({"decimal": "point"}),
        Advice({"decimal": "comma"}),
    )
