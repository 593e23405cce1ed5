"""Marking and translation of the messages that users read.

Each sentence is written whole, and its variable parts are named fields:

>>> ngettext("It took {count:,} update.", "It took {count:,} updates.", 2000).format(count=2000)
'It took 2,000 updates.'
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from gettext import NullTranslations

ENGLISH = "en"
OF_A_LESSON = "lesson"
"""Prefix of the catalogue context for the text of our lessons."""

_UNTRANSLATED = NullTranslations()
_translations = _UNTRANSLATED
_for_this_thread: ContextVar[NullTranslations] = ContextVar("translations")


def install(translations: NullTranslations) -> None:
    """Make all threads use these translations."""
    global _translations
    _translations = translations


def _in_use() -> NullTranslations:
    return _for_this_thread.get(_translations)


@contextmanager
def in_english() -> Iterator[None]:
    """Turn translation off temporarily, for text that other programs may rely on."""
    before = _for_this_thread.set(_UNTRANSLATED)
    try:
        yield
    finally:
        _for_this_thread.reset(before)


def language_in_use() -> str:
    """Return the code of the current language, such as zh_CN."""
    return _in_use().info().get("language", ENGLISH)


def _(sentence: str) -> str:
    """Return the sentence in the user's language."""
    return sentence and _in_use().gettext(sentence)  # gettext("") would return the header


def ngettext(for_one: str, for_more: str, count: int) -> str:
    """Return the form of the sentence that suits the count, in the user's language."""
    return _in_use().ngettext(for_one, for_more, count)


def pgettext(context: str, words: str) -> str:
    """Translate words that mean something else in another context."""
    return _in_use().pgettext(context, words)


def N_(sentence: str) -> str:
    """Mark a sentence for translation without translating it. Pass it to `_` when it is used."""
    return sentence


def NP_(context: str, words: str) -> str:
    """Mark words for translation without translating them. Pass them to `pgettext` when used."""
    return words


def from_the_translator(key: str) -> str:
    """Return an entry that has no English, such as the translator's name. It may be empty."""
    return "" if _(key) == key else _(key)
