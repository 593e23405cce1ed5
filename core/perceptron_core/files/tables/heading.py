"""Detection of where a table's data begins, and of what the rows above it mean."""

import re
from collections import Counter
from dataclasses import dataclass, field

from ...base.errors import InputError
from ...base.language import _
from .cells import is_missing, looks_like_number, truth_value
from .delimited import Row
from .options import with_example

LABEL_NAMES = {"label", "class", "target", "labels", "标签", "標籤", "类别", "類別"}
MANY_ROWS = 12  # a pattern that holds for this many rows is not a coincidence
_WIDEST_WITH_REMARKS = 200
_ORANGE_TYPES = {"c", "d", "s", "t", "continuous", "discrete", "string", "time"}
_ORANGE_LEFT_OUT = {"meta", "m", "ignore", "i", "weight", "w"}
_ORANGE_CLASS = {"class", "c"}
_ORANGE_PREFIX = re.compile(r"(?=[cmiCDST])([cmi]?)[CDST]?#(.+)")
_UNIT = re.compile(
    r"[(\[].*[)\]]|[-–%]?|[kcmµ]?(m|g|s|l|v|hz)[²³23]?|°.|units?|years?|in|lbs?", re.I
)
# An apostrophe in front is how we, and spreadsheets, mark such a name as text.
_TEXT_MARK = re.compile(r"^'(?=[=+\-@])")


@dataclass
class Heading:
    """The rows above a table's data, and what they say about its columns."""

    length: int
    """Number of rows above the data."""
    width: int
    names: list[str] = field(default_factory=list)
    marked_label: int | None = None
    marked_left_out: set[int] = field(default_factory=set)
    skipped: list[Row] = field(default_factory=list)


