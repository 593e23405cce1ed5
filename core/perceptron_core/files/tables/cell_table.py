"""Conversion of rows of text cells into a table of numbers."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

import numpy as np

from ...base import limits
from ...base.advice import Advice
from ...base.errors import ChoiceError, InputError
from ...base.job import Job
from ...base.language import _, ngettext
from ...base.notes import Note
from ...base.numerals import FRACTION, in_ascii
from ...base.phrases import joined
from ...exact.arrays import Floats, Ints
from .cells import NumberStyle, number_style
from .delimited import CellRows, Row, trimmed
from .heading import LABEL_NAMES, MANY_ROWS, Heading, counts_columns, find_heading
from .options import ReadOptions, with_example
from .table import Table, TextCells

_SAMPLE_CELLS = 20_000
_SAMPLE_ROWS = 120
_BLOCK_CELLS = 200_000
_FEWEST_ROWS = 16


def table_of(source: CellRows, options: ReadOptions, job: Job) -> Table:
    if options.transpose:
        source = _transposed(source, job)
    sample = source.take(_SAMPLE_ROWS)
    if not sample:
        raise InputError(_("There is no data: the file is empty, or contains only comments."))
    limits.FEATURES.require(max(map(len, sample)) - 1)
    heading = find_heading(sample, source.last_comment)
    sample = sample[heading.length :] + source.take(_SAMPLE_CELLS // heading.width)
    style = number_style(chain.from_iterable(sample), source.separator, options.decimal)

    first_line = options.skip_rows + source.line_of(heading.length)
    sheet_rows = [options.skip_rows + row for row in source.sheet_rows[heading.length :]]
    builder = _Builder(heading.width, source.most, style, first_line, sheet_rows)
    _require_regular_rows(sample, heading.width, builder)
    builder.add(sample)
    while builder.add_from(source, _BLOCK_CELLS // heading.width + _FEWEST_ROWS):
        job.tick(_("Reading"), builder.height, source.most)
    if not builder.height:
        raise InputError(_("There is no data: the file contains notes, but no table."))
    table = builder.finish()

    table.names = heading.names
    table.marked_label = heading.marked_label
    table.marked_left_out = heading.marked_left_out
    table.notes = source.notes + list(map(Note, _decisions(table, heading, sample, builder)))
    return table


def _require_regular_rows(sample: list[Row], width: int, builder: "_Builder") -> None:
    """Refuse a file in which the rows have no common length, such as a form or a list of images."""
    longer = [k for k, row in enumerate(sample) if len(row) > width and row[width].strip()]
    has_captions = sum(any(cell.endswith(":") for cell in row) for row in sample) > len(sample) / 2
    if longer and (has_captions or (width < 2 and len(longer) > 1)):
        fault = builder.about_length(longer[0], sample[longer[0]])
        raise InputError(with_example(joined(_("This is not a table of points."), fault)))


def _has_shifted_header(table: Table) -> bool:
    """Return whether the header is shifted by a leading comma.

    Such a comma leaves the first column without a name, and the last column empty.
    """
    if len(table.names) != table.width or table.width < 3 or table.names[0] or table.is_text(0):
        return False
    first = table.numbers[:, 0]
    counts_rows = not (first % 1).any() and bool((np.diff(first) > 0).all())
    last = table.words.get(table.width - 1)
    is_empty = last and last.vocabulary == [""] and bool((last.codes == 0).all())
    return bool(is_empty) and not counts_rows


def _decisions(
    table: Table, heading: Heading, sample: list[Row], builder: "_Builder"
) -> Iterator[str]:
    if _has_shifted_header(table):
        del table.words[table.width - 1]
        table.numbers = table.numbers[:, :-1]
        table.names = table.names[1:]
        yield _("The header begins with a comma that the rows do not have. It is ignored.")
    if len(table.names) == table.width - 1 > 0 and not _place_short_header(table):
        yield _("Skipped the row above the data, because it does not have a name for every column.")
    first_row = [cell.strip() for cell in sample[0]]
    if table.names and counts_columns(table.names):
        yield _("The row 0, 1, … at the top is read as the columns' names.")
    elif not table.names and len(first_row) > 2 and counts_columns(first_row):
        yield _("The row 0, 1, … at the top is read as a point, not as a header.")
    if heading.skipped:
        first = " ".join(heading.skipped[0]).strip()
        sentence = ngettext(
            "Skipped {count:,} title or unit row above the data: “{first:.60}”.",
            "Skipped {count:,} title or unit rows above the data: “{first:.60}”.",
            len(heading.skipped),
        )
        yield sentence.format(count=len(heading.skipped), first=first)
    if builder.remarks:
        sentence = ngettext(
            "Skipped the cells beside the table in {count:,} row.",
            "Skipped the cells beside the table in {count:,} rows.",
            builder.remarks,
        )
        yield sentence.format(count=builder.remarks)
    if builder.style.decimal_comma:
        yield _("Commas in numbers are read as decimal marks.")
    elif builder.style.grouped:
        yield _("Commas in numbers are read as thousands separators.")
    for cell in dict.fromkeys(chain.from_iterable(sample)):
        if FRACTION.fullmatch(in_ascii(cell).strip()):
            yield _("Cells such as {cell} are read as fractions.").format(cell=cell.strip())
            break


def _transposed(source: CellRows, job: Job) -> CellRows:
    lines: list[Row] = []
    notes = [Note(_("Read with one column for each point."))]
    while block := source.take(_FEWEST_ROWS):
        job.tick(_("Reading"), len(lines), source.most)
        lines += block
        limits.require_table_size(max(map(len, block)), len(lines))
    length = max(map(len, lines), default=0)
    while lines and 2 * len(lines[0]) <= length:
        title = " ".join(lines.pop(0))
        sentence = _("Skipped a title: “{title:.60}”.")
        notes.append(Note(sentence.format(title=title)))
    for line in lines:
        line += [""] * (length - len(line))
    rows = filter(None, (trimmed(list(cells)) for cells in zip(*lines, strict=True)))
    return CellRows(rows, length, source.notes + notes, source.separator)


def _place_short_header(table: Table) -> bool:
    """Align a header that has one name too few, and return whether it could be used.

    R gives no heading to its row names, and people sometimes give none to the label.
    """
    first_cells = {table.cell(row, 0) for row in range(min(table.height, _SAMPLE_ROWS))}
    first = table.numbers[:, 0]
    fits_a_count = table.height >= MANY_ROWS or (np.diff(first) > 0).all()
    are_row_names = len(first_cells) == min(table.height, _SAMPLE_ROWS) and (
        table.is_text(0) or bool((first % 1 == 0).all() and fits_a_count)
    )
    fits = are_row_names or table.names[-1].lower() in LABEL_NAMES
    table.names = ["", *table.names] if fits else []
    return fits


class _Builder:
    """Converter from text rows to numbers. Works in blocks, so that the text need not be kept."""

    def __init__(
        self, width: int, most_rows: int, style: NumberStyle, first_line: int, sheet_rows: list[int]
    ) -> None:
        self._sheet_rows = sheet_rows
        self.width = width
        self.style = style
        self.height = 0
        self.remarks = 0
        self._first_line = first_line
        # Memory is used only as the rows are filled in.
        self._numbers = np.empty((min(most_rows, limits.CELLS // max(1, width - 1)), width))
        self._vocabularies: dict[int, dict[str, int]] = {}
        self._codes: list[tuple[int, int, Ints]] = []

    def add_from(self, source: CellRows, count: int) -> bool:
        """Add the next rows. Return False once there is nothing left."""
        numbers = None if self.style.decimal_comma else source.take_numbers(count, self.width)
        if numbers is not None:
            self._next_rows(len(numbers))[:] = numbers
            return True
        rows = source.take(count)
        self.add(rows)
        return bool(rows)

    def _next_rows(self, count: int) -> Floats:
        limits.require_table_size(self.height + count, self.width - 1)
        self.height += count
        return self._numbers[self.height - count : self.height]

    def add(self, rows: list[Row]) -> None:
        for row in rows:
            if len(row) > self.width and not row[self.width].strip():  # a remark beside the table
                del row[self.width :]
                trimmed(row)
                self.remarks += 1
        rows = [row for row in rows if row]
        start = self.height
        for index, row in enumerate(rows, start):
            if len(row) > self.width:
                raise self._too_long(index, row)
            row += [""] * (self.width - len(row))
        numbers = self._next_rows(len(rows))
        for column, cells in enumerate(zip(*rows, strict=True)):
            numbers[:, column] = self._read_column(column, start, cells)

    def about_length(self, index: int, row: Row) -> str:
        number = self._sheet_rows[index] if index < len(self._sheet_rows) else index + 1
        sentence = _("Row {row:,} has {count} cells, but the other rows have {width}.")
        return sentence.format(row=number, count=len(row), width=self.width)

    def _too_long(self, index: int, row: Row) -> InputError:
        fault = self.about_length(index, row)
        if not index:
            skip = Advice({"skip_rows": self._first_line})
            return ChoiceError(joined(fault, _("Does that line give the size of the table?")), skip)
        where = _("Its cell in column {column} is “{cell:.40}”.").format(
            column=len(row), cell=row[-1]
        )
        return InputError(joined(fault, where))

    def _read_column(self, column: int, start: int, cells: tuple[str, ...]) -> Floats:
        # Python's own float is fast, but it also accepts 1_000 and nan.
        if not self.style.decimal_comma and "_" not in "".join(cells):
            with suppress(ValueError):
                if np.isfinite(numbers := np.array(cells, dtype=float)).all():
                    return numbers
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
            self._codes.append((column, start, codes))
        return numbers

    def finish(self) -> Table:
        words = {
            column: TextCells(np.full(self.height, -1, np.int32), list(vocabulary))
            for column, vocabulary in self._vocabularies.items()
        }
        for column, start, codes in self._codes:
            words[column].codes[start : start + len(codes)] = codes
        return Table(
            self._numbers[: self.height],
            words,
            first_line=self._first_line,
            sheet_rows=self._sheet_rows,
        )
