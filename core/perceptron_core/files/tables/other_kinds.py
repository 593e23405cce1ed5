"""Specific error messages for files that are often mistaken for a table of points."""

import re

from ...base.errors import InputError
from ...base.language import N_, _
from .options import with_example

_HEAD = 2_000
# A pattern for the start of each kind of file, and its message.
_KINDS = {
    r"version https://git-lfs": N_(
        "This is a Git LFS pointer, not the data. Download the file itself, or run git lfs pull."
    ),
    r"(?i:<!doctype html|<html)": N_("This is a web page, not a table. Download the raw file."),
    r"<\?xml|<[A-Za-z][^\n<>]*>\s*<": N_("This is XML, not a table."),
    r"\{\\rtf": N_("This is rich text (RTF), not a table. Save it as plain text."),
    r"%PDF-": N_("This is a PDF document, not a table."),
    r"\[?\s*\{\s*[\"'}]": N_("This is JSON, not a table."),
    r"(?s:#!|(?:.*\n)??(?:import \w|from [\w.]+ import |def \w+\())": N_(
        "This is program code, not a table."
    ),
}
_PAIR = r"\s*[-+]?[\d.]+\s*,\s*[-+]?[\d.]+\s*"
_PAIRS_THEN_LABELS = re.compile(rf"\s*({_PAIR})(?:;{_PAIR}){{3,}};?\n[^,\n]+\s*")


def refuse_other_kinds(text: str) -> None:
    head = text[:_HEAD].lstrip()
    for beginning, cause in _KINDS.items():
        if re.match(beginning, head):
            raise InputError(with_example(_(cause)))


def refuse_pairs_in_a_row(text: str) -> None:
    """Refuse one line of pairs, such as 1,2;4,1;…, with the labels on a second line.

    If the file were transposed, the pairs would be misread as the decimals 1.2 and 4.1.
    """
    if text.strip().count("\n") == 1 and (found := _PAIRS_THEN_LABELS.fullmatch(text)):
        sentence = _(
            "The first line seems to list pairs of coordinates, such as “{pair}”, and the "
            "second line their labels."
        )
        raise InputError(with_example(sentence.format(pair=found[1].strip())))
