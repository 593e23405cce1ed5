"""Font selection for the user's language, and detection of missing characters."""

import struct
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtGui import QFont, QFontDatabase, QFontInfo, QFontMetrics, QRawFont
from PySide6.QtWidgets import QApplication

from perceptron_core.base.errors import InputError
from perceptron_core.base.language import N_, _, from_the_translator, in_english, language_in_use
from perceptron_core.base.phrases import joined

# The translation lists the best font families for the language, separated by commas.
# Without this list, a system may draw Chinese characters in their Japanese forms.
_FONTS = N_("translator-fonts")
# These come before a Chinese font, which would draw ·, √ and ‖ as wide as a character.
# They are names, and not translated.
_FOR_MATHEMATICS = ("Segoe UI", "Segoe UI Symbol", "Helvetica Neue", "DejaVu Sans")
_FALLBACK = "DejaVu Sans"  # not translated: a font's name
_SCREEN_FONT = "Inter"  # not translated: a font's name
_ASCENT = 840  # thousandths of the type size
_DESCENT = 260
_HHEA_ASCENT = 4  # bytes into OpenType's table of that name
_OS2_ASCENT = 68
_SAMPLE = N_("Watch the perceptron learn, and see its convergence proof hold at every step.")
_WHERE_TO_GET_ONE = N_("For Chinese, install Noto Sans CJK: on Debian or Ubuntu, fonts-noto-cjk.")


@cache
def _own_family() -> str:
    """Return the name of the application's font family, as it is installed.

    An SVG file needs a real name, because it cannot ask Qt what 'Sans' means.
    """
    font = QApplication.font()
    own = QFontInfo(font).family()
    is_chinese = QRawFont.fromFont(font).supportsCharacter(ord("中"))
    return next(filter(QFontDatabase.hasFamily, _FOR_MATHEMATICS), own) if is_chinese else own


@cache
def _with_those_installed(preferred: str) -> list[str]:
    wanted = (*_FOR_MATHEMATICS, *map(str.strip, preferred.split(",")))
    return list(dict.fromkeys([_own_family(), *filter(QFontDatabase.hasFamily, wanted)]))


def families() -> list[str]:
    """Return the font families. Each character is drawn with the first family that has it."""
    return _with_those_installed(from_the_translator(_FONTS))


def text_font(*preferred: str) -> QFont:
    """Return the font for pictures and pages, with any preferred families before the usual ones.

    Contextual alternates are off. They replace signs such as − beside a digit with glyphs that
    have no character code, so the signs would be missing from text that is copied from a PDF.
    """
    font = QFont([*preferred, *families()])
    font.setFeature(QFont.Tag("calt"), 0)
    return font


@cache
def maths_family() -> str:
    """Load the font in which ziamath sets formulas, so that all mathematics looks alike."""
    package = find_spec("ziamath")  # importing it would slow the launch down
    assert package and package.origin
    font = (Path(package.origin).parent / "fonts" / "STIXTwoMath-Regular.ttf").read_bytes()
    number = QFontDatabase.addApplicationFontFromData(_with_text_line_height(font))
    return next(iter(QFontDatabase.applicationFontFamilies(number)), "serif")


def _with_text_line_height(font: bytes) -> bytes:
    """Return a copy of the font with the line height of ordinary text.

    The font reserves room for its tallest brackets, which on Windows makes lines 4 em high.
    """
    patched = bytearray(font)
    (count,) = struct.unpack_from(">H", font, 4)
    entries = (struct.unpack_from(">4s4xI", font, 12 + 16 * k) for k in range(count))
    tables = dict(entries)
    struct.pack_into(">hhh", patched, tables[b"hhea"] + _HHEA_ASCENT, _ASCENT, -_DESCENT, 0)
    metrics = (_ASCENT, -_DESCENT, 0, _ASCENT, _DESCENT)  # typographic, and then for Windows
    struct.pack_into(">hhhHH", patched, tables[b"OS/2"] + _OS2_ASCENT, *metrics)
    return bytes(patched)


def prefer_a_screen_font() -> None:
    """Replace DejaVu Sans with Inter, if Inter is installed.

    Linux falls back to DejaVu Sans when no font has been chosen, and it is very wide.
    """
    font = QApplication.font()
    if QFontInfo(font).family() == _FALLBACK and QFontDatabase.hasFamily(_SCREEN_FONT):
        font.setFamily(_SCREEN_FONT)
        font.setPixelSize(13)
        QApplication.setFont(font)


def can_draw(text: str) -> bool:
    metrics = QFontMetrics(QFont(families()))
    letters = {letter for letter in text if letter.isalpha() and not letter.isascii()}
    return all(metrics.inFontUcs4(ord(letter)) for letter in letters)


def require_font() -> None:
    """Raise `InputError` if the current language would be drawn as empty boxes.

    The message is in English, because a translation could not be drawn either.
    """
    code = language_in_use()
    if can_draw(_(_SAMPLE)):
        return
    with in_english():
        sentence = _("This computer has no font for the language {code}.").format(code=code)
        raise InputError(joined(sentence, _(_WHERE_TO_GET_ONE)))


def about_missing_font(words: str) -> str:
    """Return a warning if the user's text cannot be drawn, and otherwise an empty string."""
    if can_draw(words):
        return ""
    sentence = _("This computer has no font for some letters in the names or the pages.")
    return joined(sentence, _(_WHERE_TO_GET_ONE))
