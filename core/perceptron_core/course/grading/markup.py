"""Conversion of an answer from HTML, LaTeX, Markdown or Python's output to plain text."""

import html
import re

from ...base.errors import InputError
from ...base.language import _
from ...base.numerals import in_ascii, without_subscripts

_CROSSED_OUT = re.compile(
    r"(?i)<(?:s|del|strike)[\s>]|line-through|~~|\\(?:[bx]?cancel|sout)|\u0336"
)
_HTML_TAG = re.compile(r"(?i)</?(?:p|div|span|sub|br|b|i|em|strong|table|li|pre|code)\b[^<>]*+>")
_BLOCK_TAG = re.compile(r"(?i)</?(?:p|div|br|li|tr)\b[^<>]*+>")
_CELL = re.compile(r"(?is)<t[dh]\b[^<>]*+>((?:(?!</?t[dhr]\b).)*+)(?:</t[dh]>\s*+)?")
_VERY_LONG = re.compile(r"\d{100}|([^\s\w])\1{1000}")
_TABULAR = re.compile(
    r"\\begin\{(tabular|array)\}\{[^\n]{0,200}?\}((?:(?!\\begin\{\1|\\end\{\1).)*+)\\end\{\1\}",
    re.DOTALL,
)
_MATRIX = re.compile(r"\\begin\{\w*matrix\}((?:(?!\\begin|\\end).)*+)\\end\{\w*\}", re.DOTALL)
_REWRITES = tuple(
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"[¼-¾⅐-⅞]", lambda found: in_ascii(found[0])),
        # LaTeX
        (r"\\(?:hline|toprule|midrule|bottomrule|noindent|par|medskip|left|right|big)\b", ""),
        (r"\\(?:begin|end)\{\w+\*?\}|\\[()\[\]]|\$", ""),
        (r"\\(?:math[a-z]+|boldsymbol|bm|text[a-z]*|operatorname|vec|boxed)(?![a-z])", ""),
        (r"\\[dt]?frac\{(-?\w+)\}\{(\w+)\}", r"\1/\2"),
        (r"\{?\\times\}? ?10\^\{(-?\d+)\}", r"e\1"),
        (r"\\hat\{?y\}?", "ŷ"),
        (r"\\(?:cdot|times)(?![a-z])|[·⋅×∙]", "*"),
        (r"\\(?:to|rightarrow|Rightarrow|implies)(?![a-z])|[→⇒⟹➔]|(?<![-=])(?:-++|=++)>", " → "),
        (r"\\(?:gets|leftarrow|approx)(?![a-z])|:=|<-(?= )|[←≈]|(?<!=)==(?!=)", "="),
        (r"\\leq?(?![a-z])|<=", "≤"),
        (r"\\geq?(?![a-z])|>=", "≥"),
        (r"\\[lc]?dots|\.{3,}", "…"),
        (r"\\langle|⟨", "("),
        (r"\\rangle|⟩", ")"),
        (r"\\sum(?:_\{[^{}]*+\}|_\w)?(?:\^\{?\w\}?)?|∑", "Σ"),
        (r"\\q?quad|\\[,;:! ]|&(?==)|\xa0", " "),
        (r"\\\\", "\n"),
        (r"\^\{?(?:\\top|\\intercal|T|\*|\\ast)\}?|\^?[⊤ᵀ]|(?<=[)\]])(?:\.?T\b|'(?!:))", ""),
        (r"(?<![\w}])\{([-\d., ]*+)(?<=\d)\}", r"(\1)"),  # a vector written as a set
        (r"[{}\\`]|\*\*|(?<=[wbα])\*(?= ?[=:])", ""),
        # Python, and other ways to write a vector
        (r"(?:np\.)?(?:int|float)\d\d\(([^()]*+)\)", r"\1"),
        (r"(?:np\.)?(?:array|tensor)\(([^()]*+)\)", r"\1"),
        (r"<([-+\d.,/ ]*+)(?<=\d)>", r"(\1)"),
        (r"(?<=\()([-\d. ]++)\|([-\d. |]++)(?=\))", lambda found: found[0].replace("|", ",")),
    )
)


def plain_text(text: str) -> str:
    """Return the answer without its markup. The cells of a table are separated by tabs.

    >>> plain_text(r"$w_{1} = \\frac{1}{2}$"), plain_text("<p>w = &lt;4, 2&gt;</p>")
    ('w_1 = 1/2', 'w = (4, 2)')
    """
    if _CROSSED_OUT.search(text):
        raise InputError(_("Part of the answer is crossed out."))
    if _VERY_LONG.search(text):
        raise InputError(_("The answer contains a number or a symbol that is far too long."))
    text = _from_html(text) if _HTML_TAG.search(text) else html.unescape(text)
    text = without_subscripts(in_ascii(text.replace("。", ".\n").replace("\r", "\n")))
    text = _MATRIX.sub(lambda found: _as_vector(found[1]), text)
    if "&" in text and "\\\\" in text and "&=" not in text:
        text = _with_latex_tables(re.sub(r"(?<!\\)%.*", "", text))
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return text.strip("\n ")


def _from_html(text: str) -> str:
    from bs4 import BeautifulSoup

    text = _CELL.sub(lambda cell: " ".join(_BLOCK_TAG.sub(" ", cell[1]).split()) + "\t", text)
    text = _BLOCK_TAG.sub("\n", text).replace("<sup>", "^")
    return BeautifulSoup(text, "html.parser").get_text()


def _as_vector(entries: str) -> str:
    return "(" + ", ".join(re.sub(r"&|\\\\", " ", entries).split()) + ")"


def _with_latex_tables(text: str) -> str:
    """Join the pieces of a table. A long one is split by rows, and a wide one by columns."""
    pieces: dict[tuple[str, ...], list[list[str]]] = {}

    def take(body: str) -> str:
        rows = [
            [" ".join(cell.split()) for cell in re.split(r"(?<!\\)&", row)]
            for row in body.replace(r"\hline", "").split("\\\\")
            if row.strip()
        ]
        if rows:
            pieces.setdefault(tuple(rows[0]), [rows[0]]).extend(rows[1:])
        return "\n"

    around = _TABULAR.sub(lambda found: take(found[2]), text) if "\\begin" in text else take(text)
    rows = zip(*pieces.values(), strict=False)
    lines = ("\t".join(cell for part in parts for cell in part) for parts in rows)
    return "\n".join([*lines, around])
