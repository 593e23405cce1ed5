"""Checking answers from Python."""

from collections.abc import Mapping
from typing import Any, Unpack

from numpy.typing import ArrayLike

from ..api import is_path, lab_from, table_of_array, with_keywords
from ..base.disk import FilePath
from ..base.errors import InputError
from ..base.job import UNWATCHED
from ..base.language import _
from ..files.lab_file import is_lab_file
from ..files.tables.options import ReadOptions
from ..keywords import Keywords
from ..runs.lab import Lab
from .grading.answer_table import table_in, table_of_numbers
from .grading.report import Grader
from .homework.class_lists import marks_from
from .homework.marking import Entry, mark_class
from .lesson import NO_LESSON
from .lesson_file import read_lab


def check(
    X: ArrayLike | FilePath,
    y: ArrayLike | None = None,
    *,
    answer: Any = None,
    table: Any = None,
    answers: FilePath | Mapping[str, str] | None = None,
    student: str | None = None,
    **settings: Unpack[Keywords],
) -> dict[str, Any]:
    """Check final weights, or a table of the weights after each update, visit or pass.

    `answers` are those of a whole class: a file, whose column of ids `student` may name, or each
    student's text by their id. X may then be a set's lab.

    >>> found = check([[3, 3], [4, 3], [1, 1]], [1, 1, -1], answer=[1, 1, -3])
    >>> found["matches"], found["explanations"][0]["reading"]
    (False, ['bias last'])
    """
    if sum(each is not None for each in (answer, table, answers)) != 1:
        raise InputError(_("Give either answer or table, or a class's answers."))
    lab = lab_from(X, y, dict(settings))
    if answers is not None:
        return _marks(X, lab, answers, student, dict(settings))
    if is_path(table):
        answer = table_in(table)
    elif table is not None:
        numbers = table_of_array(table, ReadOptions())
        answer = table_of_numbers(numbers.numbers.tolist(), numbers.names)
    return Grader(lab).check(answer).summary()


def _marks(
    X: Any, lab: Lab, answers: Any, student: str | None, keywords: dict[str, Any]
) -> dict[str, Any]:
    lesson = read_lab(X)[1] if is_path(X) and is_lab_file(X) else NO_LESSON
    options = ReadOptions(encoding=ReadOptions.taken_from(keywords).encoding)
    keywords.pop("test", None)
    lesson = lesson.revised(lambda each: with_keywords(each, dict(keywords)), pinned_too=False)
    if is_path(answers):
        return marks_from(answers, lab, lesson, UNWATCHED, student, options)[0].summary()
    entries = [Entry(str(name), str(text or "")) for name, text in answers.items()]
    return mark_class(entries, lab, lesson, UNWATCHED).summary()
