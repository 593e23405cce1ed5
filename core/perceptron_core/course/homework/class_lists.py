"""Reads a roster, or a class's answers, as course systems and spreadsheets export them."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from ...base import limits, parsers
from ...base.advice import Advice
from ...base.disk import FilePath, read_bytes, whole_file
from ...base.errors import ChoiceError, InputError
from ...base.job import Job
from ...base.language import _
from ...base.notes import Note
from ...base.numerals import with_a_minus, with_a_point, without_subscripts
from ...base.phrases import listing
from ...exact.writing import exact_text
from ...files.tables import spreadsheet
from ...files.tables.cells import folded
from ...files.tables.options import ReadOptions
from ...files.tables.reader import decoded
from ...runs.csv_out import as_text, text_lines
from ...runs.lab import Lab
from ..grading.typed_weights import names_one_weight
from ..lesson import Lesson
from .marking import Entry, Marks, mark_class
from .problem_set import pages_by_student
from .students import Student, key_of, numbered_students

_ID_NAMES = (
    *("student", "studentid", "studentnumber", "studentno", "idnumber", "sisuserid", "sid", "学号"),
    *("orgdefinedid", "matrikelnummer", "id", "username", "login", "netid", "emailaddress"),
    *("email", "name", "姓名", "学生"),
)
"""The first of these that a table has is taken for the students' ids."""
_NAME_PARTS = (
    ("name",),
    ("fullname",),
    ("姓名",),
    ("student",),
    ("firstname", "lastname"),
    ("firstname", "surname"),
)
_ANSWER_NAME = re.compile(r"(?:your|final)?(?:answer|response|weights|答案)\d*|finalw")
_WEIGHT_NAME = re.compile(r"(?:w|theta|θ)\d*|b|bias|(?:α|alpha)\d*|权值|权重|偏置")
_NO_STUDENTS = ("points possible", "student, test", "test student")  # Canvas adds these rows
_MOST_TITLES = 20
_MOST_LISTED = 8


def _key(heading: str) -> str:
    return re.sub(r"[\W_]", "", without_subscripts(folded(heading)))


@dataclass(frozen=True)
class _List:
    heading: list[str]
    rows: list[list[str]]
    """Each has at least a cell for each heading."""
    notes: list[Note]

    def find(self, key: str) -> int | None:
        keys = list(map(_key, self.heading))
        return keys.index(key) if key in keys else None

    def listing(self) -> str:
        return listing([f"{name:.30}" for name in self.heading if name], _MOST_LISTED)


def _each_reading(path: FilePath, options: ReadOptions) -> tuple[list[list[list[str]]], list[Note]]:
    """Return the rows under each separator that the file may have."""
    content = read_bytes(path, limits.ANSWER_BYTES)
    if spreadsheet.is_workbook(content):
        return [spreadsheet.cells_as_typed(content, options)], []
    text, notes = decoded(content, options.encoding)
    try:
        readers = (
            csv.reader(io.StringIO(text), delimiter=each, skipinitialspace=True)
            for each in "\t;,，"
        )
        return [list(reader) for reader in readers], notes
    except csv.Error as error:
        sentence = _("The table cannot be read ({error}). Is a quote left open?")
        raise InputError(sentence.format(error=error)) from None


def _read_list(path: FilePath, student: str | None, options: ReadOptions) -> _List:
    """The heading is the widest of the first rows that names the students' column."""
    is_named = student is not None and not student.isdecimal()
    wanted = {_key(student)} if student and is_named else set(_ID_NAMES)
    readings, notes = _each_reading(path, options)
    readings = [[row for row in rows if any(map(str.strip, row))] for rows in readings]
    if not readings[0]:
        raise InputError(_("The file is empty."))

    def fitness(rows: list[list[str]], place: int) -> tuple[bool, int, int]:
        filled = [cell for cell in rows[place] if cell.strip()]
        return bool(wanted & set(map(_key, filled))), len(filled), -place

    places = ((rows, k) for rows in readings for k in range(min(len(rows), _MOST_TITLES)))
    rows, top = max(places, key=lambda each: fitness(*each))
    if not fitness(rows, top)[0]:
        rows = max(readings, key=lambda each: len(each[0]))
        top = 0
    heading = [cell.strip() for cell in rows[top]]
    body = [
        [cell.strip() for cell in row] + [""] * (len(heading) - len(row)) for row in rows[top + 1 :]
    ]
    limits.ENTRIES.require(len(body))
    return _List(heading, body, notes)


def _id_column(table: _List, student: str | None, known: Collection[str] = ()) -> int:
    """Where the set's ids are `known`, the column that has the most of them is taken."""
    if student is not None:
        column = table.find(_key(student))
        if column is None and student.isdecimal() and 1 <= int(student) <= len(table.heading):
            column = int(student) - 1
        found = [] if column is None else [column]
    else:
        found = [column for name in _ID_NAMES if (column := table.find(name)) is not None]
    if not found:
        sentence = _(
            "Which column has the students? The first row must name the columns, and has: {names}."
        )
        advice = (Advice({"student": name}) for name in table.heading[:3] if name)
        raise ChoiceError(sentence.format(names=table.listing()), *advice)
    column = max(found, key=lambda j: sum(key_of(row[j]) in known for row in table.rows))
    sentence = _("The students are in the column “{name:.40}”.")
    table.notes.append(Note(sentence.format(name=table.heading[column])))
    return column


