"""The weights, or α, in the cells of a student's table."""

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

import numpy as np

from ...base.errors import InputError
from ...base.language import _
from ...base.numerals import read_number, with_a_minus, with_a_point
from ...base.phrases import listing
from ...exact.arrays import Floats
from ...files.tables.delimited import Row
from ...learning.forms.notation import Notation
from ...runs.run import Run
from ..answer import BIAS, Answer, Kind
from . import arithmetic
from .matching import class_count, written_at
from .typed_weights import NAMED, final_weights, names_one_weight, usual_name

_NAME = r"(?:w|theta|θ)_?\d+|b|bias"
_LISTED_NAMES = re.compile(rf"(?i)[(\[] ?((?:{_NAME})(?:[,; ]+(?:{_NAME}))+) ?[)\]]")
_NEW = r"(?:new|after|updated|next|t|k|t\+1|k\+1|n|n\+1|新)"
_WEIGHT = re.compile(
    rf"{_NEW}?(?P<name>(?:w|weights?|theta|θ|gewichte?|poids|pesos|权重|权值)\d*|b|bias|offset|偏置){_NEW}?'?"
    r"(?:of(?P<of>.+))?"
)
_ALPHA = re.compile(r"(?:α|alphas?)\d*|a\d+")
_WEIGHT_OF_A_CLASS = re.compile(r"(?i)w(\d+)_(\d+)")
_SCORE = re.compile(r"y?(?:score|w?t?wt?x(?:\+b)?)|net|yin|activation|得分")
_NO_CHANGE = re.compile(
    r"(?i)[-–—−―_/\"”〃''.]*|same|unchanged|no ?(?:change|update)|nc|ditto|不变|同上"
)
_MOST_LISTED = 8


@dataclass(frozen=True, eq=False)
class Column:
    """One column of a student's table."""

    heading: str
    cells: tuple[str, ...]

    @property
    def key(self) -> str:
        return _key(self.heading)


def _key(heading: str) -> str:
    """Return one spelling for the many ways to write a heading."""
    text = unicodedata.normalize("NFKC", heading).casefold()
    text = re.sub(r"[\s_^${}()\[\]·*.⋅\\]", "", text)
    return re.sub("(.+)类的(.+)", r"\2of\1", text)  # in Chinese the class comes first


def _listed_names(heading: str) -> list[str]:
    """Return the names in a list such as (w1, w2, b), if the heading has one."""
    found = _LISTED_NAMES.search(heading)
    return re.split(r"[,; ]+", found[1]) if found else []


def names_weights(cell: str) -> bool:
    """Return whether a cell is a heading for weights or α."""
    key = _key(cell)
    return bool(_WEIGHT.fullmatch(key) or _ALPHA.fullmatch(key) or _listed_names(cell))


def _numbers_in(cell: str) -> list[float] | None:
    """Return a cell's number or vector, which may follow its calculation. Otherwise None."""
    number = read_number(with_a_point(cell))
    if not math.isnan(number):
        return [number] if math.isfinite(number) else None
    *working, result = NAMED.sub("", cell).split("=")
    try:
        answer = final_weights(result)
    except InputError:
        return None
    for side in filter(arithmetic.has_numbers, working):
        value = arithmetic.evaluate(side, {})
        if value is None or len(value) != answer.length or not answer.agrees(value[None]):
            return None
    numbers: list[float] = answer.rows[0].tolist()
    return numbers


def _only_counts(numbers: Sequence[float] | Floats) -> bool:
    return bool((np.diff(numbers) == 1).all())


def _columns(cells: list[Row]) -> list[Column]:
    """Return the columns. A table whose steps go across is transposed first."""
    if any(names_weights(row[0]) and any(map(_numbers_in, row[1:])) for row in cells if row):
        cells = [list(line) for line in zip_longest(*cells, fillvalue="")]
    heading = cells[0] if any(map(names_weights, cells[0])) else []
    body = cells[bool(heading) :]
    if not body:
        raise InputError(_("Your table has no row of numbers."))
    if heading and len(body[0]) > len(heading) and len(set(map(len, body))) == 1:
        sentence = _("Your table has {count} headings, but its rows have {cells} cells.")
        if len(body[0]) == len(heading) + 1 and _only_counts([read_number(row[0]) for row in body]):
            heading = ["", *heading]  # pandas gives its index no heading
        elif any(body[0][len(heading) :]):
            raise InputError(sentence.format(count=len(heading), cells=len(body[0])))
    lines_down = zip_longest(heading, *body, fillvalue="")
    return [Column(line[0], line[1:]) for line in lines_down]


def _signed(column: Column) -> Column:
    """Read accounting notation, such as (2) or 2-, as −2 in a score or weight column."""
    weight = _WEIGHT.fullmatch(column.key)
    is_one_weight = weight and not weight["of"] and names_one_weight(weight["name"])
    if not (is_one_weight or _SCORE.fullmatch(column.key)):
        return column
    return replace(column, cells=tuple(map(with_a_minus, column.cells)))


def _numbers_of(column: Column) -> Floats:
    """Return a row of numbers for each cell. NaN stands for no change."""
    parsed = []
    for row, cell in enumerate(column.cells, 1):
        numbers = [] if _NO_CHANGE.fullmatch(cell.strip()) else _numbers_in(cell)
        if numbers is None:
            sentence = _(
                "In your table, row {row:,} has “{cell:.30}” under {heading:.30}, which is not "
                "understood."
            )
            raise InputError(sentence.format(row=row, cell=cell, heading=column.heading or "–"))
        parsed.append(numbers)
    width = max(1, *map(len, parsed))
    table = np.full((len(parsed), width), np.nan)
    for row, numbers in enumerate(parsed):
        if numbers and len(numbers) != width and numbers != [0]:  # 0 is the zero vector too
            sentence = _("In your table, row {row:,} has {count} numbers under {heading:.30}.")
            raise InputError(
                sentence.format(row=row + 1, count=len(numbers), heading=column.heading)
            )
        table[row] = numbers or np.nan
    return table


