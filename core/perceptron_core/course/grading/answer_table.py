"""Reads a student's table from its file."""

from collections.abc import Iterable

from ...base import limits
from ...base.disk import FilePath, read_bytes
from ...exact.writing import typed_text
from ...files.tables import array_loading, spreadsheet
from ...files.tables.options import ReadOptions
from ...files.tables.reader import decoded, read_table
from .cells import cells_of
from .report import Table


def table_in(path: FilePath) -> Table:
    content = read_bytes(path, limits.ANSWER_BYTES)
    if array_loading.is_array_file(content):
        return table_of_numbers(read_table(content, ReadOptions()).numbers.tolist())
    if spreadsheet.is_workbook(content):
        return Table(spreadsheet.cells_as_typed(content, ReadOptions()))
    return Table(cells_of(decoded(content, None)[0]))


def table_of_numbers(rows: Iterable[Iterable[float]], names: Iterable[str] = ()) -> Table:
    return Table([list(names), *([typed_text(number) for number in row] for row in rows)])
