"""The rows of a workbook's sheet, as text."""

import io
import zipfile
from collections.abc import Iterator, Sequence

from .. import limits
from ..decimals import exact_text
from ..errors import ChoiceError, InputError
from .delimited import Row, trimmed

_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx and .ods; .xls


def is_workbook(content: bytes) -> bool:
    return content.startswith(_SIGNATURES)


def read_sheet(content: bytes, wanted: str | None) -> tuple[Iterator[Row], int, list[str]]:
    """The rows of the wanted sheet, or of the first that holds a table; their count; notes."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if zipfile.is_zipfile(io.BytesIO(content)):
            unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).filelist)
            limits.require_at_most(unpacked, 2 * limits.FILE_BYTES, "bytes in the workbook")
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = [name for name in book.sheet_names if not wanted or name.lower() == wanted.lower()]
        if wanted and not names:
            sheets = ", ".join(book.sheet_names)
            raise ChoiceError(f"There is no sheet “{wanted}”. There are: {sheets}.", "sheet")
        for name in names:
            cells = book.get_sheet_by_name(name, load_merged_cells=False).to_python()
            if wanted or name == names[-1] or sum(map(_holds_data, cells[:200])) >= 2:
                several = len(book.sheet_names) > 1
                notes = (
                    [f"Read the sheet “{name}” of {', '.join(book.sheet_names)}."]
                    if several
                    else []
                )
                rows = (trimmed([_text(cell) for cell in row]) for row in cells)
                return filter(None, rows), len(cells), notes
    except InputError:
        raise
    except (CalamineError, zipfile.BadZipFile, OSError, ValueError, NotImplementedError) as error:
        raise InputError(f"This is not a workbook that can be read: {error}.") from None
    raise InputError("The workbook has no sheets.")


def _holds_data(row: Sequence[object]) -> bool:
    return sum(cell != "" for cell in row) >= 2 and any(
        isinstance(cell, int | float) for cell in row
    )


def _text(cell: object) -> str:
    if not isinstance(cell, float):
        return str(cell)
    text = exact_text(cell)
    # A fourth decimal keeps a stored 1.234 from ever being taken for 1,234.
    return text + "0" if text[-4:-3] == "." else text
