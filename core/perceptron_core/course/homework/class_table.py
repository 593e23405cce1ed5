"""A table with a row for each student or submission, as a course system exports it."""

import re
from dataclasses import dataclass
from functools import cached_property

from ...base import limits
from ...base.advice import Advice
from ...base.disk import FilePath, read_bytes
from ...base.errors import ChoiceError, InputError
from ...base.language import _, ngettext
from ...base.notes import Note
from ...base.numerals import without_subscripts
from ...base.phrases import listing
from ...files.tables import spreadsheet
from ...files.tables.cells import folded
from ...files.tables.delimited import Record, records_of
from ...files.tables.options import Column, ReadOptions
from ...files.tables.reader import decoded
from .students import without_hash

ID_HEADINGS = (
    *("student", "studentid", "studentnumber", "studentno", "idnumber", "sisuserid", "sid", "学号"),
    *("orgdefinedid", "matrikelnummer", "sheetnumber", "sisid", "id", "username", "login"),
    *("sisloginid", "netid", "emailaddress", "email", "电子邮件地址", "邮箱", "学工号", "学生学号"),
    *("name", "fullname", "姓名", "学生", "学生姓名"),
)
"""Headings that identify a student. A problem depends on its id, so their order must stay."""

_SEPARATORS = ",\t;，"
_NAMES = ("name", "fullname", "姓名", "学生姓名", "student")
_GIVEN_NAMES = ("firstname", "givenname")
_FAMILY_NAMES = ("lastname", "surname", "familyname")
_COMMENT = re.compile(r"#\s|#$|//|```")
_TEST_STUDENT = re.compile(r"student, test|test student|.*_previewuser")
_CAPTION = re.compile(
    r"points possible|points|date|(?:overall |class |group )?average|total"
    r"|合计|总计|平均.*|.*[:：].*"
)
_MOST_TITLES = 20
_MOST_LISTED = 8


def key_of_heading(heading: str) -> str:
    """Return a heading without its letter case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", without_subscripts(folded(heading)))


@dataclass(frozen=True)
class ClassTable:
    """The heading and the students' rows of a file, and what was decided in reading it."""

    heading: Record
    rows: list[Record]
    """The students' rows. Each has at least one cell for each heading."""
    others: list[Record]
    """The rows that are not students, such as titles."""
    notes: list[Note]
    lines: list[str] | None
    """The lines of a text file. A workbook has none."""
    separator: str

    @cached_property
    def names(self) -> list[str]:
        return [cell.strip() for cell in self.heading.cells]

    @cached_property
    def keys(self) -> list[str]:
        return list(map(key_of_heading, self.names))

    def find(self, *keys: str) -> int | None:
        """Return the column of the first of these headings that the table has."""
        return next((self.keys.index(key) for key in keys if key in self.keys), None)

    def cells(self, column: int) -> list[str]:
        return [row.cells[column].strip() for row in self.rows]

    def ids(self, column: int) -> list[str]:
        """Return a column's ids. A form that hides its respondents calls them anonymous."""
        return [without_hash(cell) if cell != "anonymous" else "" for cell in self.cells(column)]

    @cached_property
    def id_columns(self) -> list[int]:
        """The columns whose headings identify students, the preferred one first."""
        columns = [self.keys.index(key) for key in ID_HEADINGS if key in self.keys]
        return [column for column in columns if column != self.counter]

    @property
    def counter(self) -> int | None:
        """The first column of a Microsoft Forms export, which is named ID but numbers the rows."""
        is_of_a_form = self.keys[:1] == ["id"] and {"starttime", "completiontime"} <= set(self.keys)
        return 0 if is_of_a_form else None

    def full_names(self, beside: int | None = None) -> list[str]:
        """Return each row's name, which may be empty, from columns other than `beside`."""
        whole = self.find(*(key for key in _NAMES if self.find(key) != beside))
        parts = [self.find(*_GIVEN_NAMES), self.find(*_FAMILY_NAMES)]
        columns = [] if None in parts else parts
        if whole is not None:
            columns = [whole]
        cells = [self.cells(column) for column in columns if column is not None]
        return [" ".join(filter(None, (part[k] for part in cells))) for k in range(len(self.rows))]

    def chosen(self, column: Column) -> int | None:
        """Return the column that the user has named, or numbered from 1."""
        text = str(column).strip()
        if text.isdecimal() and 1 <= int(text[:9]) <= len(self.names):
            return int(text) - 1
        return self.find(key_of_heading(text))

    def question(self, text: str, keyword: str, columns: list[int]) -> ChoiceError:
        """Ask which column is meant. Offer these columns, or else the first few."""
        headings = listing([f"{name:.30}" for name in self.names if name], _MOST_LISTED)
        advice = (note.advice for note in self.notes if note.advice)
        encodings = [each for each in advice if "encoding" in each.options]
        if encodings and not (self.id_columns or "".join(self.names).isascii()):
            sentence = _("The headings cannot be read, because the file's encoding is not UTF-8.")
            return ChoiceError(sentence, *encodings)
        sentence = _("{question} The columns are: {names}.").format(question=text, names=headings)
        offered = columns or [k for k, name in enumerate(self.names) if name][:3]
        is_short = [len(self.names[k]) <= 30 and not self.names[k].isdecimal() for k in offered]
        names = (
            self.names[k] if short else k + 1 for k, short in zip(offered, is_short, strict=True)
        )
        return ChoiceError(sentence, *(Advice({keyword: name}) for name in names))


