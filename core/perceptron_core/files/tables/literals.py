"""Reader for points pasted from code or a problem sheet: [[1, 2, 1], …] or (1, 2) +1."""

import re

from ...base.errors import InputError
from ...base.language import _
from ...base.numerals import in_ascii
from .options import with_example

_WRAPPER = re.compile(r"\s*(?:[\w.]+\s*=\s*)?(?:[\w.]*(?:array|tensor|matrix|mat)(?=\())?")
# In accounting formats, (2) means −2, and the German (1,5); means −1.5. Neither is a list.
_GROUP_OF_NUMBERS = re.compile(r"[(\[]\s*[-+.\d][^()\[\]]*[,;\s]\s*[^\s()\[\]]+\s*[)\]](?!;\S)")
_ASSIGNMENT = re.compile(r"^\s*[\w.]+\s*=\s*[\w.]*[(\[]", re.MULTILINE)
_TOKEN = re.compile(r"[(\[]|[)\]]|[\n;]|\"[^\"\n]*\"|[^\s,;()\[\]]+")
_MOST_OUTER_PAIRS = 3  # np.array([…]) has two
_START = re.compile(r"\s*(?:[-+]?\d[,:\s]*)?[(\[]")


def is_literal(sample: list[str]) -> bool:
    """Return whether most lines with digits hold a bracketed list, or the whole text is one."""
    lines = [_bare(line) for line in sample if re.search(r"[\d(\[{]", line)]
    lists = sum(bool(_START.match(line) and _GROUP_OF_NUMBERS.search(line)) for line in lines)
    opens = bool(lines) and bool(
        _ASSIGNMENT.match(lines[0])
        or re.match(r"\(?\s*\[\s*(?:[-+.\d(\[]|$)", _unwrapped(lines[0]))
        or re.match(r"\(\s*[(\[]", _unwrapped(lines[0]))
    )
    return opens or 2 * lists > len(lines)


def _bare(text: str) -> str:
    """Remove the quotes around a spreadsheet's "(3,3)", and list numbering such as 1. 2. 3."""
    text = re.sub(r'"([(\[][^"\n]*[)\]])"', r"\1", in_ascii(text))
    return re.sub(r"(?m)^[ \t]*\d+[.)][ \t]+(?=[(\[])", "", text)


def _unwrapped(text: str) -> str:
    """Remove a prefix such as `X = np.array`."""
    return _WRAPPER.sub("", text, count=1)


def as_lines(text: str) -> list[str]:
    """Return one line for each point, with tabs between its cells."""
    text = _bare(text)
    if len(_ASSIGNMENT.findall(text)) > 1:
        raise InputError(with_example(_("This is a program with several variables, not a table.")))
    text = re.sub(r"\.\.\.[ \t]*\n|,\s*dtype=[\w.]+", " ", _unwrapped(text))
    tokens = _inside_outer_brackets(_TOKEN.findall(text.strip(" \t\n;")))
    lines: list[list[str]] = [[]]
    depth = 0
    began_with_list = False
    for token in tokens:
        opens = token in "(["
        if not depth and (token in "\n;" or (opens and began_with_list)):
            lines.append([])
        if not depth and not lines[-1]:
            began_with_list = opens
        depth += opens - (token in ")]")
        if token not in "()[]\n;":
            lines[-1].append(token.strip("':"))
    return ["\t".join(cells) for cells in lines]


def _inside_outer_brackets(tokens: list[str]) -> list[str]:
    for _pair in range(_MOST_OUTER_PAIRS):
        depth = closed_at = 0
        for closed_at, token in enumerate(tokens):  # noqa: B007
            depth += (token in "([") - (token in ")]")
            if not depth:
                break
        if depth or closed_at != len(tokens) - 1 or not closed_at:
            break
        tokens = tokens[1:-1]
    return tokens
