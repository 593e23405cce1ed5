"""Finds the one-key shortcut for a letter that another keyboard types on the same key."""

from perceptron_core.base.numerals import in_ascii

_LATIN = "qwertyuiop[]asdfghjklzxcvbnm"
_RUSSIAN = "йцукенгшщзхъфывапролдячсмить"
_UKRAINIAN = "йцукенгшщзхїфівапролдячсмить"
_GREEK = "qςερτυθιοπ[]ασδφγηξκλζχψωβνμ"
_ON_THE_SAME_KEY = {
    letter: latin
    for layout in (_RUSSIAN, _UKRAINIAN, _GREEK)
    for letter, latin in zip(layout, _LATIN, strict=True)
}


def latin_key(typed: str) -> str:
    """Return the key as a shortcut names it. An input method may give its full-width form."""
    letter = in_ascii(typed).lower()
    return _ON_THE_SAME_KEY.get(letter, letter).upper()
