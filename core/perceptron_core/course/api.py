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
from .grading.report import Grader
from .grading.submission import TableText
from .homework.marking import ClassMarker, MarkingOptions
from .homework.outputs import Outputs
from .lesson import NO_LESSON, Lesson
from .lesson_file import read_lab


def check(
    X: ArrayLike | FilePath,
    y: ArrayLike | None = None,
    *,
    answer: Any = None,
    table: Any = None,
    answers: FilePath | Mapping[str, str] | None = None,
    student: str | int | None = None,
    answer_column: str | int | None = None,
    attempt: str | None = None,
    csv: FilePath | None = None,
    roster: FilePath | None = None,
    gradebook: FilePath | None = None,
    grades: str | Mapping[str, float] | None = None,
    feedback: FilePath | None = None,
    show_answers: bool = False,
    **settings: Unpack[Keywords],
) -> dict[str, Any]:
    """Check one `answer` or `table`, or mark the `answers` of a whole class.

    `answers` is a file, or a dictionary of each student's text by their id. X may then be the
    path of a set.plab. The other keywords are the flags of `perceptron-lab check`.

    >>> found = check([[3, 3], [4, 3], [1, 1]], [1, 1, -1], answer=[1, 1, -3])
    >>> found["matches"], found["explanations"][0]["reading"]
    (False, ['bias last'])
    """
    if sum(each is not None for each in (answer, table, answers)) != 1:
        raise InputError(_("Give exactly one of these arguments: answer, table or answers."))
    lab = lab_from(X, y, dict(settings))
    encoding = ReadOptions.taken_from(dict(settings)).encoding
    if answers is None:
        if any((student, answer_column, attempt, csv, roster, gradebook, grades, feedback)):
            raise InputError(
                _("The options for marking a class can only be used with the argument “answers”.")
            )
        grader = Grader(lab)
        summary = grader.check(answer if table is None else _as_text(table, encoding)).summary()
        return summary | ({"solution": grader.solution} if show_answers else {})
    outputs = Outputs(
        csv=csv,
        gradebook=gradebook,
        roster=roster,
        grades=grades,
        feedback=feedback,
        show_answers=show_answers,
        encoding=encoding,
    )
    outputs.require_safe(filter(is_path, (X, y, answers)))
    options = MarkingOptions(
        student=student,
        answer_column=answer_column,
        attempt=attempt,
        roster=roster,
        reading=ReadOptions(encoding=encoding),
    )
    marker = ClassMarker(answers, lab, _lesson_of(X, dict(settings)), options)
    marks = marker.marks(UNWATCHED)
    outputs.write(marker, marks, UNWATCHED)
    return marks.summary()


def _as_text(table: Any, encoding: str | None) -> TableText:
    if is_path(table):
        return TableText.of_file(table, encoding)
    numbers = table_of_array(table, ReadOptions())
    return TableText.of_numbers(numbers.numbers.tolist(), numbers.names)


def _lesson_of(X: Any, keywords: dict[str, Any]) -> Lesson:
    lesson = read_lab(X)[1] if is_path(X) and is_lab_file(X) else NO_LESSON
    ReadOptions.taken_from(keywords)
    keywords.pop("test", None)
    return lesson.revised(lambda each: with_keywords(each, dict(keywords)), pinned_too=False)
