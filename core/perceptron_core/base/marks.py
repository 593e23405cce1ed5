"""Our own marks in text: w_{t} and w^{k} are indices, and «role|text» takes a role's colour."""

import re

ROLE = re.compile(r"«([\w ]+)\|(.*?)»", re.DOTALL)


def plain(marked: str) -> str:
    return ROLE.sub(r"\2", marked).replace("{", "").replace("}", "")


def unmarked(text: str) -> str:
    """The user's own text, cut short and with nothing in it that could be taken for a mark."""
    return text[:24].translate(str.maketrans("«»{}_", "‹›() "))
