"""The marks of a class."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from ...base.keyword import Keyword
from ...base.language import N_
from .entries import Entry

MARK_COLUMNS = ("student", "answer", "verdict", "explanation")


class Result(Keyword):
    """The verdict on one answer."""

    RIGHT = N_("right")
    CONVENTION = N_("convention")
    """Right under another convention."""
    SEPARATES = N_("separates")
    """Other weights that also separate the points."""
    WRONG = N_("wrong")
    UNREADABLE = N_("unreadable")
    """The teacher needs to review it."""
    MISSING = N_("missing")


@dataclass(frozen=True)
class CommonError:
    """The cause of a wrong answer, by which the class's errors are counted."""

    english: str
    words: str
    """The description in the user's language."""


@dataclass(frozen=True)
class Mark:
    """The verdict on one student's answer, with the reason for it."""

    student: str
    answer: str
    """The answer as it was read, or as it was typed if it could not be read."""
    verdict: Result
    explanation: str
    cause: CommonError | None = None
    step: int | None = None
    """The update at which the answer goes wrong, as far as can be told."""
    working: str = ""
    """The right calculation for the first wrong row of a table."""
    solution: str = ""
    """The right answer as a sentence, for the teacher who reviews an unreadable answer."""
    entry: Entry | None = None
    """The submission, as it appears in the file."""
    typed: str = ""
    """The text that was marked, which the teacher may have corrected."""
    is_decided: bool = False
    """Whether the teacher has corrected or overridden it."""

    @property
    def row(self) -> list[str | float]:
        return [self.student, self.answer, self.verdict.value, self.explanation]


@dataclass(frozen=True)
class ClassMarks:
    """The marks of a class: one `Mark` for each student or submission that needs review."""

    each: tuple[Mark, ...]

    @property
    def verdicts(self) -> dict[str, int]:
        counts = Counter(mark.verdict for mark in self.each)
        return {verdict.value: counts[verdict] for verdict in Result}

    @property
    def common_errors(self) -> list[tuple[CommonError, int]]:
        """The errors with their counts, the most common first."""
        return Counter(mark.cause for mark in self.each if mark.cause).most_common()

    @property
    def rows(self) -> list[list[str | float]]:
        return [[*MARK_COLUMNS], *(mark.row for mark in self.each)]

    def summary(self) -> dict[str, Any]:
        """Return the dictionary that `perceptron-lab check --answers --json` prints."""
        return {
            "verdicts": self.verdicts,
            "slips": {error.english: count for error, count in self.common_errors},
            "marks": [dict(zip(MARK_COLUMNS, mark.row, strict=True)) for mark in self.each],
        }
