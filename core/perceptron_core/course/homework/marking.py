"""Marking of a whole class. Every submission gets a mark, and so does every student."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from ...base import parsers
from ...base.disk import FilePath
from ...base.errors import InputError
from ...base.job import Job
from ...base.keyword import Keyword
from ...base.language import _, in_english, ngettext
from ...base.marks import plain
from ...base.notes import Note
from ...base.phrases import joined
from ...files.tables.options import Column, ReadOptions
from ...runs.lab import Lab
from ..grading.report import Grader, Report
from ..lesson import Lesson
from .class_table import read_class_table
from .decisions import FILE_NAME, Decision, Decisions
from .entries import Entry, entries_in
from .marks import ClassMarks, CommonError, Mark, Result
from .problem_set import students_of
from .roster import Directory, read_roster
from .students import key_of

_MOST_CHANGES = 2  # more would mostly match by chance, and would take five times as long
_LONGEST_QUOTE = 5_000
# An unreadable answer may turn out to be right, so only a right one is surely better.
_BEST_FIRST = (Result.RIGHT, Result.UNREADABLE, Result.CONVENTION, Result.SEPARATES, Result.WRONG)


class Attempt(Keyword):
    """Which of a student's submissions counts."""

    FIRST = "first"
    LAST = "last"
    BEST = "best"


@dataclass(frozen=True, kw_only=True)
class MarkingOptions:
    """How a file of answers is to be read."""

    student: Column | None = None
    answer_column: Column | None = None
    attempt: str | None = None
    roster: FilePath | None = None
    reading: ReadOptions = field(default_factory=ReadOptions)


class ClassMarker:
    """A marker for a whole class, on each student's own problem or else on the lab's problem."""

    def __init__(
        self,
        answers: FilePath | Mapping[str, str],
        lab: Lab,
        lesson: Lesson,
        options: MarkingOptions,
    ) -> None:
        self._attempt = None
        if options.attempt is not None:
            self._attempt = parsers.named("attempt", parsers.one_of(Attempt), options.attempt)
        self._labs = {key_of(page.student): page.lab for page in lesson.pages if page.student}
        self._lab = next(iter(self._labs.values()), lab)
        self.students = students_of(lesson)
        """The class, if it is known from a set or a roster."""
        self.notes: list[Note] = []
        if options.roster and not self.students:
            self.students, self.notes = read_roster(options.roster, None, options.reading)
        self._directory = Directory(self.students)
        if isinstance(answers, Mapping):
            ids = self._known_ids(list(map(str, answers)))
            self._entries = list(map(Entry, ids, (str(text or "") for text in answers.values())))
        else:
            table = read_class_table(answers, options.student, options.reading)
            self._entries = entries_in(table, self.students, options.student, options.answer_column)
            self.notes += table.notes
        self._decisions = Decisions(None if isinstance(answers, Mapping) else answers)
        self._marked: dict[tuple[int, str], Mark] = {}
        self._grader: tuple[Lab, Grader] | None = None
        if count := sum(bool(self._decision_on(entry)) for entry in self._entries):
            sentence = ngettext(
                "Used {count:,} saved marking decision from {file}.",
                "Used {count:,} saved marking decisions from {file}.",
                count,
            )
            self.notes.append(Note(sentence.format(count=count, file=FILE_NAME)))

    def marks(self, job: Job) -> ClassMarks:
        """Mark the class. Answers that were marked before are not checked again."""
        by_student = defaultdict(list)
        for entry in self._entries:
            decision = self._decision_on(entry) or Decision()
            by_student[key_of(decision.student or entry.student)].append(entry)
        ids = {key_of(student.id): student.id for student in self.students}
        ids = ids or {key: entries[0].student for key, entries in by_student.items() if key}
        marks: list[Mark] = []
        for done, (key, student) in enumerate(ids.items()):
            job.tick(_("Marking"), done, len(ids))
            lab = self._labs.get(key, self._lab)
            own = [self._mark(each, lab, job.silent_part()) for each in by_student.pop(key, [])]
            missing = Mark(student, "", Result.MISSING, _("No answer was handed in."))
            marks += [replace(mark, student=student) for mark in self._that_count(own) or [missing]]
        unknown = (self._of_nobody(entry) for rest in by_student.values() for entry in rest)
        return ClassMarks((*marks, *unknown))

    def decide(self, entry: Entry, decision: Decision | None) -> None:
        """Save the teacher's decision on a submission. None removes the decision."""
        if decision and decision.student:
            decision = Decision(
                decision.verdict, decision.answer, *self._known_ids([decision.student])
            )
        self._decisions.store(entry, self._lab_of(entry), decision)

    def solution_for(self, student: str, job: Job) -> str:
        return self._grader_for(self._labs.get(key_of(student), self._lab), job).solution

    def _known_ids(self, ids: list[str]) -> list[str]:
        found = self._directory.matches(ids)
        return [match.id if match else own for own, match in zip(ids, found, strict=True)]

    def _lab_of(self, entry: Entry) -> Lab:
        return self._labs.get(key_of(entry.student), self._lab)

    def _decision_on(self, entry: Entry) -> Decision | None:
        return self._decisions.of(entry, self._lab_of(entry))

    def _grader_for(self, lab: Lab, job: Job) -> Grader:
        if not self._grader or self._grader[0] is not lab:
            self._grader = lab, Grader(lab, job, _MOST_CHANGES)
        return self._grader[1]

    def _mark(self, entry: Entry, lab: Lab, job: Job) -> Mark:
        decision = self._decision_on(entry)
        answer = decision.answer if decision and decision.answer is not None else entry.answer
        key = id(lab), answer  # many students give the same answer
        if key not in self._marked:
            self._marked[key] = _marked(answer, self._grader_for(lab, job))
        return _as_decided(replace(self._marked[key], entry=entry, typed=answer), decision)

    def _of_nobody(self, entry: Entry) -> Mark:
        sentence = _("Unknown student: this ID is not in the class.")
        if not entry.student:
            sentence = _("Unknown student: this row has no ID.")
        mark = Mark(
            entry.student,
            entry.answer,
            Result.UNREADABLE,
            sentence,
            entry=entry,
            typed=entry.answer,
        )
        return _as_decided(mark, self._decision_on(entry))

    def _that_count(self, marks: list[Mark]) -> list[Mark]:
        """Choose among a student's submissions. A blank one counts only if there is no other."""
        marks = [mark for mark in marks if mark.verdict is not Result.MISSING] or marks[:1]
        if len(marks) > 1 and self._attempt is Attempt.BEST:
            return [min(marks, key=lambda mark: _BEST_FIRST.index(mark.verdict))]
        if len(marks) > 1 and self._attempt:
            marks = _earliest_or_latest(marks, self._attempt)
        marks = [mark for mark in marks if mark.is_decided] or marks
        if len({(mark.answer, mark.verdict) for mark in marks}) <= 1:
            return marks[:1]
        sentence = _(
            "Submission {number} of {count}. The submissions differ. Choose the attempt that "
            "counts. This one would be “{verdict}”. {explanation}"
        )
        return [
            replace(
                mark,
                verdict=Result.UNREADABLE,
                explanation=sentence.format(
                    number=number,
                    count=len(marks),
                    verdict=_(mark.verdict),
                    explanation=mark.explanation,
                ),
                cause=None,
            )
            for number, mark in enumerate(marks, 1)
        ]


