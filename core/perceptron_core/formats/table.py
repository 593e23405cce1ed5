"""A file's cells, before anything is decided about labels and features."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice

import numpy as np

from .. import limits
from ..arrays import Floats, Ints
from ..decimals import counted, exact_text
from ..errors import InputError
from ..job import Job
from .cells import NumberStyle, is_missing, number_style
from .delimited import Row, trimmed
from .heading import LABEL_NAMES, MANY_ROWS, counts_columns, find_heading

_SAMPLE_CELLS = 20_000
_SAMPLE_ROWS = 120
_BLOCK_CELLS = 60_000


@dataclass
class Words:
    """The cells of one column that are not numbers."""

    codes: Ints
    """For each row, its place in `vocabulary`; −1 where the cell is a number."""
    vocabulary: list[str]

    def count(self) -> int:
        """How many cells hold a word, as opposed to a number or nothing."""
        real = [not is_missing(word) for word in self.vocabulary]
        return int(np.array([*real, False])[self.codes].sum())


@dataclass
class Table:
    numbers: Floats
    """NaN where a cell is not a number."""
    words: dict[int, Words] = field(default_factory=dict)
    names: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    marked_label: int | None = None
    marked_left_out: set[int] = field(default_factory=set)
    is_sparse: bool = False
    """LIBSVM, in which the features that are not listed are 0."""
    is_bare: bool = False
    """The label is last, and every other column is a feature: LIBSVM, or arrays."""

    @property
    def height(self) -> int:
        return int(self.numbers.shape[0])

    @property
    def width(self) -> int:
        return int(self.numbers.shape[1])

    def name(self, column: int) -> str:
        return self.names[column] if self.names else ""

    def describe(self, column: int) -> str:
        return f"column {column + 1}" + (f" ({self.name(column)})" if self.name(column) else "")

    def cell(self, row: int, column: int) -> str:
        words = self.words.get(column)
        if words and words.codes[row] >= 0:
            return words.vocabulary[int(words.codes[row])]
        return exact_text(self.numbers[row, column]) or "NaN"

    def set_column(self, column: int, cells: list[str]) -> None:
        vocabulary, codes = np.unique(cells, return_inverse=True)
        numbers = np.array([NumberStyle().read(word) for word in vocabulary.tolist()])[codes]
        self.numbers[:, column] = numbers
        if np.isnan(numbers).any():
            self.words[column] = Words(np.where(np.isnan(numbers), codes, -1), vocabulary.tolist())

    def is_text(self, column: int) -> bool:
        """Mostly words, or no number at all. A few words among numbers are faults instead."""
        if column not in self.words:
            return False
        numbers = np.count_nonzero(~np.isnan(self.numbers[:, column]))
        return bool(numbers == 0 or self.words[column].count() > numbers)


def from_rows(
    rows: Iterator[Row],
    *,
    separator: str,
    decimal: str | None,
    last_comment: Row,
    row_estimate: int,
    job: Job,
) -> Table:
    sample = list(islice(rows, _SAMPLE_ROWS))
    if not sample:
        raise InputError("There is no data: the file is empty, or holds only comments.")
    limits.require_at_most(max(map(len, sample)) - 1, limits.FEATURES, "features")
    heading = find_heading(sample, last_comment)
    sample = sample[heading.length :] + list(islice(rows, _SAMPLE_CELLS // heading.width))
    style = number_style(chain.from_iterable(sample), separator, decimal)

    builder = _Builder(heading.width, style)
    rows = chain(sample, rows)
    while block := list(islice(rows, _BLOCK_CELLS // heading.width + 50)):
        job.tick("Reading", builder.height, row_estimate)
        builder.add(block)
    table = builder.finish()

    table.names = heading.names
    table.marked_label, table.marked_left_out = heading.marked_label, heading.marked_left_out
    if len(table.names) == table.width - 1:
        _place_short_header(table)
    if counts_columns(table.names or [cell.strip() for cell in sample[0]]) and (
        table.names or len(sample[0]) > 2
    ):
        read_as = "the columns' names" if table.names else "a point, not as a header"
        table.notes.append(f"The row 0, 1, … at the top is read as {read_as}.")
    if heading.skipped:
        first = " ".join(heading.skipped[0]).strip()
        rows_above = counted(len(heading.skipped), "title or unit row")
        table.notes.append(f"Skipped {rows_above} above the data: “{first:.60}”.")
    if builder.remarks:
        table.notes.append(
            f"Skipped what stands beside the table in {counted(builder.remarks, 'row')}."
        )
    if style.decimal_comma or style.grouped:
        meaning = "decimal marks" if style.decimal_comma else "thousands separators"
        table.notes.append(f"Commas in numbers are read as {meaning}.")
    return table


def _place_short_header(table: Table) -> None:
    """R gives its row names no heading, and people sometimes give the label none."""
    first_cells = {table.cell(row, 0) for row in range(min(table.height, _SAMPLE_ROWS))}
    first = table.numbers[:, 0]
    fits_a_count = table.height >= MANY_ROWS or (np.diff(first) > 0).all()
    are_row_names = len(first_cells) == min(table.height, _SAMPLE_ROWS) and (
        table.is_text(0) or bool((first % 1 == 0).all() and fits_a_count)
    )
    if are_row_names or table.names[-1].lower() in LABEL_NAMES:
        table.names = ["", *table.names]
    else:
        table.notes.append("Skipped the row above the data: it does not name every column.")
        table.names = []


class _Builder:
    """Turns rows of text into numbers block by block, so that the text need not be kept."""

    def __init__(self, width: int, style: NumberStyle) -> None:
        self.width, self.style, self.height = width, style, 0
        self.remarks = 0
        self._blocks: list[Floats] = []
        self._vocabularies: dict[int, dict[str, int]] = {}
        self._codes: list[tuple[int, int, Ints]] = []

    def add(self, rows: list[Row]) -> None:
        limits.require_table_size(self.height + len(rows), self.width - 1)
        for row in rows:
            if len(row) > self.width and not row[self.width].strip():  # a remark beside the table
                del row[self.width :]
                trimmed(row)
                self.remarks += 1
        if not (rows := [row for row in rows if row]):
            return
        for index, row in enumerate(rows):
            if len(row) > self.width:
                raise InputError(
                    f"Row {self.height + index + 1:,} has {len(row)} cells, but the other rows "
                    f"have {self.width}. Its cell in column {len(row)} is “{row[-1]:.40}”."
                )
            if len(row) < self.width:
                row += [""] * (self.width - len(row))
        numbers = np.empty((len(rows), self.width))
        for column, cells in enumerate(zip(*rows, strict=True)):
            numbers[:, column] = self._read_column(column, cells)
        self._blocks.append(numbers)
        self.height += len(rows)

    def _read_column(self, column: int, cells: tuple[str, ...]) -> Floats:
        # Python's own float is the quick way, but it also takes 1_000 and nan.
        if not self.style.decimal_comma and "_" not in "".join(cells):
            try:
                numbers = np.array(cells, dtype=float)
                if np.isfinite(numbers).all():
                    return numbers
            except ValueError:
                pass
        value_of = {cell: self.style.read(cell) for cell in dict.fromkeys(cells)}
        numbers = np.array([value_of[cell] for cell in cells])
        if np.isnan(numbers).any():
            vocabulary = self._vocabularies.setdefault(column, {})
            code_of = {
                cell: vocabulary.setdefault(cell.strip(), len(vocabulary))
                for cell, value in value_of.items()
                if value != value
            }
            codes = np.array([code_of.get(cell, -1) for cell in cells], np.int32)
            self._codes.append((column, self.height, codes))
        return numbers

    def finish(self) -> Table:
        words = {
            column: Words(np.full(self.height, -1, np.int32), list(vocabulary))
            for column, vocabulary in self._vocabularies.items()
        }
        for column, start, codes in self._codes:
            words[column].codes[start : start + len(codes)] = codes
        return Table(np.concatenate(self._blocks), words)
