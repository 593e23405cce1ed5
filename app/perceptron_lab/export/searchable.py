"""A correction that makes the Chinese text in a PDF searchable.

A font draws the character 文 and the radical ⽂ with the same glyph. Qt maps each glyph to its
lowest code point, which is the radical's, so a search for the character would not find it.
"""

import re
from functools import cache

from PySide6.QtGui import QFont, QTextLayout

from ..graphics.fonts import families

_RADICALS = "".join(map(chr, range(0x2E80, 0x2FD6)))
_CHARACTERS = "".join(map(chr, range(0x4E00, 0xA000)))
_TABLE_OF_CODES = re.compile(rb"beginbfrange.*?endbfrange", re.DOTALL)
_LIST_OF_CODES = re.compile(rb"\[.*?\]")
_CODE_OF_A_RADICAL = re.compile(rb"<(2[EF][0-9A-F]{2})>")


@cache
def _characters_by_radical(names: tuple[str, ...]) -> dict[str, str]:
    layout = QTextLayout(_CHARACTERS[0], QFont(list(names)))
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    glyphs_of = layout.glyphRuns()[0].rawFont().glyphIndexesForString
    characters = dict(zip(glyphs_of(_CHARACTERS), _CHARACTERS, strict=True))
    pairs = zip(_RADICALS, glyphs_of(_RADICALS), strict=True)
    return {radical: characters[glyph] for radical, glyph in pairs if glyph and glyph in characters}


def _mended_code(found: re.Match[bytes]) -> bytes:
    radical = chr(int(found[1], 16))
    character = _characters_by_radical(tuple(families())).get(radical, radical)
    return b"<%04X>" % ord(character)


def _mended_table(table: re.Match[bytes]) -> bytes:
    return _LIST_OF_CODES.sub(
        lambda codes: _CODE_OF_A_RADICAL.sub(_mended_code, codes[0]), table[0]
    )


def searchable(pdf: bytes) -> bytes:
    """Return the PDF with the codes of radicals replaced by those of the characters.

    Each code keeps its length, so the byte offsets in the file stay valid.
    """
    return _TABLE_OF_CODES.sub(_mended_table, pdf)