def _earliest_or_latest(marks: list[Mark], attempt: Attempt) -> list[Mark]:
    """Return the first or last submission, or several candidates if the times are unclear."""
    times = [mark.entry.times if mark.entry else () for mark in marks]
    if not all(times):
        return marks
    extremes = [
        (min if attempt is Attempt.FIRST else max)(each) for each in zip(*times, strict=True)
    ]
    return [
        mark
        for mark, own in zip(marks, times, strict=True)
        if any(time == extreme for time, extreme in zip(own, extremes, strict=True))
    ]


def _as_decided(mark: Mark, decision: Decision | None) -> Mark:
    if not decision:
        return mark
    if not decision.verdict:
        return replace(mark, is_decided=True)
    explanation = _("The teacher has marked this answer by hand.")
    return replace(
        mark, verdict=decision.verdict, explanation=explanation, cause=None, is_decided=True
    )


def _marked(answer: str, grader: Grader) -> Mark:
    """Mark one answer. Whatever it contains, it must not stop the marking of the others."""
    if not answer.strip():
        return Mark("", "", Result.MISSING, _("The answer is blank."))
    try:
        return _mark_of(grader.check(answer))
    except InputError as error:
        cause = error.cause
    except (ArithmeticError, LookupError, RecursionError, ValueError):
        cause = _("The answer could not be read.")
    return Mark("", answer[:_LONGEST_QUOTE], Result.UNREADABLE, cause, solution=grader.solution)


def _mark_of(report: Report) -> Mark:
    cause = next(iter(report.causes), None)
    if report.matches:
        verdict = Result.RIGHT
    elif report.wrong_scores:
        verdict = Result.WRONG
    elif cause and not cause.stops_early:
        verdict = Result.CONVENTION
    elif report.separates and report.first_wrong is None:
        verdict = Result.SEPARATES
    else:
        verdict = Result.WRONG
    sentences = [plain(report.findings[0]), cause.text if cause else ""]
    if not report.matches:
        sentences.append(plain(report.lines[-1]))
    working = "\n".join(map(plain, report.working))
    return Mark(
        "", report.read, verdict, joined(*sentences), _error_in(report), report.step, working
    )


def _error_in(report: Report) -> CommonError | None:
    def words() -> str:
        if report.wrong_scores:
            return _("a score is wrong")
        return report.causes[0].conditions if report.causes else ""

    with in_english():
        english = words()
    return CommonError(english, words()) if english else None
