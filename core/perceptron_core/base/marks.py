"""Text for the screen carries our own marks.

w_{t} and w^{k} are indices, «role|text» takes a role's colour, and ⟦working⟧ may be left out.
"""

import re

ROLE = re.compile(r"«([\w ]+)\|(.*?)»", re.DOTALL)


def plain(marked: str) -> str:
    return re.sub("[{}⟦⟧]", "", ROLE.sub(r"\2", marked))


def shortened(marked: str) -> str:
    return re.sub("⟦.*?⟧", "", marked)


def unmarked(text: str, most: int = 24) -> str:
    """Return the user's own text, cut short and with nothing that looks like a mark."""
    cut = text if len(text) <= most else text[: most - 1] + "…"
    return cut.translate(str.maketrans("«»{}⟦⟧_", "‹›()[] "))
