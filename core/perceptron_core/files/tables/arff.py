"""Reader for Weka's ARFF format, based on scipy."""

import io
import re

import numpy as np

from ...base import limits
from ...base.errors import InputError
from ...base.language import _
from ...base.notes import Note
from .table import Table

_BEYOND_ASCII = re.compile(r"[^\0-\x7f]")
_ESCAPED = re.compile(r"U([0-9a-f]{6})_")


def is_arff(text: str) -> bool:
    return bool(re.match(r"(?i)(?:[ \t]*(?:%.*)?\n)*+[ \t]*@relation", text))


def read_arff(text: str) -> Table:
    from scipy.io.arff import loadarff

    # scipy keeps class names as ASCII bytes, and accepts no spaces or quotes around a cell.
    text = _BEYOND_ASCII.sub(lambda letter: f"U{ord(letter[0]):06x}_", text)
    text = re.sub(r"[ \t]*,[ \t]*", ",", text)
    try:
        records, header = loadarff(io.StringIO(text))
    except Exception as error:  # on a damaged file it can raise almost any error
        if not (cause := str(error).rstrip(".")):
            raise InputError(_("This ARFF file has no @data. Save it as CSV.")) from None
        sentence = _("This ARFF file cannot be read: {cause}. Save it as CSV.")
        raise InputError(sentence.format(cause=cause)) from None
    names = header.names()
    if not len(records):
        raise InputError(_("There is no data: the ARFF file has no rows."))
    limits.require_table_size(len(records), len(names) - 1)
    table = Table(np.empty((len(records), len(names))), notes=[Note(_("Read as ARFF."))])
    table.names = list(map(_unescaped, names))
    for column, name in enumerate(names):
        cells = records[name]
        is_numeric = cells.dtype.kind == "f"
        table.set_column(column, cells if is_numeric else [*map(_unescaped, cells.astype(str))])
    return table


def _unescaped(text: str) -> str:
    return _ESCAPED.sub(lambda code: chr(min(int(code[1], 16), 0x10FFFF)), text).strip("'\"")
