"""Opens a data file, or pasted text, whichever kind it is."""

from ..errors import InputError
from ..job import UNWATCHED, Job
from . import delimited, libsvm, spreadsheet
from .choose import ReadOptions
from .disk import FilePath, read_bytes
from .table import Table, from_rows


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
    from bs4.dammit import UnicodeDammit

    # It tries these in order. A statistical detector misreads a file that is nearly all digits.
    text = UnicodeDammit(
        content, user_encodings=["utf-8", "windows-1252", "latin-1"]
    ).unicode_markup
    if text is None or "\0" in text:
        raise InputError("This is not a text table, a LIBSVM file or a workbook.")
    return parse_text(text, options, job)


def parse_text(text: str, options: ReadOptions, job: Job = UNWATCHED) -> Table:
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if libsvm.is_libsvm(text):
        return libsvm.read_libsvm(text, job)
    split = delimited.split(text)
    table = from_rows(
        split.rows,
        separator=split.separator,
        decimal=options.decimal,
        last_comment=split.last_comment,
        row_estimate=split.row_estimate,
        job=job,
    )
    table.notes += split.notes
    return table
