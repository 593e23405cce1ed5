"""Finds the weights, or α, and the scores in the cells of a student's table."""

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

import numpy as np

from ...base import limits
from ...base.errors import InputError
from ...base.language import _
from ...base.numerals import read_number, with_a_minus, with_a_point
from ...base.phrases import listing
from ...exact.arrays import Floats
from ...learning.forms.notation import Notation
from ...runs.run import Run
from .answer import BIAS, Answer, Kind
from .cells import Cells
from .matching import class_count, written_at
from .spellings import listed_names, plainly
from .typed_weights import final_weights, names_one_weight, usual_name

_NEW = r"(?:new|after|updated|next|t|k|t\+1|k\+1|n|n\+1|新)"
_WEIGHT = re.compile(
    rf"{_NEW}?(?P<name>(?:w|weights?|theta|θ|gewichte?|poids|pesos|权重|权值)\d*|b|bias|offset|偏置){_NEW}?'?"
    r"(?:of(?P<of>.+))?"
)
_ALPHA = re.compile(r"(?:α|alphas?)\d*|a\d+")
_WEIGHT_OF_A_CLASS = re.compile(r"(?i)w(\d+)_(\d+)")
_SCORE = re.compile(r"y?(?:score|w?t?wt?x(?:\+b)?)|net|yin|activation|得分")
_SCORE_OF_A_CLASS = re.compile(r"(?:score|得分)(?:of.+|\d+)")
_NO_CHANGE = re.compile(
    r"(?i)[-–—−―_/\"”〃''.]*|same|unchanged|no ?(?:change|update)|nc|ditto|不变|同上"
)
_MOST_TITLES = 12
_MOST_LISTED = 8


@dataclass(frozen=True)
class _Column:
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


def _names_weights(cell: str) -> bool:
    return bool(_WEIGHT.fullmatch(_key(cell)) or _ALPHA.fullmatch(_key(cell)) or listed_names(cell))


def _numbers_in(cell: str) -> list[float] | None:
    """Return a cell's number, or its vector. It is None if the cell holds neither."""
    number = read_number(with_a_point(cell))
    if not math.isnan(number):
        return [number]
    try:
        numbers: list[float] = final_weights(plainly(cell)).rows[0].tolist()
    except InputError:
        return None
    return numbers


def _is_data(row: list[str]) -> bool:
    return any(_numbers_in(cell) for cell in row if cell)


def _only_counts(numbers: Sequence[float] | Floats) -> bool:
    return bool((np.diff(numbers) == 1).all())


def _columns(cells: Cells) -> list[_Column]:
    """Return the columns, without titles and remarks. Steps that go across are turned."""
    cells = [row for row in cells if any(row)]
    limits.ANSWER_CELLS.require(sum(map(len, cells)))
    if any(_names_weights(row[0]) and _is_data(row[1:]) for row in cells):
        longest = max(map(len, cells))
        lines = (row for row in cells if 2 * len(row) > longest)
        cells = [list(line) for line in zip_longest(*lines, fillvalue="")]
    headed = (k for k, row in enumerate(cells[:_MOST_TITLES]) if any(map(_names_weights, row)))
    top = max(headed, default=None, key=lambda k: (sum(map(_names_weights, cells[k])), -k))
    heading = [] if top is None else cells[top]
    body = cells if top is None else cells[top + 1 :]
    width = max(map(len, cells), default=0)
    body = [row for row in body if _is_data(row) and (sum(map(bool, row)) > 1 or width == 1)]
    if not heading:  # a line of another length is then a remark
        usual = max((len(row) for row in body), key=[len(row) for row in body].count, default=0)
        body = [row for row in body if len(row) == usual]
    if not body:
        raise InputError(_("Your table has no row of numbers."))
    if heading and len(body[0]) > len(heading) and len(set(map(len, body))) == 1:
        sentence = _("Your table has {count} headings, but its rows have {cells} cells.")
        if len(body[0]) == len(heading) + 1 and _only_counts([read_number(row[0]) for row in body]):
            heading = ["", *heading]  # pandas gives its index no heading
        elif any(body[0][len(heading) :]):
            raise InputError(sentence.format(count=len(heading), cells=len(body[0])))
    lines_down = zip_longest(heading, *body, fillvalue="")
    return [_Column(line[0], line[1:]) for line in lines_down]


def _signed(column: _Column) -> _Column:
    """Read a spreadsheet's ways to write a minus, in a column of scores or of one weight."""
    weight = _WEIGHT.fullmatch(column.key)
    is_one_weight = weight and not weight["of"] and names_one_weight(weight["name"])
    if not (is_one_weight or _SCORE.fullmatch(column.key)):
        return column
    return replace(column, cells=tuple(map(with_a_minus, column.cells)))


def _numbers_of(column: _Column) -> Floats:
    """Return a row of numbers for each cell. NaN stands for no change."""
    parsed = []
    for row, cell in enumerate(column.cells, 1):
        numbers = [] if _NO_CHANGE.fullmatch(cell.strip()) else _numbers_in(cell)
        if numbers is None:
            sentence = _("In your table, row {row:,} has “{cell:.30}” under {heading:.30}.")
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


