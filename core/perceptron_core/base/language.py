"""Marks the sentences that users read, so that they can be translated.

Each sentence is written whole, and its variable parts are named fields:

>>> ngettext("It took {count:,} update.", "It took {count:,} updates.", 2000).format(count=2000)
'It took 2,000 updates.'
"""

import gettext

_translations = gettext.NullTranslations()


def _(sentence: str) -> str:
    """Return the sentence in the user's language."""
    return _translations.gettext(sentence)


def ngettext(for_one: str, for_more: str, count: int) -> str:
    """Return the form of the sentence that suits the count, in the user's language."""
    return _translations.ngettext(for_one, for_more, count)


def N_(sentence: str) -> str:
    """Mark a sentence that stands in a table. It is passed to `_` when it is used."""
    return sentence


def listing(entries: list[str], most: int) -> str:
    """Join the first entries with commas, and show that there are more.

    >>> listing(["a", "b", "c"], 2)
    'a, b, …'
    """
    shown = entries if len(entries) <= most else [*entries[:most], "…"]
    return ", ".join(shown)