def find_heading(sample: list[Row], last_comment: Row) -> Heading:
    body = sample[len(sample) // 2 :]
    lengths = Counter(map(len, body))
    everywhere = Counter(map(len, sample))
    width = max(lengths, key=lambda length: (lengths[length], everywhere[length], length))
    width = _edge_before_remarks(sample, width)
    body = [row for row in body if len(row) >= width]
    numeric = [
        column
        for column in range(width)
        if 2 * sum(looks_like_number(row[column]) for row in body)
        >= max(1, sum(not is_missing(row[column]) for row in body))
    ]
    start = _start_of_numbers(sample, width, numeric) if numeric else _start_of_words(sample, body)
    heading = Heading(start, width)
    _read_names(heading, sample[:start], last_comment)
    return heading


def _start_of_numbers(sample: list[Row], width: int, numeric: list[int]) -> int:
    """Return where the data starts: at its first full row, or at faulty rows just above that."""

    def is_data(index: int) -> bool:
        row, below = sample[index], sample[index + 1 :]
        has_header_above = any(len(above) == len(row) for above in sample[:index])
        is_header = not has_header_above and _numbers_the_columns(row, below)
        return not is_header and _is_data(row, below, numeric)

    last = len(sample) - 1
    start = next((k for k in range(last) if len(sample[k]) >= width and is_data(k)), last)
    while start and is_data(start - 1):
        start -= 1
    return start


def _start_of_words(sample: list[Row], body: list[Row]) -> int:
    """Return where the data starts in a table without numbers. Its features may be yes or no."""

    def is_answer(cell: str) -> bool:
        return truth_value(cell) is not None or is_missing(cell)

    width = min(map(len, body))
    answered = [j for j in range(width) if all(is_answer(row[j]) for row in body)]
    if len(sample) == 1:
        raise InputError(with_example(_("No column contains numbers: the file has only a header.")))
    if not answered or width < 2:
        raise InputError(
            with_example(_("No column contains numbers, so this is not a table of points."))
        )
    return next(
        index
        for index, row in enumerate(sample)
        if len(row) >= width and all(is_answer(row[j]) for j in answered)
    )


def _edge_before_remarks(sample: list[Row], width: int) -> int:
    """Return the table's width. It ends at an empty column that only a few rows extend beyond."""
    for column in range(2, min(width, _WIDEST_WITH_REMARKS)):
        longer = [row for row in sample if len(row) > column]
        if 2 * len(longer) <= len(sample) and not any(row[column].strip() for row in longer):
            return column
    return width


def _column(rows: list[Row], column: int) -> set[str]:
    return {row[column].strip() for row in rows if column < len(row)}


def _numbers_the_columns(row: Row, below: list[Row]) -> bool:
    """Return whether a row such as 0, 1, 2 is a header.

    It is one if its last cell is not a label, or if pandas would have written 0.0 for data.
    """
    cells, last_values = [cell.strip() for cell in row], _column(below, len(row) - 1)
    if not counts_columns(cells):
        return False
    is_no_label = cells[-1] not in last_values and 2 <= len(last_values) <= 10
    has_decimals = any(all("." in cell for cell in _column(below, j)) for j in range(len(row)))
    return is_no_label or (has_decimals and len(below) >= MANY_ROWS)


def _is_data(row: Row, below: list[Row], numeric: list[int]) -> bool:
    if len(row) < 2 and max(map(len, below), default=0) > 1:
        return False
    cells = [cell.strip() for cell in row]
    for column, cell in enumerate(cells):
        if cell.lower() in LABEL_NAMES and cell not in _column(below, column):
            return False
    last_values = _column(below, len(row) - 1)
    if len(row) > numeric[-1] and all(cell and is_missing(cell) for cell in cells):
        return True
    values = [cells[column] for column in numeric if column < len(cells)]
    if any(map(looks_like_number, values)):
        return True
    # A row with no number is still data if its label is one of the labels below.
    has_label = len(row) - 1 not in numeric and cells[-1] in last_values
    return has_label and len(row) > numeric[-1] and len(row) == len(below[-1])


def counts_columns(cells: Row) -> bool:
    """Return whether the cells are 0, 1, 2, …, which are the default column names in pandas."""
    named = cells[1:] if cells[1:] and not cells[0] else cells
    counted = named if looks_like_number(named[-1]) else named[:-1]
    return len(counted) >= 2 and counted == [str(number) for number in range(len(counted))]


def _read_names(heading: Heading, above: list[Row], last_comment: Row) -> None:
    above = [[cell.strip() for cell in row] for row in above]
    width = heading.width
    # Orange puts a row of types, and maybe one of flags, under the names.
    for index in range(max(1, len(above) - 2), len(above)):
        types = sum(cell.lower() in _ORANGE_TYPES for cell in above[index])
        if types >= max(2, width - 1) and len(above[index - 1]) >= width:
            _read_orange_flags(heading, above[index + 1] if index + 1 < len(above) else [])
            above = above[:index]
            break

    def fitness(index: int) -> tuple[bool, ...]:
        row = above[index]
        is_units = 2 * sum(bool(_UNIT.fullmatch(cell)) for cell in row) > len(row)
        names_label = any(cell.lower() in LABEL_NAMES for cell in row)
        return names_label, not is_units, len(row) == width, all(row[1:])

    fitting = [
        index for index, row in enumerate(above) if len(row) >= max(min(2, width), width - 1)
    ]
    if fitting:
        names = above.pop(max(reversed(fitting), key=fitness))
    else:
        names = [cell.strip() for cell in last_comment] if len(last_comment) == width > 1 else []
        names = [] if all(map(looks_like_number, names)) else names
    heading.skipped = above
    if not names:
        return
    heading.width = max(width, len(names))
    heading.names = [_TEXT_MARK.sub("", " ".join(name.split())) for name in names]
    for column, name in enumerate(heading.names):
        if prefixed := _ORANGE_PREFIX.fullmatch(name):
            flag, heading.names[column] = prefixed.groups()
            _read_orange_flags(heading, [""] * column + [flag])


def _read_orange_flags(heading: Heading, flags: Row) -> None:
    for column, flag in enumerate(flags):
        if flag.lower() in _ORANGE_CLASS:
            heading.marked_label = column
        elif flag.lower() in _ORANGE_LEFT_OUT:
            heading.marked_left_out.add(column)
