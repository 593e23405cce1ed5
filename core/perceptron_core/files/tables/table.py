"""The cells of a file, before the label and the features are chosen."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...base import limits
from ...base.language import _
from ...base.notes import Note
from ...base.phrases import listing
from ...exact.arrays import Floats, Ints
from ...exact.writing import exact_text
from .cells import NumberStyle, is_missing


@dataclass
class TextCells:
    """The cells of one column that are not numbers."""

    codes: Ints
    """Each row's index in `vocabulary`, or −1 where the cell is a number."""
    vocabulary: list[str]

    def count(self) -> int:
        """Count the cells that hold a word, as opposed to a number or nothing."""
        real = [not is_missing(word) for word in self.vocabulary]
        return int(np.array([*real, False])[self.codes].sum())


@dataclass
class Table:
    """The cells of a file as numbers and words, with the column names and notes on reading it."""

    numbers: Floats
    """The value of each cell, or NaN if it is not a number."""
    words: dict[int, TextCells] = field(default_factory=dict)
    names: list[str] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    marked_label: int | None = None
    marked_left_out: set[int] = field(default_factory=set)
    is_sparse: bool = False
    """Whether features that are not listed are 0, as in LIBSVM."""
    is_bare: bool = False
    """Whether the label is last and every other column is a feature, as with arrays X and y."""
    first_line: int = 1
    """The line of the file that holds the first row."""
    one_hot: tuple[int, ...] = ()
    """The one-hot columns from which the marked label was built."""
    sheet_rows: Sequence[int] = ()
    """The number that a spreadsheet shows for each row. Other files count their rows from 1."""

    def row_number(self, row: int) -> int:
        return self.sheet_rows[row] if row < len(self.sheet_rows) else row + 1

    @property
    def height(self) -> int:
        return int(self.numbers.shape[0])

    @property
    def width(self) -> int:
        return int(self.numbers.shape[1])

    def name(self, column: int) -> str:
        return self.names[column] if self.names else ""

    def describe(self, column: int) -> str:
        words = _("column {number} ({name})") if self.name(column) else _("column {number}")
        return words.format(number=column + 1, name=self.name(column))

    def describe_all(self, columns: Sequence[int], most: int = 8) -> str:
        named = listing(list(map(self.describe, columns[:most])))
        if len(columns) <= most:
            return named
        return _("{named} and {count:,} more").format(named=named, count=len(columns) - most)

    def cell(self, row: int, column: int) -> str:
        words = self.words.get(column)
        if words and words.codes[row] >= 0:
            return words.vocabulary[int(words.codes[row])]
        return exact_text(self.numbers[row, column]) or "NaN"

    def set_column(self, column: int, cells: Sequence[object] | NDArray[Any]) -> None:
        if isinstance(cells, np.ndarray) and cells.dtype.kind in "iuf":
            self.numbers[:, column] = cells
            return
        texts = ["" if cell is None else str(cell).strip() for cell in cells]
        code_of = {word: code for code, word in enumerate(dict.fromkeys(texts))}
        codes = np.array([code_of[text] for text in texts], int)
        numbers = np.array([NumberStyle().read(word) for word in code_of])[codes]
        self.numbers[:, column] = numbers
        if np.isnan(numbers).any():
            self.words[column] = TextCells(np.where(np.isnan(numbers), codes, -1), list(code_of))

    def is_text(self, column: int) -> bool:
        """Return whether a column is mostly words. A few words among numbers count as errors."""
        if column not in self.words:
            return False
        numbers = np.count_nonzero(~np.isnan(self.numbers[:, column]))
        return bool(numbers == 0 or self.words[column].count() > numbers)

    def with_labels(self, labels: Sequence[object] | NDArray[Any]) -> "Table":
        """Return the table with one more column, which is known to be the label."""
        limits.require_table_size(self.height, self.width)
        numbers = np.empty((self.height, self.width + 1))
        numbers[:, :-1] = self.numbers
        names = [*self.names, ""] if self.names else []
        table = replace(
            self, numbers=numbers, words=dict(self.words), names=names, marked_label=self.width
        )
        table.set_column(self.width, labels)
        return table
