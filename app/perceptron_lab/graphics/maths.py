"""Detection of mathematics in a message, so that it can be shown in the font of the formulas.

A run of symbols, numbers and operators counts as mathematics if it has a variable or a vector.
"""

import html
import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

from .fonts import maths_family

_LATIN = "wxytTRbvNKGLEPfgjkm"
_GREEK = "αηρθτφ"
_LETTER = "A-Za-zÀ-ÖØ-öø-ɏ"
_MARK = r"«[\w ]+\||[»⟦⟧]|[_^]\{|\}"
# One letter, or a product with a Greek one in it. A function's name is followed by its argument.
_VARIABLE = (
    rf"(?<![{_LETTER}'’])"
    rf"(?:w_[ft]|[{_LATIN}]*[{_GREEK}][{_LATIN}{_GREEK}]*|Δw|Σm?|tR|[{_LATIN}ŷ]"
    r"|(?:cos|min)(?=[ (])|h(?=\())"
    rf"(?![{_LETTER}])"
)
_NUMBER = r"\d+(?:[.,]\d+)*(?:e[−+]\d+)?"
_VECTOR = r"\((?:[−+\d./e…]+,[ \xa0])+[−+\d./e…]+\)"
_OPERATOR = r"[=≈≤≥<>≠+−·/√‖⊙←°²₀-₉()\[\]]|,(?=\d)"
_RUN = re.compile(rf"(?:{_MARK}|{_VECTOR}|{_VARIABLE}|{_NUMBER}|{_OPERATOR}|[ \xa0])+")
_IS_MATHEMATICS = re.compile(rf"{_VARIABLE}|{_VECTOR}|[=≈≤≥<>] ")
_MARKS = re.compile(f"({_MARK})")
# A mark may extend beyond the run, so each piece between marks is set separately.
# A complete subscript or superscript stays inside its piece.
_PIECES = re.compile(rf"((?:[_^]\{{[^{{}}«»⟦⟧]*\}}|(?!{_MARK}).)+)|({_MARK})")
_VARIABLES = re.compile(_VARIABLE)
_SHORT_SUBSCRIPT = re.compile(r"(?<![A-Za-z])w_([ft])(?![A-Za-z])")
_SLASH_BEFORE_NO_DIGIT = re.compile(r"/(?!\d)")
_DIGIT_INDEX = re.compile("[₀-₉]+")


def _italic(letter: str) -> str:
    """Return Unicode's italic form of a letter, which is how a font for mathematics holds it."""
    name = re.sub("^(LATIN|GREEK) (SMALL|CAPITAL) LETTER", r"\2", unicodedata.name(letter))
    return unicodedata.lookup(f"MATHEMATICAL ITALIC {name}")  # not translated


_TO_ITALIC = {ord(letter): _italic(letter) for letter in _LATIN + _GREEK} | {ord("h"): "ℎ"}
_DIVISION_SLASH = "\u2215"  # a line can break after the ordinary slash, in the middle of R²/ρ²
_TO_MATHS = _TO_ITALIC | {ord("/"): _DIVISION_SLASH}
FROM_ITALIC = {ord(special): code for code, special in _TO_MATHS.items()}
"""Table for `str.translate` that restores the ordinary characters, which can be searched for."""

LARGER = 'size="4"'
"""The attribute that sets mathematics a fifth larger. Qt reads it faster than a style."""

Setter = Callable[[str], str]
"""A function that turns a piece of mathematics into HTML."""


def _with_variables(piece: str, slant: Callable[[str], str]) -> str:
    escaped = html.escape(piece, quote=False)
    return _VARIABLES.sub(lambda name: slant(name[0]) if _is_letters(name[0]) else name[0], escaped)


def _is_letters(name: str) -> bool:
    return name not in ("cos", "min")


@lru_cache(256)
def for_qt(piece: str) -> str:
    text = _with_variables(piece, lambda name: name.translate(_TO_ITALIC).replace("ŷ", "𝑦̂"))
    text = _SLASH_BEFORE_NO_DIGIT.sub(_DIVISION_SLASH, text)
    text = _DIGIT_INDEX.sub(
        lambda found: f"<sub>{unicodedata.normalize('NFKC', found[0])}</sub>", text
    )
    # The font is smaller than a sans-serif of the same size.
    return f'<font face="{maths_family()}" {LARGER}>{text}</font>'


def for_browser(piece: str) -> str:
    """Return mathematics as HTML with ordinary letters in italics.

    A web page cannot rely on the font, and a screen reader needs ordinary letters.
    """
    return f'<span class="maths">{_with_variables(piece, "<i>{}</i>".format)}</span>'


def as_text(piece: str) -> str:
    return html.escape(piece, quote=False)


def with_mathematics(marked: str, setter: Setter) -> str:
    """Escape a message for HTML, and format its mathematics. Our own markup is left as it is."""
    marked = _SHORT_SUBSCRIPT.sub(r"w_{\1}", marked)
    parts = []
    done = 0
    for run in _RUN.finditer(marked):
        if not _IS_MATHEMATICS.search(_MARKS.sub("|", run[0])):
            continue
        parts.append(as_text(marked[done : run.start()]))
        parts += [mark or setter(piece) for piece, mark in _PIECES.findall(run[0])]
        done = run.end()
    return "".join([*parts, as_text(marked[done:])])
