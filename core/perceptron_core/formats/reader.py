"""Opens a data file, or pasted text, whichever kind it is."""

from charset_normalizer import from_bytes

from ..errors import InputError
from ..job import UNWATCHED, Job
from . import delimited, libsvm, spreadsheet
from .choose import ReadOptions
from .disk import FilePath, read_bytes
from .table import Table, from_rows

# Left to choose among all encodings, a detector misreads the few accents of a short header.
_ENCODINGS = [
    "utf_8",
    "utf_16",
    "utf_16_le",
    "utf_32",
    "cp1252",
    "cp1251",
    "gb18030",
    "cp950",
    "cp932",
]


def read_table(path: FilePath, options: ReadOptions, job: Job = UNWATCHED) -> Table:
    return parse_bytes(read_bytes(path), options, job)


def parse_bytes(content: bytes, options: ReadOptions, job: Job = UNWATCHED) -> Table:
    if spreadsheet.is_workbook(content):
        rows, count, notes = spreadsheet.read_sheet(content, options.sheet)
        table = from_rows(
            rows,
            separator="",
            decimal=options.decimal,
            last_comment=[],
            row_estimate=count,
            job=job,
        )
        table.notes[:0] = notes
        return table
    text = from_bytes(content, cp_isolation=_ENCODINGS, threshold=1.0).best()
    if text is None or "\0" in str(text):
        raise InputError("This is not a text table, a LIBSVM file or a workbook.")
    return parse_text(str(text), options, job)


def parse_text(text: str, options: ReadOptions, job: Job = UNWATCHED) -> Table:
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if libsvm.is_libsvm(text):
        return libsvm.read_libsvm(text, job)
    split = delimited.split(text)
    return from_rows(
        split.rows,
        separator=split.separator,
        decimal=options.decimal,
        last_comment=split.last_comment,
        row_estimate=split.row_estimate,
        job=job,
    )
