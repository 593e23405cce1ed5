"""Chooses the fonts for the user's language, and finds letters that no font here can draw."""

from functools import cache

from PySide6.QtGui import QFont, QFontDatabase, QFontInfo, QFontMetrics, QRawFont
from PySide6.QtWidgets import QApplication

from perceptron_core.base.errors import InputError
from perceptron_core.base.language import N_, _, from_the_translator, in_english, language_in_use
from perceptron_core.base.phrases import joined

# In its translation, this names the families that draw the language best, with commas between.
# Left to itself, a system may well take Japanese forms for Chinese characters.
_FONTS = N_("translator-fonts")
# These come before a Chinese font, which would draw ·, √ and ‖ as wide as a character.
# They are names, and not translated.
_FOR_MATHEMATICS = ("Segoe UI", "Segoe UI Symbol", "Helvetica Neue", "DejaVu Sans")
_SAMPLE = N_("Watch the perceptron learn, and see its convergence proof hold at every step.")
_WHERE_TO_GET_ONE = N_("For Chinese, install Noto Sans CJK: on Debian or Ubuntu, fonts-noto-cjk.")


@cache
def _own_family() -> str:
    """A family that really exists, because an SVG names it and cannot ask Qt what 'Sans' means."""
    font = QApplication.font()
    own = QFontInfo(font).family()
    is_chinese = QRawFont.fromFont(font).supportsCharacter(ord("中"))
    return next(filter(QFontDatabase.hasFamily, _FOR_MATHEMATICS), own) if is_chinese else own


@cache
def _with_those_installed(preferred: str) -> list[str]:
    wanted = (*_FOR_MATHEMATICS, *map(str.strip, preferred.split(",")))
    return list(dict.fromkeys([_own_family(), *filter(QFontDatabase.hasFamily, wanted)]))


def families() -> list[str]:
    """Each letter comes from the first of these that has it."""
    return _with_those_installed(from_the_translator(_FONTS))


def can_draw(text: str) -> bool:
    metrics = QFontMetrics(QFont(families()))
    letters = {letter for letter in text if letter.isalpha() and not letter.isascii()}
    return all(metrics.inFontUcs4(ord(letter)) for letter in letters)


def require_font() -> None:
    """Refuse a language that would be drawn as empty boxes. So would the refusal be."""
    code = language_in_use()
    if can_draw(_(_SAMPLE)):
        return
    with in_english():
        sentence = _("This computer has no font for the language {code}.").format(code=code)
        raise InputError(joined(sentence, _(_WHERE_TO_GET_ONE)))


def about_missing_font(words: str) -> str:
    """Say so, if the user's own words cannot be drawn. Otherwise the answer is empty."""
    if can_draw(words):
        return ""
    sentence = _("This computer has no font for some letters in the names or the pages.")
    return joined(sentence, _(_WHERE_TO_GET_ONE))