def _without_other_rows(table: _List) -> list[list[str]]:
    others = [row for row in table.rows if folded(row[0]) in _NO_STUDENTS]
    for row in others:
        table.notes.append(Note(_("Left out the row “{name}”.").format(name=row[0])))
    return [row for row in table.rows if row not in others]


def read_roster(
    path: FilePath, student: str | None = None, options: ReadOptions | None = None
) -> tuple[list[Student], list[Note]]:
    """Return the students in their order, and what was decided in reading them."""
    table = _read_list(path, student, options or ReadOptions())
    column = _id_column(table, student)
    name_parts = ([table.find(part) for part in parts] for parts in _NAME_PARTS)
    usable = (parts for parts in name_parts if None not in parts and column not in parts)
    name_columns = [j for j in next(usable, []) if j is not None]
    students: dict[str, Student] = {}
    for number, row in enumerate(_without_other_rows(table), 1):
        key = key_of(row[column])
        if not key:
            sentence = _("Student {number} of the roster has nothing under “{name}”: {row:.60}.")
            cells = ", ".join(filter(None, row))
            raise InputError(sentence.format(number=number, name=table.heading[column], row=cells))
        if key in students:
            sentence = _("“{id:.40}” stands twice in the roster. Each student needs their own id.")
            others = (name for name in table.heading if _key(name) in _ID_NAMES)
            advice = (Advice({"student": name}) for name in others if name != table.heading[column])
            raise ChoiceError(sentence.format(id=row[column]), *advice)
        name = " ".join(filter(None, (row[j] for j in name_columns)))
        students[key] = Student(row[column], name)
    if not students:
        raise InputError(_("The roster has a heading, but no student."))
    return list(students.values()), table.notes


def read_answers(
    path: FilePath,
    student: str | None = None,
    options: ReadOptions | None = None,
    known: Collection[str] = (),
) -> tuple[list[Entry], list[Note]]:
    """Return an entry for each row. `known` are the keys of the set's ids, if there is a set."""
    table = _read_list(path, student, options or ReadOptions())
    column = _id_column(table, student, known)
    others = [j for j, name in enumerate(table.heading) if name and j != column]
    typed = [j for j in others if _ANSWER_NAME.fullmatch(_key(table.heading[j]))]
    weights = [j for j in others if _WEIGHT_NAME.fullmatch(_key(table.heading[j]))]
    if not (typed or weights) and len(others) == 1:
        typed = others
    if len(typed) > 1 or not (typed or weights):
        sentence = _(
            "Which column has the answers? Name just one of them “answer”, or have a column for "
            "each weight, such as w0, w1 and w2. There are: {names}."
        )
        raise InputError(sentence.format(names=table.listing()))
    names = listing([table.heading[j] for j in (*typed, *weights)], _MOST_LISTED)
    table.notes.append(Note(_("The answers are under {names}.").format(names=names)))

    def answer_in(row: list[str]) -> str:
        for j in typed:
            is_last = j == len(table.heading) - 1  # then commas that were not quoted have cut it
            if text := ", ".join(filter(None, row[j:] if is_last else row[j : j + 1])):
                return text.removeprefix("'")
        cells = {_key(table.heading[j]): _weight_in(table.heading[j], row[j]) for j in weights}
        if not any(cells.values()):
            return ""
        return ", ".join(f"{name} = {cell or '?'}" for name, cell in cells.items())

    rows = _without_other_rows(table)
    return [Entry(row[column], answer_in(row)) for row in rows], table.notes


def _weight_in(heading: str, cell: str) -> str:
    return with_a_point(with_a_minus(cell) if names_one_weight(_key(heading)) else cell)


def write_list(rows: Iterable[Sequence[str | float]], path: FilePath) -> None:
    """Write CSV in which no spreadsheet takes a name or an answer for a formula."""
    content = text_lines(
        [as_text(cell) if isinstance(cell, str) else exact_text(cell) for cell in row]
        for row in rows
    )
    with whole_file(path) as file:
        file.write(content)


def students_from(
    roster: FilePath | None,
    count: object,
    student: str | None = None,
    options: ReadOptions | None = None,
) -> tuple[list[Student], list[Note]]:
    """Return those of a roster, or else so many numbered ones."""
    if (roster is None) == (count is None):
        raise InputError(_("Give either a roster or a count."))
    if roster is not None:
        return read_roster(roster, student, options)
    return numbered_students(parsers.named("count", parsers.whole(1, limits.STUDENTS), count)), []


def marks_from(
    path: FilePath,
    lab: Lab,
    lesson: Lesson,
    job: Job,
    student: str | None = None,
    options: ReadOptions | None = None,
) -> tuple[Marks, list[Note]]:
    """Mark the answers in a file, and say what was decided in reading it."""
    entries, notes = read_answers(path, student, options, pages_by_student(lesson))
    return mark_class(entries, lab, lesson, job), notes
