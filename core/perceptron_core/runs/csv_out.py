"""CSV output of numeric columns, written in blocks, with numbers that read back exactly."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from ..base.disk import FilePath, whole_file
from ..base.job import Job
from ..base.language import _
from ..exact.arrays import Floats, chunks
from ..exact.rounding import WHOLE_FLOATS

_CELLS_PER_NUMBER = 16  # each number is temporarily stored as text


def as_text(name: str) -> str:
    """Escape a name that a spreadsheet would run as a formula."""
    return "'" + name if name.lstrip().startswith(("=", "+", "-", "@")) else name


def text_lines(rows: Iterable[Iterable[str]]) -> bytes:
    """Return rows of text as the first bytes of a CSV file, with a byte-order mark if needed."""
    lines = io.StringIO()
    csv.writer(lines, lineterminator="\n").writerows(rows)
    text = lines.getvalue()
    # Excel needs the byte-order mark to read anything beyond ASCII as UTF-8.
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")


def header_line(names: Sequence[str]) -> bytes:
    return text_lines([map(as_text, names)])


def number_lines(block: Floats) -> bytes:
    """Write each number in its shortest form. NaN becomes an empty cell, and 3.0 becomes 3."""
    columns = [_cells(column) for column in block.T]
    import msgspec

    table = msgspec.json.encode(list(zip(*columns, strict=True)))  # [[1,2.5],[null,4.0]]
    lines = table[2:-1].replace(b"],[", b"\n").replace(b"]", b"\n")
    if not np.isfinite(block).all():
        lines = lines.replace(b"null", b"").replace(b'"', b"")
    return lines


def _cells(column: Floats) -> list[object]:
    """Return the values as JSON should write them. It has no infinity, so that becomes a word."""
    is_whole = (abs(column) < WHOLE_FLOATS) & (column == np.rint(column))

    cells = column.astype(np.int64 if is_whole.all() else object)
    if cells.dtype == object:
        cells[is_whole] = column[is_whole].astype(np.int64)
        cells[np.isinf(column)] = column[np.isinf(column)].astype(str).tolist()
    return list(cells.tolist())


@dataclass(frozen=True)
class Csv:
    """A table whose rows are computed block by block as they are written. It can be used once."""

    names: Sequence[str]
    blocks: Iterable[Floats]

    def write(self, path: FilePath) -> None:
        with whole_file(path) as file:
            file.write(header_line(self.names))
            for block in self.blocks:
                file.write(number_lines(block))

    def head(self, rows: int) -> str:
        """Return the header and at most `rows` rows of the first block."""
        lines = [number_lines(block[:rows]) for block in islice(self.blocks, 1)]
        return b"".join([header_line(self.names), *lines]).decode("utf-8-sig")


def blocks_of(columns: Sequence[Floats], job: Job) -> Iterator[Floats]:
    """Put columns, or tables of columns, side by side."""
    count = len(columns[0])
    for part in chunks(count, _CELLS_PER_NUMBER * sum(column[:1].size for column in columns)):
        job.tick(_("Writing"), part.start, count)
        yield np.column_stack([column[part] for column in columns])
