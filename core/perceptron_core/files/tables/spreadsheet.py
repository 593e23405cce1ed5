"""Reader for the rows of a workbook's sheet, as text."""

import io
import posixpath
import re
import zipfile
from collections.abc import Sequence
from xml.etree.ElementTree import ParseError, fromstring

from ...base.advice import Advice
from ...base.errors import ChoiceError, InputError
from ...base.language import _
from ...base.notes import Note
from ...exact.writing import exact_text
from .delimited import CellRows, Record, trimmed
from .options import ReadOptions
from .packed import require_small_archive

_SAMPLE_ROWS = 500
_PADDED = re.compile(r"^(-?\d+\.\d{3})0$")
_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx and .ods; .xls


def is_workbook(content: bytes) -> bool:
    return content.startswith(_SIGNATURES)


def sheet_rows(content: bytes, options: ReadOptions) -> CellRows:
    """Read the wanted sheet, or else the first visible one that holds a table."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        require_small_archive(content)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        visible = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        wanted = options.sheet
        listing = ", ".join(book.sheet_names)
        names = [n for n in book.sheet_names if n.lower() == wanted.lower()] if wanted else visible
        if not names:
            sentence = _("There is no visible sheet. The sheets are: {sheets}.")
            if wanted:
                sentence = _("There is no sheet “{name}”. The sheets are: {sheets}.")
            others = (Advice({"sheet": name}) for name in book.sheet_names[:4])
            raise ChoiceError(sentence.format(name=wanted, sheets=listing), *others)
        for name in names:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            cells = sheet.to_python(preserve_errors=True)
            if sum(map(_holds_data, cells[:_SAMPLE_ROWS])) >= 2:
                break
        else:  # none holds numbers, as with a list of names
            name = names[0]
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            cells = sheet.to_python(preserve_errors=True)
        hidden = _hidden_in(content, name)
    except InputError:
        raise
    except (
        CalamineError,
        zipfile.BadZipFile,
        OSError,
        ValueError,
        NotImplementedError,
        ParseError,
        KeyError,
    ) as error:
        sentence = _("This is not a workbook that can be read: {error}.")
        raise InputError(sentence.format(error=error)) from None

    notes = []
    if len(book.sheet_names) > 1:
        sentence = _("The sheet “{name}” was read. The sheets are: {listing}.")
        notes.append(Note(sentence.format(name=name, listing=listing)))
    notes += hidden
    # The library leaves out the empty rows at the top, but the user counts them.
    above = sheet.start[0] if sheet.start else 0
    lines: list[Sequence[object]] = [*[()] * above, *cells][options.skip_rows :]
    rows = (trimmed([_text(cell) for cell in row]) for row in lines)
    filled = [number for number, row in enumerate(lines, 1) if any(str(c).strip() for c in row)]
    return CellRows(filter(None, rows), len(lines), notes, first_lines=filled, is_sheet=True)


def records_as_typed(content: bytes, options: ReadOptions) -> list[Record]:
    """Return all the rows, for callers that need to know how many decimals a number has."""
    source = sheet_rows(content, options)
    rows = ([_PADDED.sub(r"\1", cell) for cell in row] for row in source.take(source.most))
    return [
        Record(row, source.line_of(k), source.line_of(k), len(row)) for k, row in enumerate(rows)
    ]


def _hidden_in(content: bytes, sheet: str) -> list[Note]:
    """Report an .xlsx sheet's hidden rows and columns, which the library does not report."""
    if not zipfile.is_zipfile(io.BytesIO(content)):
        return []
    archive = zipfile.ZipFile(io.BytesIO(content))
    if "xl/workbook.xml" not in archive.namelist():
        return []
    sheets = fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    entry = next(each for each in sheets if each.get("name") == sheet)
    link = next(value for key, value in entry.items() if key.endswith("}id"))
    links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    # not translated: XML
    target = next(each.attrib["Target"] for each in links if each.get("Id") == link)
    cells = archive.read(posixpath.join("/xl", target).lstrip("/"))
    if b"hidden=" not in cells:
        return []
    sentences = {
        b"row": _("The sheet has hidden rows. They were read like the others."),
        b"col": _("The sheet has hidden columns. They were read like the others."),
    }
    return [
        Note(sentence)
        for tag, sentence in sentences.items()
        if re.search(rb"<(?:\w+:)?" + tag + rb"\s[^>]*\bhidden=[\"'](?:1|true)", cells)
    ]


def _holds_data(row: Sequence[object]) -> bool:
    return sum(cell != "" for cell in row) >= 2 and any(
        isinstance(cell, int | float) for cell in row
    )


def _text(cell: object) -> str:
    if not isinstance(cell, float):
        return str(getattr(cell, "value", cell))  # an error cell's value is its #DIV/0!
    text = exact_text(cell)
    # A fourth decimal prevents a stored 1.234 from being read as 1234.
    return text + "0" if text[-4:-3] == "." else text
