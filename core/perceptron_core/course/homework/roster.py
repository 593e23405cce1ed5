"""The students of a roster, and the matching of another table's rows to them."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from ...base import limits, parsers
from ...base.disk import FilePath
from ...base.errors import InputError
from ...base.language import _
from ...base.notes import Note
from ...files.tables.options import Column, ReadOptions
from .class_table import ClassTable, read_class_table
from .students import Student, key_of, numbered_students

_ABOUT_A_STUDENT = re.compile(r"id$|student|sheet|mail|user|login|matric|学号|编号|姓名|邮")
_NAME = "name"
_SHORTEST_SURE_ID = 4  # a shorter number could also be a score, or the number of an attempt


def students_from(
    roster: FilePath | None,
    count: object,
    student: Column | None = None,
    options: ReadOptions | None = None,
) -> tuple[list[Student], list[Note]]:
    """Return the students in a roster (a class list), or else students numbered 1 to `count`."""
    if (roster is None) == (count is None):
        raise InputError(_("Give either a roster or a count."))
    if roster is not None:
        return read_roster(roster, student, options)
    return numbered_students(parsers.named("count", parsers.whole(1, limits.STUDENTS), count)), []


def read_roster(
    path: FilePath, student: Column | None = None, options: ReadOptions | None = None
) -> tuple[list[Student], list[Note]]:
    """Return the students in their order, and what was decided in reading them."""
    table = read_class_table(path, student, options or ReadOptions())
    return students_in(table, student), table.notes


def students_in(table: ClassTable, student: Column | None = None) -> list[Student]:
    """Return the students. Their ids come from the first id column without gaps or duplicates."""
    columns = _id_columns(table, student)
    if not table.rows:
        raise InputError(_("The roster has a heading, but no student."))
    faults = [_fault_of(table, column) for column in columns]
    if all(faults):
        others = [each for each in table.id_columns if not _fault_of(table, each)]
        raise table.question(faults[0], "student", others) if others else InputError(faults[0])
    column = columns[faults.index("")]
    _note_the_column(table, column)
    others = [each for each in table.id_columns if each != column]
    identifiers = {table.keys[each]: table.ids(each) for each in others}
    names = table.full_names(beside=column)
    identifiers.setdefault(_NAME, names)
    return [
        Student(own, name, tuple((key, ids[k]) for key, ids in identifiers.items() if ids[k]))
        for k, (own, name) in enumerate(zip(table.ids(column), names, strict=True))
    ]


def _id_columns(table: ClassTable, student: Column | None) -> list[int]:
    chosen = None if student is None else table.chosen(student)
    named = [] if chosen is None else [chosen]
    columns = table.id_columns if student is None else named
    if not columns:
        raise table.question(_("Which column has the student IDs?"), "student", table.id_columns)
    return columns


def _fault_of(table: ClassTable, column: int) -> str:
    """Return why a column cannot be used as the student IDs of a roster."""
    seen = set()
    for row, own in zip(table.rows, table.ids(column), strict=True):
        if not own:
            sentence = _("The student in line {line} of the roster has nothing under “{name}”.")
            return sentence.format(line=row.line, name=table.names[column])
        if key_of(own) in seen:
            sentence = _("“{id:.40}” appears twice in the roster. Each student needs their own ID.")
            return sentence.format(id=own)
        seen.add(key_of(own))
    return ""


def _note_the_column(table: ClassTable, column: int) -> None:
    sentence = _("The student IDs are read from the column “{name:.40}”.")
    table.notes.append(Note(sentence.format(name=table.names[column])))


def _key(identifier: str) -> str:
    """Return a key like `key_of`, which also treats “Doe, Jo” and “Jo Doe” as equal."""
    return " ".join(sorted(key_of(identifier).replace(",", " ").split()))


class Directory:
    """An index that finds a student by any identifier that is unique to them."""

    def __init__(self, students: Sequence[Student]) -> None:
        by_kind: dict[str, list[tuple[str, Student]]] = {}
        for student in students:
            for kind, identifier in (("", student.id), *student.identifiers):
                by_kind.setdefault(kind, []).append((_key(identifier), student))
        self._by_id = {key_of(student.id): student for student in students}
        self._kinds = []
        for pairs in by_kind.values():
            counts = Counter(key for key, _student in pairs)
            self._kinds.append({key: student for key, student in pairs if counts[key] == 1})

    def matches(self, identifiers: list[str]) -> list[Student | None]:
        """Look up a column of identifiers, using the kind of identifier with the most matches."""
        keys = list(map(_key, identifiers))
        by_id = [self._by_id.get(key_of(each)) for each in identifiers]
        found = [by_id, *([kind.get(key) for key in keys] for kind in self._kinds)]
        return max(found, key=lambda students: sum(map(bool, students)))


def ids_in(table: ClassTable, student: Column | None) -> list[str]:
    """Return an id for each row of a table of answers, when there is no list of students."""
    columns = _id_columns(table, student)
    column = max(columns, key=lambda each: _fitness_as_id(table, each))
    _note_the_column(table, column)
    return table.ids(column)


def _fitness_as_id(table: ClassTable, column: int) -> tuple[int, int]:
    """Rate a column: first by completeness, then by how well it distinguishes the students."""
    keys = [key_of(each) for each in table.ids(column) if each]
    is_a_name = _NAME in table.keys[column] and "user" not in table.keys[column]
    return len(keys), len(set(keys)) * (not is_a_name or len(table.id_columns) == 1)


def joined_ids(
    table: ClassTable,
    students: Sequence[Student],
    student: Column | None,
    skipped: Sequence[int] = (),
) -> list[str]:
    """Return for each row the id of its student, or else what the row itself gives.

    Every column that fits the students is used. If two of them disagree, the user must choose.
    """
    directory = Directory(students)
    if student is not None:
        fitting = _id_columns(table, student)
    else:
        columns = (k for k in range(len(table.names)) if k != table.counter and k not in skipped)
        fitting = [column for column in columns if _fits(table, column, directory)]
    if not fitting:
        return _joined_by_name(table, directory)
    found = {column: directory.matches(table.ids(column)) for column in fitting}
    for first, second in combinations(fitting, 2):
        pairs = zip(table.rows, found[first], found[second], strict=True)
        if row := next((row for row, one, other in pairs if one and other and one != other), None):
            sentence = _(
                "The columns “{first:.30}” and “{second:.30}” both contain student IDs, but in"
                " line {line} they name different students. Which column should be used?"
            ).format(first=table.names[first], second=table.names[second], line=row.line)
            raise table.question(sentence, "student", [first, second])
    best = max(fitting, key=lambda column: sum(map(bool, found[column])))
    _note_the_column(table, best)
    return [
        next((match.id for each in found.values() if (match := each[k])), own)
        for k, own in enumerate(table.ids(best))
    ]


def _fits(table: ClassTable, column: int, directory: Directory) -> bool:
    ids = table.ids(column)
    matched = [own for own, match in zip(ids, directory.matches(ids), strict=True) if match]
    if column in table.id_columns or _ABOUT_A_STUDENT.search(table.keys[column]):
        return bool(matched)
    are_long = all(len(own) >= _SHORTEST_SURE_ID for own in matched)
    return are_long and 2 * len(matched) > len(ids)


def _joined_by_name(table: ClassTable, directory: Directory) -> list[str]:
    """Match rows by name. This is the last resort, for a table with only first and last names."""
    names = table.full_names()
    found = directory.matches(names)
    if table.rows and not any(found):
        sentence = _(
            "No column has the student IDs of this class. Which column identifies the students?"
        )
        raise table.question(sentence, "student", table.id_columns)
    table.notes.append(Note(_("The students are identified by their names.")))
    return [match.id if match else name for name, match in zip(names, found, strict=True)]