def _by_name(columns: list[_Column]) -> dict[str, _Column]:
    """Of w before a step and after it, the later column counts."""
    named = {}
    for column in columns:
        if (found := _WEIGHT.fullmatch(column.key)) and not found["of"]:
            name = found["name"]
            is_a_threshold = name in ("θ", "theta") and any(c.key[:1] == "w" for c in columns)
            if not is_a_threshold:
                named[usual_name(name)] = column
    return named


def _headings(columns: list[_Column]) -> str:
    return listing([column.heading for column in columns], _MOST_LISTED)


def _table(columns: list[_Column], **fields: object) -> Answer:
    rows = np.hstack([_numbers_of(column) for column in columns])
    source = _("from the columns {names}").format(names=_headings(columns))
    return replace(Answer(rows, is_table=True, source=source), **fields)  # type: ignore[arg-type]


def _of_named_weights(named: dict[str, _Column], run: Run) -> Answer:
    if "w" not in named or any(name not in ("w", "w0", BIAS) for name in named):
        named = {name: column for name, column in named.items() if name != "w"}
        if "w0" in named:  # beside it, a b would be the same again
            named.pop(BIAS, None)
        answer = _table(list(named.values()), names=tuple(named))
    else:
        bias = next((name for name in ("w0", BIAS) if name in named), None)
        answer = _table([named[name] for name in ("w", bias) if name])
        names = (*(f"w{k}" for k in range(1, answer.length)), bias) if bias else ()
        answer = replace(answer, names=names)
    if answer.names and not answer.places(run.space.weight_count):
        doubt = _("Which column is the bias? Name it b or w0, and the others w1, w2 and so on.")
        return replace(answer, names=(), doubt=doubt)
    return answer


def _of_classes(columns: list[_Column]) -> Answer | None:
    """Our CSV has w₀ first in each class. Other tables follow the course's notation."""
    if ours := [each for each in columns if _WEIGHT_OF_A_CLASS.fullmatch(each.heading)]:
        places = {each.heading.partition("_")[2]: None for each in ours}
        return _table(ours, names=tuple(f"w{place}" for place in places))
    named = [each for each in columns if _WEIGHT.fullmatch(each.key) or re.match(r"w.", each.key)]
    return _table(named) if named else None


def _of_unnamed(columns: list[_Column], run: Run) -> Answer:
    """Take the last numbers of each row."""
    usable = []
    for column in columns:
        if all(_NO_CHANGE.fullmatch(cell) or _numbers_in(cell) for cell in column.cells):
            usable.append(column)
    if not usable:
        raise InputError(_("Your table has no column of numbers."))
    parts = [_numbers_of(column) for column in usable]
    numbers = np.hstack(parts)
    count = run.space.weight_count - (0 if run.space.x0 else class_count(run))
    others = numbers[:, :-count]
    only_counts = others.shape[1] == 1 and _only_counts(others[:, 0])
    doubt = _("Which columns are the weights? Give them headings, such as w1, w2 and b.")
    source = _("from the last {count} numbers of each row").format(count=count)
    is_plain = not others.size or only_counts
    names: tuple[str, ...] = ()
    if count > 2 and [part.shape[1] for part in parts[-2:]] == [count - 1, 1]:  # as in [3 3] 1
        names = (*(f"w{k}" for k in range(1, count)), BIAS)
    doubt = "" if is_plain else doubt
    return Answer(numbers[:, -count:], True, names, doubt=doubt, source=source)


def _with_scores(answer: Answer, columns: list[_Column], run: Run) -> Answer:
    pattern = _SCORE if run.space.is_binary else _SCORE_OF_A_CLASS
    scored = [column for column in columns if pattern.fullmatch(column.key)][-class_count(run) :]
    cells = [cell for column in scored for cell in column.cells if not _NO_CHANGE.fullmatch(cell)]
    are_numbers = all(len(_numbers_in(cell) or ()) == 1 for cell in cells)
    if len(scored) != class_count(run) or not (cells and are_numbers):
        return answer
    source = _("{source}, with the scores under {names}")
    source = source.format(source=answer.source, names=_headings(scored))
    return replace(answer, scores=np.hstack(list(map(_numbers_of, scored))), source=source)


def _carried_down(answer: Answer, run: Run) -> Answer:
    """A cell that says “no change” takes the number above it, or the start's."""
    start = written_at(answer, run, np.array([0]), Notation.of(run.space.conventions))
    rows = answer.rows.copy()
    above = np.zeros(answer.length) if start is None else start[0]
    for row in rows:
        row[np.isnan(row)] = above[np.isnan(row)]
        above = row
    return replace(answer, rows=rows)


def table_answer(cells: Cells, run: Run) -> Answer:
    columns = list(map(_signed, _columns(cells)))
    named = _by_name(columns)
    alphas = [column for column in columns if _ALPHA.fullmatch(column.key)]
    if not run.space.is_binary:
        answer = _of_classes(columns) or _of_unnamed(columns, run)
    elif alphas and not (named.keys() - {BIAS} and run.linear):
        answer = _table([*alphas, *filter(None, [named.get(BIAS)])], kind=Kind.ALPHAS)
    elif listed := [column for column in columns if listed_names(column.heading)]:
        names = tuple(map(usual_name, listed_names(listed[-1].heading)))
        answer = _table(listed[-1:])
        answer = replace(answer, names=names if len(names) == answer.length else ())
    elif named:
        answer = _of_named_weights(named, run)
    else:
        answer = _of_unnamed(columns, run)
    return _carried_down(_with_scores(answer, columns, run), run)
