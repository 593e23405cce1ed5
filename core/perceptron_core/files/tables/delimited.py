"""Splitting of text into rows of cells, with detection of the separator."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ...base.errors import InputError
from ...base.language import _, ngettext
from ...base.notes import Note
from ...exact.arrays import Floats, Ints
from . import literals
from .cells import looks_like_number

if TYPE_CHECKING:
    from _csv import Reader

Row = list[str]

_SAMPLE_LINES = 200
_SAMPLE_CHARACTERS = 400_000
# A spreadsheet's #N/A or #DIV/0! is a cell, not a comment.
_COMMENT = re.compile(r"\s*(?:#(?!N/A|[A-Z/0]+[!?])|%(?![,;\t])|//|```)[#%\s]*")
_TRAILING_COMMENT = re.compile(r"(?<=\S) +#(?: [^\"]*|[^\W\d][^\",;\t/!]*)$")
_CHINESE_COMMA = re.compile(r"\d *， *[-+−－＋]?\d")
_NUMBER_FIRST = re.compile(r"[\s\"+\-−.]*\d")
_OPEN_CELL = re.compile(r'(?:^|[,;\t|]) *"(?:[^"]|"")*$')
_QUOTED_LINE = re.compile(r'\s*"((?:[^"]|"")*+)"[\s,;]*')
_MARKDOWN_RULE = re.compile(r"\s*\|?(?:\s*:?-{2,}:?\s*\|)+(?:\s*:?-{2,}:?)?\s*")
_WORD = re.compile(r'"([^"]*)"|(\S+)')


class Record(NamedTuple):
    """A row of cells with its place in the file. Lines are counted from 1."""

    cells: Row
    line: int
    last_line: int
    width: int
    """The number of cells that the file has in this row."""

    def padded(self, count: int) -> "Record":
        return self._replace(cells=self.cells + [""] * (count - len(self.cells)))


class CellRows:
    """A source of rows of text cells, which is read block by block."""

    def __init__(
        self,
        rows: Iterator[Row],
        most: int,
        notes: list[Note],
        separator: str = "",
        first_lines: Sequence[int] = (),
        is_sheet: bool = False,
    ) -> None:
        self.sheet_rows = first_lines if is_sheet else ()
        """Row numbers as shown in the spreadsheet. Empty for other kinds of file."""
        self._rows = rows
        self._first_lines = first_lines
        self.most = most
        self.notes = notes
        self.separator = separator
        self.last_comment: Row = []
        """The comment just above the data, which is where numpy writes its header."""

    def take(self, count: int) -> list[Row]:
        return list(islice(self._rows, count))

    def take_numbers(self, count: int, width: int) -> Floats | Ints | None:
        """Return the next rows, if they are plain numbers that numpy can parse directly."""
        return None

    def line_of(self, row: int) -> int:
        """Return the line, counted from 1, of one of the first rows."""
        return self._first_lines[row] if row < len(self._first_lines) else row + 1


class _TextRows(CellRows):
    def __init__(self, lines: list[str], notes: list[Note]) -> None:
        separator = _choose_separator(lines)
        if separator == "，":  # text typed on a Chinese keyboard may mix both kinds of comma
            lines = [line.replace("，", ",") for line in lines]
            separator = ","
        self._lines = lines
        self._next = 0
        self._number_type: type = np.int64
        """The type to try first. numpy reads integers several times as fast as floats."""
        filled = [
            number
            for number, line in enumerate(lines[: 3 * _SAMPLE_LINES], 1)
            if line.strip(" \t,;") and not _COMMENT.match(line)
        ]
        rows = split_rows(without_comments(self._unread()), separator)
        notes += _report_comments(lines, separator)
        super().__init__(rows, len(lines), notes, separator, filled)
        above = filter(str.strip, reversed(lines[: filled[0] - 1] if filled else []))
        if mark := _COMMENT.match(comment := next(above, "")):
            self.last_comment = next(split_rows([comment[mark.end() :]], separator), [])

    def _unread(self) -> Iterator[str]:
        while self._next < len(self._lines):
            self._next += 1
            yield self._lines[self._next - 1]

    def take_numbers(self, count: int, width: int) -> Floats | Ints | None:
        lines = self._lines[self._next : self._next + count]
        if not any(map(str.strip, lines)):
            return None
        separator = None if self.separator == " " else self.separator
        load = partial(np.loadtxt, lines, delimiter=separator, comments=None, ndmin=2)
        try:
            numbers: Floats | Ints = load(dtype=self._number_type)
        except ValueError:
            if self._number_type is float:
                return None
            self._number_type = float
            return self.take_numbers(count, width)
        if numbers.shape[1] != width or not np.isfinite(numbers).all():
            return None
        self._next += len(lines)
        return numbers


def text_rows(text: str) -> CellRows:
    lines = text.split("\n")
    notes = []
    sample = [line for line in without_comments(lines[:_SAMPLE_LINES]) if line.strip()]
    if literals.is_literal(sample):
        lines = literals.as_lines("\n".join(without_comments(lines)))
        notes.append(Note(_("Read as a list in brackets.")))
    elif any(map(_MARKDOWN_RULE.fullmatch, sample[:5])):
        lines = [
            "" if _MARKDOWN_RULE.fullmatch(line) else line.strip().strip("|") for line in lines
        ]
    elif sample and all(map(_QUOTED_LINE.fullmatch, sample[len(sample) // 2 :])):
        lines = [
            quoted[1].replace('""', '"') if (quoted := _QUOTED_LINE.fullmatch(line)) else line
            for line in lines
        ]
        notes.append(Note(_("Each whole line is in quotes. These quotes are ignored.")))
    return _TextRows(lines, notes)


def without_comments(lines: Iterable[str]) -> Iterator[str]:
    is_in_quotes = False  # in a cell of several lines, a # starts no comment
    for line in lines:
        if not is_in_quotes and _COMMENT.match(line):
            continue
        if not is_in_quotes and "#" in line:
            line = _TRAILING_COMMENT.sub("", line)
        if line.count('"') % 2:
            is_in_quotes = not is_in_quotes and bool(_OPEN_CELL.search(line))
        yield line


def _report_comments(lines: list[str], separator: str) -> list[Note]:
    """Report skipped comment lines that look like data.

    Such a row may have been commented out on purpose, or may just happen to start with a #.
    """
    marked = (line for line in lines if not line[:1].isdigit())
    comments = (line[mark.end() :] for line in marked if (mark := _COMMENT.match(line)))
    rows = split_rows((text.replace('"', "") for text in comments), separator)
    like_data = [row for row in rows if 2 * sum(map(looks_like_number, row)) >= max(3, len(row))]
    if not like_data:
        return []
    sentence = ngettext(
        "Skipped {count:,} comment line with numbers, such as “{first:.60}”.",
        "Skipped {count:,} comment lines with numbers, such as “{first:.60}”.",
        len(like_data),
    )
    return [Note(sentence.format(count=len(like_data), first=" ".join(like_data[0])))]


def trimmed(cells: Row) -> Row:
    """Drop the empty cells that trailing separators leave."""
    while cells and not cells[-1].strip():
        cells.pop()
    return cells


def _csv_rows(lines: Iterable[str], separator: str, strict: bool = False) -> "Reader":
    """Split lines into cells. Shared by data files, rosters and tables of answers."""
    ended = (line + "\n" for line in lines)
    return csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=strict)


def records_of(lines: Sequence[str], separator: str, notes: list[Note]) -> Iterator[Record]:
    """Split a table of free text. An unclosed quote affects only its own line."""
    done = 0
    while done < len(lines):
        first = done
        rows = _csv_rows(map(lines.__getitem__, range(first, len(lines))), separator, strict=True)
        try:
            for cells in rows:
                if any(map(str.strip, cells)):
                    yield Record(cells, done + 1, first + rows.line_num, len(cells))
                done = first + rows.line_num
        except csv.Error:
            sentence = _("Line {line:,} has an unclosed quote or a very long cell.")
            notes.append(Note(sentence.format(line=done + 1)))
            cells = lines[done].replace('"', "").split(separator)
            done += 1
            if any(map(str.strip, cells)):
                yield Record(cells, done, done, len(cells))


def split_rows(lines: Iterable[str], separator: str) -> Iterator[Row]:
    """Split lines into cells. Empty rows and trailing empty cells are left out."""
    if separator != ";":  # MATLAB ends each row of a matrix with a semicolon
        lines = (line.rstrip("; ") for line in lines)
    rows: Iterator[Row]
    if separator == " ":
        rows = (
            [quoted or bare for quoted, bare in _WORD.findall(line)]
            if '"' in line
            else line.split()
            for line in lines
        )
    else:
        rows = _csv_rows(lines, separator)
    try:
        yield from filter(None, map(trimmed, rows))
    except csv.Error as error:
        sentence = _("The table cannot be read ({error}). Is a quote left open?")
        raise InputError(sentence.format(error=error)) from None


def _choose_separator(lines: list[str]) -> str:
    with_digits = []
    worded = []
    characters = 0
    for line in without_comments(lines[:_SAMPLE_LINES]):
        if characters < _SAMPLE_CHARACTERS:
            characters += len(line)
            if re.search(r"\d", line):
                with_digits.append(line)
            if not _NUMBER_FIRST.match(line):
                worded.append(line)
    filled = with_digits or [line for line in worded if line.strip()]
    body = filled[len(filled) // 2 :]  # the earlier ones may be titles
    for separator in "\t;；|、,，":
        if separator == "," and any(map(_CHINESE_COMMA.search, with_digits)):
            return "，"
        rows = list(split_rows(body, separator))
        if 2 * sum(len(row) > 1 for row in rows) <= len(rows):
            continue
        has_header = any(len(row) == len(rows[-1]) for row in split_rows(worded, separator))
        if separator in "\t," and _spaces_fit_better(body, rows, separator, has_header):
            break
        return separator
    return " "


def _spaces_fit_better(body: list[str], rows: list[Row], separator: str, has_header: bool) -> bool:
    """Return whether spaces separate the cells, as in '1 2⇥3', '1,5 2,5 yes', or uneven tabs."""
    spaced = list(split_rows(body, " "))
    if separator == "," and any(cell.endswith(",") for row in spaced for cell in row):
        return False
    if separator == "\t" and _evenness(spaced) > _evenness(rows):
        return True
    if 2 * sum(any(map(_holds_several_numbers, row)) for row in rows) > len(rows):
        return True
    # '1⇥2 yes' is three cells, unless a header says that '2 yes' is one.
    splits_last = any(" " in row[-1].strip() and not looks_like_number(row[-1]) for row in rows)
    is_plain = all(looks_like_number(cell) for row in spaced for cell in row[:-1])
    return splits_last and is_plain and not has_header


def _holds_several_numbers(cell: str) -> bool:
    parts = cell.split()
    return len(parts) > 1 and all(map(looks_like_number, parts)) and not looks_like_number(cell)


def _evenness(rows: list[Row]) -> int:
    """Count the rows that have the most common length."""
    return max(Counter(map(len, rows)).values(), default=0)
