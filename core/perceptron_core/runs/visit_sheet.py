"""The table of visits as Markdown and as LaTeX, to paste into a document.

The names of the classes are the user's own text, and stay text in both.
"""

import re
import unicodedata
from collections.abc import Iterator

from ..base.errors import InputError
from ..base.language import _
from ..base.phrases import columns_taken
from ..learning.forms.notation import Notation
from .run import Run
from .visit_table import score_heading, sheet_names, sheet_row, weight_heading, why_no_sheet

MOST_COPIED = 2_000

_MARKDOWN_MARKS = re.compile(r"[\\|*_`<>\[\]$~&#^:@{}!]|(?<=www)\.")

# A tabular cannot break across pages, and longtable would need a package. So it comes in pieces,
# each of which fits the page of an article in 12 points.
_ROWS_IN_A_PIECE = 30
_LETTERS_ACROSS = 64
_LETTERS_BETWEEN_COLUMNS = 2
_LETTERS_OF_A_POWER = 3  # ×10 is this many letters wider than e
_MORE_FOR_A_CAPITAL = 0.5  # a capital is 1.5 times as wide as a lower-case letter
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


def _sheet(run: Run) -> list[list[str]]:
    """Return the rows below the header. Only the first row of a pass has its number."""
    if reason := why_no_sheet(run):
        raise InputError(reason)
    if (total := run.trace.visit_total) > MOST_COPIED:
        sentence = _("A table of {count:,} visits is too long to copy. Export it as CSV.")
        raise InputError(sentence.format(count=total))
    rows = [sheet_row(visit) for visit in run.visits()]
    for place, row in enumerate(rows):
        if place % len(run.data):
            row[0] = ""
    return rows


def _on_one_line(text: str) -> str:
    return " ".join(text.split())


def as_markdown(run: Run) -> str:
    def escaped(cells: list[str]) -> list[str]:
        return [_MARKDOWN_MARKS.sub(r"\\\g<0>", _on_one_line(cell)) for cell in cells]

    rows = [[number and f"**{number}**", *escaped(cells)] for number, *cells in _sheet(run)]
    names = escaped(sheet_names(run))
    return "".join(f"| {' | '.join(row)} |\n" for row in (names, ["--:"] * len(names), *rows))


def as_latex(run: Run) -> str:
    """Return the table as plain LaTeX. A class name that it cannot print becomes a number."""
    rows = _sheet(run)
    names = sheet_names(run)
    lines = []
    if not _latex_text("".join(filter(str.isalpha, names[:_REPEATED_COLUMNS]))):
        lines.append(
            "% " + _("These headings need a LaTeX package that can print their characters.")
        )
    latex_of_class = {}
    for place, name in enumerate(run.data.classes.names, 1):
        latex_of_class[name] = _latex_text(name) or _("class {place}").format(place=place)
        if not _latex_text(name):
            sentence = _("class {place} is {name}")
            lines.append("% " + sentence.format(place=place, name=_on_one_line(name)))

    count = run.space.points.shape[1]
    weights = Notation.of(run.space.conventions).names(count)
    latex_of_heading = {}
    for name, latex in (latex_of_class or {"+1": "$+1$", "−1": "$-1$"}).items():
        latex_of_heading[score_heading(name)] = score_heading(latex)
        for weight in weights:
            in_latex = weight_heading(_latex_math(weight), latex)
            latex_of_heading[weight_heading(weight, name)] = in_latex

    def heading(name: str) -> str:
        is_a_word = name.isalpha() and columns_taken(name) > 1
        return latex_of_heading.get(name) or (name if is_a_word else _latex_math(name))

    def cell(text: str, is_class: bool) -> str:
        if is_class and text in latex_of_class:
            return latex_of_class[text]
        return text if not text or text.isalpha() else _latex_math(text)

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
    """Yield the columns of each piece, from left to right."""
    widths = [
        max(map(_letters, column)) + _LETTERS_BETWEEN_COLUMNS for column in zip(*table, strict=True)
    ]
    columns = list(range(_REPEATED_COLUMNS + 1))
    for column in range(len(columns), len(widths)):
        if sum(widths[j] for j in (*columns, column)) > _LETTERS_ACROSS:
            yield columns
            columns = list(range(_REPEATED_COLUMNS))
        columns.append(column)
    yield columns


def _letters(cell: str) -> int:
    """Estimate the printed width of a cell, in lower-case letters."""
    has_power_of_ten = re.search(r"\de[−+]", cell)
    capitals = sum(map(str.isupper, cell))
    count = columns_taken(cell) + int(capitals * _MORE_FOR_A_CAPITAL)
    return count + _LETTERS_OF_A_POWER if has_power_of_ten else count


def _latex_math(text: str) -> str:
    """Set a number or a symbol as mathematics.

    >>> _latex_math("−1.5e−07"), _latex_math("w₁₀")
    ('$-1.5{\\\\times}10^{-7}$', '$w_{10}$')
    """
    text = text.replace("−", "-").replace("ŷ", r"\hat{y}")
    text = re.sub(r"e([-+]\d+)", lambda power: rf"{{\times}}10^{{{int(power[1])}}}", text)
    text = re.sub("[₀-₉]+", lambda low: f"_{{{unicodedata.normalize('NFKC', low[0])}}}", text)
    return f"${text}$"


def _latex_text(text: str) -> str:
    """Escape the text. Return an empty string if plain LaTeX cannot print one of its letters."""
    letters = unicodedata.normalize("NFC", _on_one_line(text))
    if not all(letter in _LATEX_OF or _PRINTED_AS_TYPED.match(letter) for letter in letters):
        return ""
    return "".join(_LATEX_OF.get(letter, letter) for letter in letters)
