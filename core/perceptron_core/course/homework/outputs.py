"""The files that marking writes: the marks, the gradebook, and feedback for each student."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ...base import parsers
from ...base.disk import FilePath, make_folder, require_own, require_unused, whole_file, write_text
from ...base.errors import InputError
from ...base.job import Job
from ...base.language import _, ngettext
from ...base.notes import Note
from ...base.numerals import in_ascii
from ...base.phrases import with_colon
from ...exact.writing import exact_text
from ...files.tables.options import ReadOptions
from ...runs.csv_out import as_text, text_lines
from .class_table import ClassTable, read_class_table
from .marking import ClassMarker
from .marks import MARK_COLUMNS, ClassMarks, Mark, Result
from .roster import joined_ids
from .students import file_names, key_of

GRADE_HEADING = "Perceptron homework"  # not translated, so that the file is recognized again

_BRIGHTSPACE_SUFFIX = " Points Grade"  # not translated: its import looks for this
_FEEDBACK_HEADING = "Perceptron Lab"

Grades = dict[Result, float]


def parse_grades(given: str | Mapping[str, float | str] | None) -> Grades:
    """Read the points for each verdict.

    >>> parse_grades("right=10, convention=5")
    {'right': 10.0, 'convention': 5.0}
    """
    pairs: Iterable[tuple[object, object]]
    if isinstance(given, str):
        entries = re.split(r"[,;]\s*(?=[^\d\s])|\s+(?=[a-zA-Z]+\s*=)", in_ascii(given).strip())
        pairs = (entry.partition("=")[::2] for entry in entries)
    else:
        pairs = (given or {Result.RIGHT: 1}).items()
    return {
        parsers.named("grades", parsers.one_of(Result), name): parsers.named(
            str(name).strip(), parsers.number, points
        )
        for name, points in pairs
    }


def list_content(rows: Iterable[Sequence[str | float]]) -> bytes:
    """Return CSV in which no spreadsheet takes a name or an answer for a formula."""
    return text_lines(
        [as_text(cell) if isinstance(cell, str) else exact_text(cell) for cell in row]
        for row in rows
    )


def write_list(rows: Iterable[Sequence[str | float]], path: FilePath) -> None:
    with whole_file(path) as file:
        file.write(list_content(rows))


@dataclass(frozen=True, kw_only=True)
class Outputs:
    """The files to write. None of them may overwrite a file that marking did not create."""

    csv: FilePath | None = None
    gradebook: FilePath | None = None
    roster: FilePath | None = None
    grades: str | Mapping[str, float | str] | None = None
    feedback: FilePath | None = None
    show_answers: bool = False
    encoding: str | None = None
    """The encoding of the roster."""

    def require_safe(self, in_use: Iterable[FilePath]) -> None:
        """Refuse bad options, and paths that would overwrite other files, before any marking."""
        parse_grades(self.grades)
        if self.gradebook and not self.roster:
            raise InputError(_("A gradebook needs the roster."))
        taken = [*in_use, *filter(None, [self.roster])]
        marks = ",".join(MARK_COLUMNS)
        for path, sign in ((self.csv, marks), (self.gradebook, GRADE_HEADING)):
            if path:
                require_unused(path, taken)
                require_own(path, sign.encode())
                taken.append(path)

    def write(self, marker: ClassMarker, marks: ClassMarks, job: Job) -> list[Note]:
        """Write the files, and return notes on anything that the teacher should look at."""
        notes: list[Note] = []
        gradebook = self._gradebook(marker, marks, notes) if self.gradebook else b""
        if self.feedback:
            self._write_feedback(Path(self.feedback), marker, marks, job)
        if self.csv:
            write_list(marks.rows, self.csv)
        if self.gradebook:
            with whole_file(self.gradebook) as file:
                file.write(gradebook)
        return notes

    def _gradebook(self, marker: ClassMarker, marks: ClassMarks, notes: list[Note]) -> bytes:
        assert self.roster
        table = read_class_table(self.roster, None, ReadOptions(encoding=self.encoding))
        grades = {Result.UNREADABLE: None} | parse_grades(self.grades)
        points = {key_of(mark.student): grades.get(mark.verdict, 0) for mark in marks.each}
        ids = joined_ids(table, marker.students, None)
        own = [points.get(key_of(student)) for student in ids]
        if blank := own.count(None):
            sentence = ngettext(
                "{count:,} student has no grade in the gradebook: their answer needs review, "
                "or they have no problem in this set.",
                "{count:,} students have no grade in the gradebook: their answers need review,"
                " or they have no problem in this set.",
                blank,
            )
            notes.append(Note(sentence.format(count=blank)))
        return _with_column(table, ["" if each is None else exact_text(each) for each in own])

    def _write_feedback(
        self, folder: Path, marker: ClassMarker, marks: ClassMarks, job: Job
    ) -> None:
        by_student: dict[str, list[Mark]] = {}
        known = {student.id for student in marker.students}
        for mark in marks.each:
            if mark.student in known or (mark.student and not known):
                by_student.setdefault(mark.student, []).append(mark)
        paths = [folder / f"{name}.txt" for name in file_names(by_student)]
        for path in paths:
            require_own(path, _FEEDBACK_HEADING.encode())
        make_folder(folder)
        for done, (path, (student, own)) in enumerate(zip(paths, by_student.items(), strict=True)):
            job.tick(_("Writing"), done, len(paths))
            solution = marker.solution_for(student, job.silent_part()) if self.show_answers else ""
            title = _("Feedback for {student}").format(student=student)
            parts = [f"{_FEEDBACK_HEADING}\n{title}", *map(self._feedback_on, own), solution]
            write_text(path, "\n\n".join(filter(None, parts)) + "\n")

    def _feedback_on(self, mark: Mark) -> str:
        lines = [with_colon(_("Your answer"), mark.entry.answer)] if mark.entry else []
        if mark.verdict is Result.UNREADABLE:  # its reason may say which parts are right
            return "\n".join([*lines, _("Your teacher will review this answer.")])
        lines += [with_colon(_("Verdict"), _(mark.verdict)), mark.explanation]
        return "\n".join(filter(None, [*lines, mark.working if self.show_answers else ""]))


def _with_column(table: ClassTable, cells: list[str]) -> bytes:
    """Return the table with one more column. The lines of a text file are only extended."""
    is_brightspace = "endoflineindicator" in table.keys
    added = {row.line: "" for row in table.others if row.line > table.heading.line}
    added |= {row.line: cell for row, cell in zip(table.rows, cells, strict=True)}
    added[table.heading.line] = GRADE_HEADING + _BRIGHTSPACE_SUFFIX * is_brightspace
    records = sorted([table.heading, *table.rows, *table.others], key=lambda each: each.line)
    width = max(record.width for record in records)
    if table.lines is None:
        padded = (record.padded(width) for record in records)
        return text_lines([*map(_as_cell, row.cells), added.get(row.line, "")] for row in padded)
    lines = list(table.lines)
    for record in records:
        is_comment = record.width == 1 < width and not added.get(record.line)
        if record.line in added and not is_comment:
            gap = table.separator * (width - record.width + 1)
            lines[record.last_line - 1] += gap + added[record.line]
    text = "\n".join(lines)
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")


def _as_cell(text: str) -> str:
    """Keep a workbook's text from becoming a formula in CSV. A number or a dash is harmless."""
    return text if re.fullmatch(r"[-+]?[\d.]*", text) else as_text(text)