def _by_name(columns: list[Column]) -> dict[str, Column]:
    """Return the weight columns by name. Given w before and after an update, use the later one."""
    named = {}
    for column in columns:
        if (found := _WEIGHT.fullmatch(column.key)) and not found["of"]:
            name = found["name"]
            is_a_threshold = name in ("θ", "theta") and any(c.key[:1] == "w" for c in columns)
            if not is_a_threshold:
                named[usual_name(name)] = column
    return named


def _headings(columns: list[Column]) -> str:
    return listing([column.heading for column in columns], _MOST_LISTED)


_Found = tuple[Answer, list[Column]]
"""The weights, and the columns that they were taken from."""


def _table(columns: list[Column], names: tuple[str, ...] = ()) -> Answer:
    rows = np.hstack([_numbers_of(column) for column in columns])
    source = _("from the columns {names}").format(names=_headings(columns))
    return Answer(rows, is_table=True, names=names, source=source)


def _of_named_weights(named: dict[str, Column], run: Run) -> _Found:
    if "w" not in named or any(name not in ("w", "w0", BIAS) for name in named):
        named = {name: column for name, column in named.items() if name != "w"}
        if "w0" in named:  # a b beside it is checked like any other column
            named.pop(BIAS, None)
        used = list(named.values())
        answer = _table(used, tuple(named))
    else:
        bias = next((name for name in ("w0", BIAS) if name in named), None)
        used = [named[name] for name in ("w", bias) if name]
        answer = _table(used)
        names = (*(f"w{k}" for k in range(1, answer.length)), bias) if bias else ()
        answer = replace(answer, names=names)
    if answer.names and not answer.places(run.space.weight_count):
        doubt = _("Which column is the bias? Name it b or w0, and the others w1, w2 and so on.")
        answer = replace(answer, names=(), doubt=doubt)
    return answer, used


def _of_classes(columns: list[Column]) -> _Found | None:
    """Find multiclass weights. Our CSV has w₀ first, and other tables use the course's notation."""
    if ours := [each for each in columns if _WEIGHT_OF_A_CLASS.fullmatch(each.heading)]:
        places = {each.heading.partition("_")[2]: None for each in ours}
        return _table(ours, tuple(f"w{place}" for place in places)), ours
    named = [each for each in columns if _WEIGHT.fullmatch(each.key) or re.match(r"w.", each.key)]
    return (_table(named), named) if named else None


def _of_unnamed(columns: list[Column], run: Run) -> _Found:
    """Find the weights in a table without headings: they are the last numbers of each row."""
    count = run.space.weight_count - (0 if run.space.x0 else class_count(run))
    used: list[Column] = []
    widths: list[int] = []
    for column in reversed(columns):
        is_numeric = all(_NO_CHANGE.fullmatch(cell) or _numbers_in(cell) for cell in column.cells)
        if is_numeric and sum(widths) < count:
            used.insert(0, column)
            widths.insert(0, _numbers_of(column).shape[1])
    if not used:
        raise InputError(_("Your table has no column of numbers."))
    others = [column for column in columns if column not in used]
    only_counts = len(others) == 1 and _only_counts(list(map(read_number, others[0].cells)))
    doubt = _("Which columns are the weights? Give them headings, such as w1, w2 and b.")
    is_w_and_b = count > 2 and widths == [count - 1, 1]  # as in [3 3] 1
    answer = replace(
        _table(used, (*(f"w{k}" for k in range(1, count)), BIAS) if is_w_and_b else ()),
        doubt=doubt if others and not only_counts else "",
        source=_("from the last {count} numbers of each row").format(count=count),
    )
    return answer, used


def _carried_down(answer: Answer, run: Run) -> Answer:
    """Fill each cell that says “no change” with the number above it, or the initial value."""
    start = written_at(answer, run, np.array([0]), Notation.of(run.space.conventions))
    rows = answer.rows.copy()
    above = np.zeros(answer.length) if start is None else start[0]
    for row in rows:
        row[np.isnan(row)] = above[np.isnan(row)]
        above = row
    return replace(answer, rows=rows)


def table_answer(cells: list[Row], run: Run) -> tuple[Answer, list[Column]]:
    """Return the weights or α in a table, and its other columns."""
    columns = list(map(_signed, _columns(cells)))
    named = _by_name(columns)
    alphas = [column for column in columns if _ALPHA.fullmatch(column.key)]
    listed = [column for column in columns if _listed_names(column.heading)]
    if not run.space.is_binary:
        answer, used = _of_classes(columns) or _of_unnamed(columns, run)
    elif alphas and not ((named.keys() - {BIAS} or listed) and run.linear):
        used = [*alphas, *filter(None, [named.get(BIAS)])]
        answer = replace(_table(used), kind=Kind.ALPHAS)
    elif listed:
        used = listed[-1:]
        names = tuple(map(usual_name, _listed_names(used[0].heading)))
        answer = _table(used)
        answer = replace(answer, names=names if len(names) == answer.length else ())
    elif named:
        answer, used = _of_named_weights(named, run)
    else:
        answer, used = _of_unnamed(columns, run)
    return _carried_down(answer, run), [column for column in columns if column not in used]
