"""Typesets LaTeX with ziamath."""

from functools import lru_cache

from PySide6.QtCore import QByteArray
from PySide6.QtSvg import QSvgRenderer

FORMULA_SIZE = 19  # pixels


@lru_cache(256)
def formula(latex: str, colour: str) -> QSvgRenderer:
    import ziamath  # which is slow to load, and not needed for the first screen

    ziamath.config.svg2 = False  # QtSvg does not know SVG 2's <symbol>
    drawing = ziamath.Latex(latex, size=FORMULA_SIZE, color=colour).svg()
    # Where no stroke is named, Qt's SVG writer would make it a black one.
    drawing = drawing.replace("<svg ", '<svg stroke="#000" stroke-opacity="0" ', 1)
    return QSvgRenderer(QByteArray(drawing.encode()))
