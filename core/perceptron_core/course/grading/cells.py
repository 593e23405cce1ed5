"""Splits a student's table into cells, be it a spreadsheet's, Markdown, LaTeX or printed lines."""

import csv
import re

from ...base.numerals import in_ascii

Cells = list[list[str]]

_TABULAR = re.compile(r"\\begin\{(?:tabular|array)\}\{[^\n]*?\}\s(.*?)\\end\{", re.DOTALL)
_LATEX_RULE = re.compile(r"\\(?:hline|toprule|midrule|bottomrule|left|right)")
_LATEX_FRACTION = re.compile(r"\\[dt]?frac\{(-?\w+)\}\{(\w+)\}")
_LATEX_POWER = re.compile(r"\{?\\times\}? ?10\^\{(-?\d+)\}")
_LATEX_STYLE = re.compile(r"\\(?:mathbf|boldsymbol|textbf|text|mathrm|vec)\b")
_MARKDOWN_RULE = re.compile(r"[\s|:+=-]*-{2,}[\s|:+=-]*")
_VECTOR = r"(?:(?:np\.)?array\()?[(\[][^()\[\]]*[)\]]\)?"
_PRINTED_NAME = re.compile(
    r"(?i)(?<![\w·*.])(weights?|w_?\d*|theta_?\d*|θ_?\d*|bias|b|alphas?|α|score|net)['\"]?\s*[=:]"
)
_OTHER_NAME = re.compile(r"(?i)(?:[,;|]|(?<=[\d)\]])\s)\s*['\"]?[a-z][\w ]*['\"]?\s*[=:]")
_VALUE = re.compile(rf"\s*({_VECTOR}|[-+−]?[\d.][\d./e+-]*)")
_WORD = re.compile(r"(?:[^\s()\[\]]*[(\[][^()\[\]]*[)\]])+\S*|\S+")
_IN_BRACKETS = re.compile(r"[(\[][^()\[\]]*[)\]]")


def cells_of(text: str) -> Cells:
    lines = [line for line in text.splitlines() if line.strip()]
    if "&" in text and "\\\\" in text:
        return _of_latex(text)
    if printed := _of_printed_lines(lines):
        return printed
    lines = [line for line in lines if not _MARKDOWN_RULE.fullmatch(line) or "\t" in line]
    return _of_delimited(lines)


def _of_delimited(lines: list[str]) -> Cells:
    outside_brackets = [_IN_BRACKETS.sub("", line) for line in lines]
    for separator in "\t|;,，":
        if 2 * sum(separator in line for line in outside_brackets) <= len(lines):
            continue
        if separator == "|":
            return [
                [re.sub(r"[*`\\]", "", cell).strip() for cell in line.strip().strip("|").split("|")]
                for line in lines
            ]
        rows = (
            next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in lines
        )
        return [_with_whole_vectors(row, separator) for row in rows]
    return [_WORD.findall(line) for line in lines]


def _with_whole_vectors(row: list[str], separator: str) -> list[str]:
    """Join what the separator has cut apart inside brackets."""
    cells: list[str] = []
    depth = 0
    for cell in row:
        if depth > 0:
            cells[-1] += f"{separator} {cell.strip()}"
        else:
            cells.append(cell.strip())
        letters = in_ascii(cell)
        depth += sum(map(letters.count, "([")) - sum(map(letters.count, ")]"))
    return cells


def _values_in(line: str) -> dict[str, str]:
    """Where a line shows its working, as in w = (3, 3) − (1, 1) = (2, 2), the result counts."""
    _before, *parts = _PRINTED_NAME.split(line)
    values = {}
    for name, rest in zip(parts[::2], parts[1::2], strict=True):
        working = _OTHER_NAME.split(rest)[0]
        if value := _VALUE.match(working.rpartition("=")[2]):
            values[name.lower()] = value[1]
    return values


def _of_printed_lines(lines: list[str]) -> Cells:
    """Lines such as “step 3: w = [1. 1.], b = -1” become a table with those names."""
    found = list(map(_values_in, lines))
    found = [each for each in found if each.keys() - {"score", "net"}]
    if len(found) < 2:
        return []
    names = list(dict.fromkeys(name for each in found for name in each))
    return [names, *([each.get(name, "") for name in names] for each in found)]


def _of_latex(text: str) -> Cells:
    """A long table comes in pieces, one below the other, and a wide one side by side too."""
    columns: dict[tuple[str, ...], Cells] = {}
    text = re.sub(r"(?<!\\)%.*", "", text)
    for piece in _TABULAR.findall(text) or [text]:
        rows = (_LATEX_RULE.sub("", row) for row in piece.split("\\\\"))
        cells = [
            list(map(_without_latex, re.split(r"(?<!\\)&", row))) for row in rows if row.strip()
        ]
        if cells:
            columns.setdefault(tuple(cells[0]), []).extend(cells[1:])
    pieces = [[list(heading), *rows] for heading, rows in columns.items()]
    return [[cell for part in parts for cell in part] for parts in zip(*pieces, strict=False)]


def _without_latex(cell: str) -> str:
    cell = _LATEX_POWER.sub(r"e\1", _LATEX_FRACTION.sub(r"\1/\2", _LATEX_STYLE.sub("", cell)))
    cell = cell.replace(r"\hat{y}", "ŷ").replace(r"\cdot", "·").replace(r"\,", " ")
    return re.sub(r"[${}\\]", "", cell).strip()
