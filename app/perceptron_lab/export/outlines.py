"""Conversion of SVG text to outlines, so that it looks the same without our font.

The text itself is kept but made invisible, so that it can still be searched and copied.
"""

import html
import re

from PySide6.QtGui import QFont, QPainterPath

from ..graphics.fonts import text_font
from ..graphics.maths import FROM_ITALIC

_TEXT = re.compile(r"<text\b([^>]*)>(.*?)</text>", re.DOTALL)
_COMMANDS = {
    QPainterPath.ElementType.MoveToElement: "M",
    QPainterPath.ElementType.LineToElement: "L",
    QPainterPath.ElementType.CurveToElement: "C",
}


def _outline(found: re.Match[str]) -> str:
    has = {name: html.unescape(value) for name, value in re.findall(r'([\w-]+)="(.*?)"', found[1])}
    font = text_font(has["font-family"])
    path = QPainterPath()
    font.setPixelSize(round(float(has["font-size"])))
    font.setWeight(QFont.Weight(int(has["font-weight"])))
    path.addText(float(has["x"]), float(has["y"]), font, html.unescape(found[2]))
    nodes = (path.elementAt(k) for k in range(path.elementCount()))
    steps = "".join(
        f"{_COMMANDS.get(n.type, ' ')}{round(n.x, 2):g},{round(n.y, 2):g}" for n in nodes
    )
    paint = f'fill="{has["fill"]}" fill-opacity="{has["fill-opacity"]}"'
    unseen = re.sub(r'fill-opacity=".*?"', 'fill-opacity="0"', found[1])
    outline = f'<path {paint} stroke="none" fill-rule="nonzero" d="{steps}"/>'
    text = f"<text{unseen}>{found[2].translate(FROM_ITALIC)}</text>"
    return outline + text if steps else text


def with_outlines(svg: str) -> str:
    """Return an SVG written by Qt, with its text converted to outlines."""
    return _TEXT.sub(_outline, svg)
