"""Splits text into rows of cells, whichever separator it uses."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from ..errors import InputError
from .cells import looks_like_number

Row = list[str]

_SAMPLE_LINES = 200
_SAMPLE_CHARACTERS = 400_000
# A spreadsheet's #N/A or #DIV/0! is a cell, not a comment.
_COMMENT = re.compile(r"\s*(?:#(?!N/A|[A-Z/0]+[!?])|%(?![,;\t])|//|```)[#%\s]*")
_TRAILING_COMMENT = re.compile(r"(?<=\S) +#(?: [^\"]*|[^\W\d][^\",;\t/!]*)$")
_WORD = re.compile(r'"([^"]*)"|(\S+)')


@dataclass
class Split:
    rows: Iterator[Row]
    separator: str
    last_comment: Row
    """The comment just above the data, which is where numpy writes its header."""
    row_estimate: int


def lines_of(text: str) -> list[str]:
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def without_comments(lines: list[str]) -> Iterator[str]:
    for line in lines:
        if not _COMMENT.match(line):
            yield _TRAILING_COMMENT.sub("", line) if "#" in line else line


def split(text: str) -> Split:
    lines = lines_of(text)
    separator = _choose_separator(_sample(lines))
    comment = ""
    for line in lines[:_SAMPLE_LINES]:
        if mark := _COMMENT.match(line):
            comment = line[mark.end() :]
        elif line.strip():
            break
    header = next(_rows(iter([comment]), separator), [])
    return Split(_rows(without_comments(lines), separator), separator, header, len(lines))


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


def _sample(lines: list[str]) -> list[str]:
    """Lines that hold data, rather than a title."""
    sample, characters = [], 0
    for line in without_comments(lines[:_SAMPLE_LINES]):
        if characters < _SAMPLE_CHARACTERS and re.search(r"\d", line):
            sample.append(line)
            characters += len(line)
    return sample[len(sample) // 2 :]


def _choose_separator(sample: list[str]) -> str:
    spaced = list(_rows(iter(sample), " "))
    for separator in "\t;|,，":
        rows = list(_rows(iter(sample), separator))
        if 2 * sum(len(row) > 1 for row in rows) <= len(rows):
            continue
        if separator in "\t," and _spaces_fit_better(rows, spaced, separator):
            break
        return separator
    return " "


def _spaces_fit_better(rows: list[Row], spaced: list[Row], separator: str) -> bool:
    """True of '1 2⇥3', of '1,5 2,5 1', and of columns lined up with varying runs of tabs."""
    cells = [cell for row in rows for cell in row]
    if separator == "," and any(cell.endswith(",") for row in spaced for cell in row):
        return False
    if 2 * sum(map(_holds_only_numbers, cells)) > len(rows):
        return True
    if any(_starts_with_two_values(cell) for cell in cells):
        return _evenness(spaced) >= _evenness(rows)
    return separator == "\t" and _evenness(spaced) > _evenness(rows)


def _holds_only_numbers(cell: str) -> bool:
    parts = cell.split()
    return len(parts) > 1 and all(map(looks_like_number, parts)) and not looks_like_number(cell)


def _starts_with_two_values(cell: str) -> bool:
    parts = cell.strip().split(" ")
    return len(parts) > 1 and looks_like_number(parts[0]) and not looks_like_number(cell)


def _evenness(rows: list[Row]) -> int:
    """How many rows have the most usual length."""
    return max(Counter(map(len, rows)).values(), default=0)
