"""Splits text into rows of cells, whichever separator it uses."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from ..decimals import counted
from ..errors import InputError
from .cells import looks_like_number

Row = list[str]

_SAMPLE_LINES = 200
_SAMPLE_CHARACTERS = 400_000
# A spreadsheet's #N/A or #DIV/0! is a cell, not a comment.
_COMMENT = re.compile(r"\s*(?:#(?!N/A|[A-Z/0]+[!?])|%(?![,;\t])|//|```)[#%\s]*")
_TRAILING_COMMENT = re.compile(r"(?<=\S) +#(?: [^\"]*|[^\W\d][^\",;\t/!]*)$")
_NUMBER_FIRST = re.compile(r"[\s\"+\-−.]*\d")
_WORD = re.compile(r'"([^"]*)"|(\S+)')


@dataclass
class Split:
    rows: Iterator[Row]
    separator: str
    last_comment: Row
    """The comment just above the data, which is where numpy writes its header."""
    row_estimate: int
    notes: list[str]


def lines_of(text: str) -> list[str]:
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def without_comments(lines: list[str]) -> Iterator[str]:
    for line in lines:
        if not _COMMENT.match(line):
            yield _TRAILING_COMMENT.sub("", line) if "#" in line else line


def split(text: str) -> Split:
    lines = lines_of(text)
    separator = _choose_separator(lines)
    comment = ""
    for line in lines[:_SAMPLE_LINES]:
        if mark := _COMMENT.match(line):
            comment = line[mark.end() :]
        elif line.strip():
            break
    header = next(_rows(iter([comment]), separator), [])
    rows = _rows(without_comments(lines), separator)
    return Split(rows, separator, header, len(lines), _report_comments(lines, separator))


def _report_comments(lines: list[str], separator: str) -> list[str]:
    """A row may have been commented out, or may only start with a #."""
    comments = (line[mark.end() :] for line in lines if (mark := _COMMENT.match(line)))
    rows = _rows((text.replace('"', "") for text in comments), separator)
    like_data = [row for row in rows if 2 * sum(map(looks_like_number, row)) >= max(3, len(row))]
    if not like_data:
        return []
    count, first = counted(len(like_data), "comment line"), " ".join(like_data[0])
    return [f"Skipped {count} with numbers, such as “{first:.60}”."]


def trimmed(cells: Row) -> Row:
    """Without the empty cells that trailing separators leave."""
    while cells and not cells[-1].strip():
        cells.pop()
    return cells


def _rows(lines: Iterator[str], separator: str) -> Iterator[Row]:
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
        rows = csv.reader(
            (line + "\n" for line in lines), delimiter=separator, skipinitialspace=True
        )
    try:
        yield from filter(None, map(trimmed, rows))
    except csv.Error as error:
        raise InputError(f"The table cannot be read ({error}). Is a quote left open?") from None


def _choose_separator(lines: list[str]) -> str:
    with_digits, worded, characters = [], [], 0
    for line in without_comments(lines[:_SAMPLE_LINES]):
        if characters < _SAMPLE_CHARACTERS:
            characters += len(line)
            with_digits += [line] if re.search(r"\d", line) else []
            worded += [] if _NUMBER_FIRST.match(line) else [line]
    body = with_digits[len(with_digits) // 2 :]  # the earlier ones may be titles
    for separator in "\t;|,，":
        rows = list(_rows(iter(body), separator))
        if 2 * sum(len(row) > 1 for row in rows) <= len(rows):
            continue
        has_header = any(len(row) == len(rows[-1]) for row in _rows(iter(worded), separator))
        if separator in "\t," and _spaces_fit_better(body, rows, separator, has_header):
            break
        return separator
    return " "


def _spaces_fit_better(body: list[str], rows: list[Row], separator: str, has_header: bool) -> bool:
    """True of '1 2⇥3', of '1,5 2,5 yes', and of columns lined up with varying runs of tabs."""
    spaced = list(_rows(iter(body), " "))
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
    """How many rows have the most usual length."""
    return max(Counter(map(len, rows)).values(), default=0)
