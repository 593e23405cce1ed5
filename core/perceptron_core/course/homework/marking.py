"""Marks a whole class. Every entry gets a mark, and so does every student of the set."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

from ...base.errors import InputError
from ...base.job import Job
from ...base.language import N_, _, in_english
from ...base.marks import plain
from ...base.phrases import joined
from ...base.word import Word
from ...runs.lab import Lab
from ..grading.explanation import Explanation
from ..grading.report import Grader, Report
from ..lesson import Lesson
from .problem_set import pages_by_student
from .students import key_of

_MOST_CHANGES = 2  # more could hardly be told from chance, and would take five times as long
MARK_COLUMNS = ("student", "answer", "verdict", "explanation")


class Result(Word):
    RIGHT = N_("right")
    CONVENTION = N_("convention")
    """It is right under another convention."""
    SEPARATES = N_("separates")
    """It is another separating line."""
    WRONG = N_("wrong")
    UNREADABLE = N_("unreadable")
    MISSING = N_("missing")


@dataclass(frozen=True)
class Entry:
    student: str
    answer: str


@dataclass(frozen=True)
class Slip:
    english: str
    """Those who made the same slip have the same words here, whatever the language."""
    words: str


@dataclass(frozen=True)
class Mark:
    student: str
    answer: str
    """This is the answer as it was read, or as it was typed if it could not be."""
    verdict: Result
    explanation: str
    slip: Slip | None = None
    page: int | None = None
    """The student's problem is on this page of the set."""
    step: int | None = None
    """At this update the answer goes wrong, as far as can be told."""

    @property
    def row(self) -> list[str | float]:
        return [self.student, self.answer, self.verdict.value, self.explanation]


Marker = Callable[[str], Mark]
"""It marks an answer to one problem."""


@dataclass(frozen=True)
class Marks:
    each: tuple[Mark, ...]

    @property
    def verdicts(self) -> dict[str, int]:
        counts = Counter(mark.verdict for mark in self.each)
        return {verdict.value: counts[verdict] for verdict in Result}

    @property
    def slips(self) -> list[tuple[Slip, int]]:
        """These are the slips with their counts, the most common first."""
        return Counter(mark.slip for mark in self.each if mark.slip).most_common()

    @property
    def rows(self) -> list[list[str | float]]:
        return [[*MARK_COLUMNS], *(mark.row for mark in self.each)]

    def summary(self) -> dict[str, Any]:
        """Return the dictionary that `perceptron-lab check --answers --json` prints."""
        return {
            "verdicts": self.verdicts,
            "slips": {slip.english: count for slip, count in self.slips},
            "marks": [dict(zip(MARK_COLUMNS, mark.row, strict=True)) for mark in self.each],
        }


def _slip_in(report: Report, sure: Explanation | None) -> Slip | None:
    def words() -> str:
        if report.wrong_scores:
            return _("a score is wrong")
        return sure.conditions if sure else ""

    with in_english():
        english = words()
    return Slip(english, words()) if english else None


def _mark_of(report: Report) -> Mark:
    best = report.explanations[0] if report.explanations else None
    sure = best if best and best.is_confident else None
    if report.matches:
        verdict = Result.RIGHT
    elif report.wrong_scores:
        verdict = Result.WRONG
    elif sure and not sure.stops_early:
        verdict = Result.CONVENTION
    elif report.separates and report.first_wrong is None:
        verdict = Result.SEPARATES
    else:
        verdict = Result.WRONG
    sentences = [plain(report.findings[0]), best.text if best else ""]
    if not report.matches:
        sentences.append(plain(report.lines[-1]))
    explanation = joined(*sentences)
    return Mark("", report.read, verdict, explanation, _slip_in(report, sure), step=report.step)


def _marked(answer: str, grader: Grader) -> Mark:
    """The mark does not yet name a student."""
    if not answer.strip():
        return Mark("", "", Result.MISSING, _("The answer is blank."))
    try:
        return _mark_of(grader.check(answer))
    except InputError as error:
        explanation = error.cause
        if right := grader.right_answer:
            explanation = joined(
                explanation, _("The right answer is {answer}.").format(answer=right)
            )
        return Mark("", answer, Result.UNREADABLE, explanation)


def _marker_for(lab: Lab, job: Job) -> Marker:
    """Many students give the same answer, which is then checked once."""
    return cache(partial(_marked, grader=Grader(lab, job, _MOST_CHANGES)))


def _marks_of_one(entries: list[Entry], marker: Marker) -> list[Mark]:
    """Where a student's entries differ, only the lecturer can say which one counts."""
    marks = [replace(marker(entry.answer), student=entry.student) for entry in entries]
    if len(marks) == 1:
        return marks
    are_alike = len({(mark.answer, mark.verdict) for mark in marks}) == 1
    sentence = _("Repeated: entry {number} of {count}, which are alike. {explanation}")
    if not are_alike:
        sentence = _(
            "Repeated: entry {number} of {count}, which differ. Keep the one that counts. "
            "This one would be “{verdict}”. {explanation}"
        )
    return [
        replace(
            mark,
            verdict=mark.verdict if are_alike else Result.UNREADABLE,
            explanation=sentence.format(
                number=number,
                count=len(marks),
                verdict=_(mark.verdict),
                explanation=mark.explanation,
            ),
            slip=mark.slip if are_alike and number == 1 else None,
        )
        for number, mark in enumerate(marks, 1)
    ]


def _unknown(entry: Entry) -> Mark:
    sentence = _("Unknown student: the set has no problem for this id.")
    if not entry.student:
        sentence = _("Unknown student: this row has no id.")
    return Mark(entry.student, entry.answer, Result.UNREADABLE, sentence)


def mark_class(entries: list[Entry], lab: Lab, lesson: Lesson, job: Job) -> Marks:
    """If the lesson is a set, each is marked on their own problem, and else on the lab's."""
    by_student: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        by_student[key_of(entry.student)].append(entry)
    pages = pages_by_student(lesson)
    quiet = job.silent_part()
    shared = None if pages else _marker_for(lab, quiet)
    keys = list(pages or filter(None, by_student))

    marks: list[Mark] = []
    for done, key in enumerate(keys):
        job.tick(_("Marking"), done, len(keys))
        own = by_student.pop(key, [])
        if shared:
            marks += _marks_of_one(own, shared)
            continue
        page = lesson.pages[pages[key]]
        found = [Mark(page.student, "", Result.MISSING, _("No answer was handed in."))]
        if own:
            found = _marks_of_one(own, _marker_for(page.lab, quiet))
        marks += [replace(mark, student=page.student, page=pages[key]) for mark in found]
    return Marks((*marks, *(_unknown(entry) for rest in by_student.values() for entry in rest)))
