"""Our own markup for text on the screen.

- w_{t} is a subscript, and w^{k} is a superscript.
- «role|text» has the colour that the theme gives to that role.
- ⟦text⟧ is an intermediate step, which is left out where there is little room.
"""

import re
from collections.abc import Callable

_INNERMOST_ROLE = re.compile(r"«([\w ]+)\|([^«»]*)»")


def with_roles(marked: str, write: Callable[[str, str], str]) -> str:
    """Replace each «role|text» with `write(role, text)`. The marks may be nested."""
    count = 1
    while count:
        marked, count = _INNERMOST_ROLE.subn(lambda found: write(found[1], found[2]), marked)
    return marked


def plain(marked: str) -> str:
    return re.sub("[{}⟦⟧]", "", with_roles(marked, lambda role, text: text))


def shortened(marked: str) -> str:
    return re.sub("⟦.*?⟧", "", marked)


def unmarked(text: str, most: int = 24) -> str:
    """Return the user's own text, shortened, with markup characters replaced."""
    cut = text if len(text) <= most else text[: most - 1] + "…"
    return cut.translate(str.maketrans("«»{}⟦⟧_", "‹›()[] "))
