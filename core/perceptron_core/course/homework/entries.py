"""The submissions in a table of answers: who handed in what, and when."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from ...base.language import _
from ...base.notes import Note
from ...base.numerals import read_number, with_a_minus, with_a_point
from ...base.phrases import listing
from ...files.tables.options import Column
from ..grading.typed_weights import names_one_weight
from .class_table import ClassTable
from .roster import ids_in, joined_ids
from .students import Student

_ANSWER_HEADING = re.compile(
    r"(?:your|final|question\d+)?(?:answer|response|weights|答案|作答|回答)\d*|finalw"
)
_WEIGHT_HEADING = re.compile(r"(?:w|theta|θ)\d*|b|bias|(?:α|alpha)\d*|权值|权重|偏置")
_TIME_HEADINGS = (
    *("completed", "submitted", "completiontime", "attemptend", "submissiontime", "timestamp"),
    *("提交时间", "提交答卷时间", "时间戳记", "完成时间", "startedon", "started", "starttime"),
)
_OTHER_HEADING = re.compile(
    r"time|date|duration|start|section|score|grade|points|^ip|时间|用时|班级"
)
_SEVERAL_NUMBERS = re.compile(r"\d[^\d.]++\d")
_NO_ANSWER = (
    "",
    "-",
    "<unanswered>",
    "(空)",
    "(跳过)",
)  # as Moodle, Blackboard and others write it
_DAY_AND_MONTH = re.compile(r"(\d\d?)[/.-](\d\d?)[/.-]")
_MONTHS = 12
_MOST_LISTED = 8


@dataclass(frozen=True)
class Entry:
    """One submission."""

    student: str
    answer: str
    times: tuple[float, ...] = ()
    """When it was handed in, under each possible reading of the dates. Empty if unknown."""


def entries_in(
    table: ClassTable, students: Sequence[Student], student: Column | None, answer: Column | None
) -> list[Entry]:
    """Return an entry for each row. With a list of students, it has the id from that list."""
    typed, weights = _answer_columns(table, answer)
    used = [*typed, *weights]
    ids = joined_ids(table, students, student, used) if students else ids_in(table, student)
    names = listing([f"{table.names[column]:.40}" for column in used], _MOST_LISTED)
    table.notes.append(
        Note(_("The answers are read from these columns: {names}.").format(names=names))
    )
    answers = [_answer_in(table, row.cells, typed, weights) for row in table.rows]
    return list(map(Entry, ids, answers, _times(table)))


def _answer_columns(table: ClassTable, answer: Column | None) -> tuple[list[int], list[int]]:
    """Return the column of free text, if there is one, and the columns of single weights."""
    others = [k for k, name in enumerate(table.names) if name and k not in table.id_columns]
    typed = [k for k in others if _ANSWER_HEADING.fullmatch(table.keys[k])]
    weights = [k for k in others if _WEIGHT_HEADING.fullmatch(table.keys[k])]
    if answer is not None:
        chosen = table.chosen(answer)
        if chosen is not None:
            return [chosen], []
    elif len(typed) == 1 or (weights and not typed):
        return typed, weights
    elif not typed:  # a quiz names the column after its question
        typed = others if len(others) == 1 else [k for k in others if _holds_answers(table, k)]
        if len(typed) == 1:
            return typed, []
    raise table.question(_("Which column has the answers?"), "answer_column", typed or others[-3:])


def _holds_answers(table: ClassTable, column: int) -> bool:
    key = table.keys[column]
    if key in _TIME_HEADINGS or (len(key) < 20 and _OTHER_HEADING.search(key)):
        return False
    cells = [cell for cell in table.cells(column) if cell.casefold() not in _NO_ANSWER]
    return 2 * sum(bool(_SEVERAL_NUMBERS.search(cell)) for cell in cells) > len(cells)


def _answer_in(table: ClassTable, cells: list[str], typed: list[int], weights: list[int]) -> str:
    parts = []
    for column in typed:
        is_last = column == len(table.names) - 1  # then commas without quotes may have split it
        pieces = map(str.strip, cells[column:] if is_last else cells[column : column + 1])
        parts.append(", ".join(filter(None, pieces)).removeprefix("'"))
    numbers = {table.keys[k]: _weight_in(table.keys[k], cells[k].strip()) for k in weights}
    if any(numbers.values()):
        parts.append(", ".join(f"{name} = {cell or '?'}" for name, cell in numbers.items()))
    return "\n".join(part for part in parts if part.casefold() not in _NO_ANSWER)


def _weight_in(name: str, cell: str) -> str:
    cell = "" if cell.casefold() in _NO_ANSWER else cell.removeprefix("'")
    return with_a_point(with_a_minus(cell) if names_one_weight(name) else cell)


def _times(table: ClassTable) -> list[tuple[float, ...]]:
    """Use the number of the attempt, or else the time, or else the order of the rows."""
    attempt = table.find("attempt", "attemptnumber")
    if attempt is not None and all(cell.isdecimal() for cell in table.cells(attempt)):
        return [(read_number(cell),) for cell in table.cells(attempt)]
    column = table.find(*_TIME_HEADINGS)
    if column is None:
        return [(float(row.line),) for row in table.rows]
    cells = table.cells(column)
    dates = [found for cell in cells if (found := _DAY_AND_MONTH.match(cell))]
    readings = [
        is_day_first
        for is_day_first in (False, True)
        if all(int(found[1 + is_day_first]) <= _MONTHS for found in dates)
    ]
    return [_seconds(cell, readings if dates else [False]) for cell in cells]


def _seconds(cell: str, readings: list[bool]) -> tuple[float, ...]:
    """Return the time in seconds for each date format: 9/1/2027 can be January or September."""
    from dateutil.parser import parse

    text = re.sub(
        r"(上午|下午) ?([\d:]+)", lambda found: f"{found[2]} {'AP'[found[1] == '下午']}M", cell
    )
    text = re.sub("[年月]", "-", text).replace("日", " ")
    try:
        times = [parse(text, dayfirst=each, ignoretz=True) for each in readings]
    except (ValueError, OverflowError):
        return ()
    return tuple((time - datetime.min).total_seconds() for time in times)
