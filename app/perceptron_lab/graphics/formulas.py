"""LaTeX typesetting with ziamath."""

import re
import threading
from functools import lru_cache
from xml.etree import ElementTree

from PySide6.QtCore import QByteArray
from PySide6.QtSvg import QSvgRenderer

FORMULA_SIZE = 19  # pixels
_LAYOUTS_PER_CHARACTER = 8  # ordinary formulas need from 1 to 4
_SPARE_LAYOUTS = 64
# ziamath lays out the children of these once. Those of a row are laid out twice: first to measure.
_LAID_OUT_ONCE = re.compile("math|mfrac|mroot|msu[bp].*|munder.*|mover|mtable|mtr")
_NO_MATHEMATICS = re.compile(
    r"\\(newcommand|renewcommand|newenvironment|def|let|DeclareMathOperator|href|url|style|class"
    r"|hspace|mspace|hskip|mskip|kern|mkern|rule|raise|lower|unicode)(?![A-Za-z])"
)
_AS_COMMANDS = str.maketrans({"<": r"\lt ", ">": r"\gt ", '"': "''", "−": "-"})
# After a relation, a comma or “(”, − is a sign. Without braces, ziamath spaces it as a minus.
_SIGN = re.compile(r"([=,(]|\\[lg](?:eq?|t)\b)\s*([-+])")
_WORDS = re.compile(r"(\\(?:text[a-z]{0,2}|mbox)\{[^{}]*\})")
_COMMAND = re.compile(r"\\[A-Za-z]+")
_HIGHEST_LETTER = 0x2BFF  # the font has no Chinese, and no emoji
_FONT_IN_USE = threading.Lock()  # ziamath reads its font through one open file


@lru_cache(256)
def _drawing(latex: str, colour: str, is_inline: bool) -> QByteArray:
    import ziamath  # which is slow to load, and not needed for the first screen

    with _FONT_IN_USE:
        ziamath.config.svg2 = False  # QtSvg does not know SVG 2's <symbol>
        drawing = ziamath.Latex(latex, size=FORMULA_SIZE, color=colour, inline=is_inline).svg()
    # Where no stroke is named, Qt's SVG writer would make it a black one.
    drawing = drawing.replace('stroke="black"', f'stroke="{colour}"')  # as in a box
    drawing = drawing.replace(' stroke="', ' stroke-opacity="1" stroke="')
    drawing = drawing.replace("<svg ", '<svg stroke="#000" stroke-opacity="0" ', 1)
    return QByteArray(drawing.encode())


@lru_cache(256)
def formula(latex: str, colour: str) -> QSvgRenderer:
    """Typeset one of our own formulas, on the window's thread."""
    return QSvgRenderer(_drawing(latex, colour, is_inline=False))


def authors_formula(latex: str, colour: str, is_inline: bool) -> QSvgRenderer | None:
    """Typeset an author's formula, if that can be done. In its view box, 0 is the baseline."""
    if _NO_MATHEMATICS.search(latex) or ord(max(latex)) > _HIGHEST_LETTER:
        return None
    most_layouts = _LAYOUTS_PER_CHARACTER * len(latex) + _SPARE_LAYOUTS
    latex = _for_ziamath(latex)
    try:
        tree = _parsed(latex)
        if _layouts_of(tree) > most_layouts or _commands_left_in(tree):
            return None
        return QSvgRenderer(_drawing(latex, colour, is_inline))
    except Exception:  # ziamath and its parser have no common kind of error
        return None


def unknown_commands(latex: str) -> list[str]:
    """Return the commands that ziamath does not know. It would print their names as text."""
    try:
        return _commands_left_in(_parsed(_for_ziamath(latex)))
    except Exception:  # the formula has another fault
        return []


def _commands_left_in(tree: ElementTree.Element) -> list[str]:
    names = (node.text or "" for node in tree.iter())
    return list(dict.fromkeys(name for name in names if _COMMAND.fullmatch(name)))


def _for_ziamath(latex: str) -> str:
    """Rewrite what ziamath's parser gets wrong. It copies words into XML without escaping them."""
    parts = _WORDS.split(latex)
    parts[::2] = (_SIGN.sub(r"\1{\2}", part.translate(_AS_COMMANDS)) for part in parts[::2])
    parts[1::2] = (part.replace("<", "&lt;") for part in parts[1::2])
    return "".join(parts)


def _parsed(latex: str) -> ElementTree.Element:
    from ziamath.zmath import tex2mml

    return ElementTree.fromstring(tex2mml(latex))


def _layouts_of(node: ElementTree.Element) -> int:
    """Count the layouts that ziamath would make. Their number doubles with each nested group."""
    tag = node.tag.rpartition("}")[2]
    repeats = 1 if _LAID_OUT_ONCE.fullmatch(tag) else 2
    return 1 + repeats * sum(map(_layouts_of, node))
