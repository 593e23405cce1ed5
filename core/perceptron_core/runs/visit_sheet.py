"""The table of visits as Markdown and as LaTeX, to paste into a document.

The names of the classes are the user's own text, and stay text in both.
"""

import re
import unicodedata
from collections.abc import Iterator

from ..base.errors import InputError
from .record import Record
from .visit_table import sheet_names, sheet_row, why_no_sheet

MOST_COPIED = 2_000

_MARKDOWN_MARKS = re.compile(r"[\\|*_`<>\[\]$~&#^:@{}!]|(?<=www)\.")

# A tabular cannot break across pages, and longtable would need a package. So it comes in pieces,
# each of which fits the page of an article in 12 points.
_ROWS_IN_A_PIECE = 30
_LETTERS_ACROSS = 64
_LETTERS_BETWEEN_COLUMNS = 2
_REPEATED_COLUMNS = 2  # pass and row

_LATEX_OF = {
    **{mark: "\\" + mark for mark in "#$%&_{}"},
    **{mark: f"${mark}$" for mark in "<>|"},
    **{mark: rf"\texttt{{\symbol{{{ord(mark)}}}}}" for mark in '\\^~"`'},
    "-": "{-}",  # two would join into a dash
    "−": "$-$",
    "≤": r"$\le$",
    "≥": r"$\ge$",
    "±": r"$\pm$",
    "×": r"$\times$",
    "λ": r"$\lambda$",  # Unicode spells it lamda
    "Λ": r"$\Lambda$",
    **{c: f"$\\{unicodedata.name(c).split()[-1].lower()}$" for c in "αβγδεζηθικμνξπρστυφχψω"},
    **{c: f"$\\{unicodedata.name(c).split()[-1].title()}$" for c in "ΓΔΘΞΠΣΥΦΨΩ"},
    **{low: f"$_{digit}$" for digit, low in enumerate("₀₁₂₃₄₅₆₇₈₉")},
}
_PRINTED_AS_TYPED = re.compile(r"[ -~À-ÏÑ-ÖØ-Ýß-ïñ-öø-ýÿČčĞğİıŁłŃńŐőŒœŘřŚśŞşŠšŰűŹ-ž]")


def _sheet(run: Record) -> list[list[str]]:
    """The rows below the header. Only the first row of a pass has its number."""
    if reason := why_no_sheet(run):
        raise InputError(reason)
    if (total := run.trace.visit_total) > MOST_COPIED:
        raise InputError(f"A table of {total:,} visits is too long to copy. Export it as CSV.")
    rows = [sheet_row(run, visit) for visit in run.visits()]
    for place, row in enumerate(rows):
        if place % len(run.data):
            row[0] = ""
    return rows


def _on_one_line(text: str) -> str:
    return " ".join(text.split())


def as_markdown(run: Record) -> str:
    def escaped(cells: list[str]) -> list[str]:
        return [_MARKDOWN_MARKS.sub(r"\\\g<0>", _on_one_line(cell)) for cell in cells]

    rows = [[number and f"**{number}**", *escaped(cells)] for number, *cells in _sheet(run)]
    names = escaped(sheet_names(run))
    return "".join(f"| {' | '.join(row)} |\n" for row in (names, ["--:"] * len(names), *rows))


def as_latex(run: Record) -> str:
    """It needs no package. A name that plain LaTeX has no letters for is given by its place."""
    rows, names = _sheet(run), sheet_names(run)
    lines, latex_of_class = [], {}
    for place, name in enumerate(run.data.classes.names, 1):
        latex_of_class[name] = _latex_text(name) or f"class {place}"
        if not _latex_text(name):
            lines.append(f"% class {place} is {_on_one_line(name)}")

    def heading(name: str) -> str:
        symbol, of, class_name = name.partition(" of ")
        if symbol.isascii() and len(symbol) > 1:  # a word, such as "score"
            return symbol
        return _latex_math(symbol) + of + (class_name and cell(class_name, is_class=True))

    def cell(text: str, is_class: bool) -> str:
        if is_class and text in latex_of_class:
            return latex_of_class[text]
        return text if text in ("", "yes", "no") else _latex_math(text)

    for columns in _columns_that_fit([names, *rows]):
        for first in range(0, len(rows), _ROWS_IN_A_PIECE):
            lines.append(rf"\noindent\begin{{tabular}}{{{'r' * len(columns)}}}")
            lines.append(" & ".join(heading(names[j]) for j in columns) + r" \\")
            for place, row in enumerate(rows[first : first + _ROWS_IN_A_PIECE]):
                if row[0] or not place:
                    lines.append(r"\hline")
                cells = (cell(row[j], is_class=names[j] in ("y", "ŷ")) for j in columns)
                lines.append(" & ".join(cells) + r" \\")
            lines += [r"\end{tabular}", r"\par\medskip"]
    return "\n".join(lines[:-1]) + "\n"


def _columns_that_fit(table: list[list[str]]) -> Iterator[list[int]]:
    """The columns of each piece, from left to right."""
    widths = [
        max(len(cell) + 3 * bool(re.search(r"\de[−+]", cell)) for cell in column)
        + _LETTERS_BETWEEN_COLUMNS
        for column in zip(*table, strict=True)
    ]
    columns = list(range(_REPEATED_COLUMNS + 1))
    for column in range(len(columns), len(widths)):
        if sum(widths[j] for j in (*columns, column)) > _LETTERS_ACROSS:
            yield columns
            columns = list(range(_REPEATED_COLUMNS))
        columns.append(column)
    yield columns


def _latex_math(text: str) -> str:
    """
    >>> _latex_math("−1.5e−07"), _latex_math("w₁₀")
    ('$-1.5{\\\\times}10^{-7}$', '$w_{10}$')
    """
    text = text.replace("−", "-").replace("ŷ", r"\hat{y}")
    text = re.sub(r"e([-+]\d+)", lambda power: rf"{{\times}}10^{{{int(power[1])}}}", text)
    text = re.sub("[₀-₉]+", lambda low: f"_{{{unicodedata.normalize('NFKC', low[0])}}}", text)
    return f"${text}$"


def _latex_text(text: str) -> str:
    """Empty if it has a letter that plain LaTeX cannot print."""
    letters = unicodedata.normalize("NFC", _on_one_line(text))
    if not all(letter in _LATEX_OF or _PRINTED_AS_TYPED.match(letter) for letter in letters):
        return ""
    return "".join(_LATEX_OF.get(letter, letter) for letter in letters)
