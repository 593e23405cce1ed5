"""Separation of an answer into its table and the text around it."""

import re
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from ...base import limits
from ...base.numerals import read_number
from ...files.tables.delimited import Row, split_rows
from ...runs.run import Run
from .facts import gram_matrices
from .table_answer import names_weights

_SEPARATORS = "\t|;,"
_IN_BRACKETS = re.compile(r"[(\[][^()\[\]\t]*+[)\]]")
_HIDDEN = str.maketrans(" ,;", "\ue000\ue001\ue002")  # so that a vector stays in one cell
_RESTORED = str.maketrans("\ue000\ue001\ue002", " ,;")
_RULE = re.compile(r"[ |:+=_-]*+")
_STATEMENT = re.compile(r"[^\W\d][\w)]*+['\"]? ?[=:]|^ *\d+[:)] |→")
_NUMERIC = re.compile(r"[-+(\[]*+[xp]?\.?\d.*|[-–—\"]*+", re.IGNORECASE)


@dataclass(frozen=True)
class _Line:
    text: str
    separator: str
    cells: Row

    @classmethod
    def of(cls, text: str) -> "_Line":
        hidden = _IN_BRACKETS.sub(lambda found: found[0].translate(_HIDDEN), text)
        separator = next((each for each in _SEPARATORS if each in hidden), " ")
        if separator == "|":
            hidden = hidden.strip().removeprefix("|")
        hidden = hidden.replace('"', "-") if hidden.count('"') % 2 else hidden
        row = next(split_rows([hidden], separator), [])
        cells = [cell.translate(_RESTORED).strip() for cell in row]
        if separator in ";,":
            cells += [""] * (len(hidden) - len(hidden.rstrip(separator)))
        return cls(text, separator, cells)

    @property
    def shape(self) -> tuple[str, int]:
        """A value that is equal for all lines of one table: the separator and the cell count.

        With a tab or a | as the separator, the count is ignored.
        """
        return self.separator, 0 if self.separator in "\t|" else len(self.cells)

    @property
    def is_data(self) -> bool:
        numeric = sum(bool(_NUMERIC.fullmatch(cell)) for cell in self.cells)
        has_numbers = 2 * numeric > len(self.cells) and bool(re.search(r"\d", self.text))
        return has_numbers and len(self.cells) > 1 and not _STATEMENT.search(self.text)

    @property
    def is_heading(self) -> bool:
        is_worded = not any(re.fullmatch(r"[-+(\[]*\d[^a-z]+", cell) for cell in self.cells)
        return is_worded and "=" not in self.text and any(map(names_weights, self.cells))


def table_and_text(text: str, run: Run, is_table: bool) -> tuple[list[Row], str]:
    """Return the rows of the table, if there is one, and all the other lines.

    `is_table` says that even one line of numbers is a table.
    """
    kept = (line for line in text.split("\n") if "\t" in line or not _RULE.fullmatch(line))
    lines = [_Line.of(line) for line in kept if line.strip()]
    limits.ANSWER_CELLS.require(sum(len(line.cells) for line in lines))
    lines = _without_given_numbers(lines, run)
    shapes = defaultdict(list)
    for number, line in enumerate(lines):
        is_alone = is_table and len(line.cells) == 1 and _NUMERIC.fullmatch(line.cells[0])
        if line.is_data or is_alone:
            shapes[line.shape].append(number)
    body: list[int] = max(shapes.values(), key=len, default=[])
    heading = _heading_of(lines, body)
    if heading is not None:  # below a heading, a row may have words or working too
        shape = lines[body[0]].shape
        rows = (k for k in range(heading + 1, len(lines)) if lines[k].shape == shape)
        body = [k for k in rows if shape[0] != " " or k in set(body[:1]) or lines[k].is_data]
    elif len(body) < 2 and not is_table:
        body = []
    used = {heading, *body}
    around = (line.text for k, line in enumerate(lines) if k not in used)
    top = [] if heading is None else [lines[heading].cells]
    table = [*top, *(lines[k].cells for k in body if [lines[k].cells] != top)]
    return table, "\n".join(around)


def _heading_of(lines: list[_Line], body: list[int]) -> int | None:
    """Find the heading in the three lines above the numbers. A title may come in between."""
    above = range(body[0] - 1, max(-1, body[0] - 4), -1) if body else ()
    for number in above:
        line = lines[number]
        is_alike = line.separator == lines[body[0]].separator
        if is_alike and line.is_heading and len(line.cells) >= len(lines[body[0]].cells) - 1:
            return number
    return None


def _without_given_numbers(lines: list[_Line], run: Run) -> list[_Line]:
    """Leave out a correct copy of the Gram matrix, written one row to a line."""
    count = len(run.data)
    matrices = gram_matrices(run)
    for start in range(len(lines) - count + 1 if matrices and count > 2 else 0):
        block = [re.findall(r"-?[\d.]+", line.text) for line in lines[start : start + 1]]
        if len(block[0]) != count:
            continue
        block = [re.findall(r"-?[\d.]+", line.text) for line in lines[start : start + count]]
        if all(len(row) == count for row in block):
            numbers = np.array([list(map(read_number, row)) for row in block])
            if any(np.allclose(numbers, matrix) for matrix in matrices):
                return [*lines[:start], *lines[start + count :]]
    return lines