def read_class_table(path: FilePath, student: Column | None, options: ReadOptions) -> ClassTable:
    """Read a text table or a workbook. `student` helps to find the heading below any titles."""
    content = read_bytes(path, limits.ANSWER_BYTES)
    wanted = {*ID_HEADINGS, *_GIVEN_NAMES, key_of_heading(str(student or "student"))}
    notes: list[Note] = []
    lines = None
    separator = ","
    if spreadsheet.is_workbook(content):
        records = spreadsheet.records_as_typed(content, options)
    else:
        text, notes = decoded(content, options.encoding)
        lines = text.split("\n")
        top = [line for line in lines[: 3 * _MOST_TITLES] if line.strip()]
        separator = max(
            _SEPARATORS, key=lambda each: _best_heading(list(records_of(top, each, [])), wanted)[0]
        )
        records = list(records_of(lines, separator, notes))
    limits.ENTRIES.require(len(records))
    if not records:
        raise InputError(_("The file is empty."))
    place = _best_heading(records, wanted)[1]
    heading = records[place]
    width = len(heading.cells)
    body = [row.padded(width) for row in records[place + 1 :]]
    table = ClassTable(heading, body, [], notes, lines, separator)
    reasons = _rows_without_a_student(table, student)
    left_out = [row for row in body if row.line in reasons]
    if left_out:
        sentence = ngettext(
            "Left out {count:,} row that is not a student: {rows}.",
            "Left out {count:,} rows that are not students: {rows}.",
            len(left_out),
        )
        rows = listing([f"“{reason:.30}”" for reason in reasons.values()], _MOST_LISTED)
        notes.append(Note(sentence.format(count=len(left_out), rows=rows)))
    students = [row for row in body if row.line not in reasons]
    return ClassTable(heading, students, [*records[:place], *left_out], notes, lines, separator)


def _best_heading(records: list[Record], wanted: set[str]) -> tuple[tuple[bool, int], int]:
    """Find the header among the first rows, and return its rating and its index.

    That is the widest row that names the students' column, or else the first row.
    """
    rows = [[cell for cell in each.cells if cell.strip()] for each in records[:_MOST_TITLES]]
    naming = [k for k, row in enumerate(rows) if wanted & set(map(key_of_heading, row))]
    uncommented = (k for k, row in enumerate(rows) if not _COMMENT.match(row[0]))
    place = max(naming, key=lambda k: (len(rows[k]), -k), default=next(uncommented, 0))
    return (bool(naming), len(rows[place]) if rows else 0), place


def _rows_without_a_student(table: ClassTable, student: Column | None) -> dict[int, str]:
    """Return the first text of each row that is not a student, by its line."""
    named = [table.chosen(student or ""), table.find(*_GIVEN_NAMES), table.find(*_FAMILY_NAMES)]
    columns = {*table.id_columns, *(column for column in named if column is not None)}
    role = table.find("role", "角色")
    answers = table.find("answer")
    found = {}
    for row in table.rows:
        cells = [cell.strip() for cell in row.cells]
        first = next(filter(None, cells))
        ids = [folded(cells[column]) for column in columns if cells[column]]
        has_answer = answers is not None and bool(cells[answers])
        is_caption = _CAPTION.fullmatch(folded(first)) and (
            all(_CAPTION.fullmatch(each) for each in ids)
        )
        is_blank = bool(columns) and not ids and not has_answer and not cells[0]
        is_staff = role is not None and folded(cells[role]) not in (
            "",
            "student",
            "learner",
            "学生",
        )
        is_test = any(map(_TEST_STUDENT.fullmatch, ids))
        is_caption = is_caption and not has_answer and (len(columns) > 1 or not first[0].isdigit())
        if _COMMENT.match(first) or is_caption or is_blank or is_staff or is_test:
            found[row.line] = first
    return found
