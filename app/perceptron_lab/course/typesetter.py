"""Turns an author's words and formulas into HTML. Nothing that they type becomes markup."""

import base64
import html
import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QBuffer, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QImageWriter, QPainter

from perceptron_core.base.phrases import CLOSING_MARKS
from perceptron_core.course.dollars import Formula, pieces

from ..graphics.formulas import FORMULA_SIZE, authors_formula
from ..graphics.maths import Setter, for_qt
from ..graphics.text import coloured, rich
from ..graphics.theme import LIGHT, Theme

_FORMULA_SHARE = 1.18  # of the text's size, since the formulas' font is the smaller
_HALF_X_HEIGHT = 0.27  # of the text's size. An image's middle stands so far above the baseline
_HIGHEST = 12  # times the text's size
_NEVER_FIRST_IN_A_LINE = tuple(CLOSING_MARKS.replace("”", ""))  # English has that one too
_INDEXED_W = re.compile(r"\bw_([ft])\b")
_BREAK_AT_A_BLOCK = re.compile(r"<br>(?=<div)|(?<=</div>)<br>")


@dataclass(frozen=True)
class _Picture:
    address: str
    size: QSize


def _as_source(address: str) -> str:
    return f'src="{address}"'


@dataclass(frozen=True)
class Typesetter:
    theme: Theme
    size: float = 14
    """The text has this size, before the theme's scale."""
    ratio: float = 1.0
    """A formula has so many pixels for each one of its size."""
    widest: float = 1_000
    """A formula is made smaller until it is no wider than this."""
    source: Callable[[str], str] = _as_source
    """This turns a picture's address into the attribute that names it."""
    maths: Setter = for_qt

    def rich(self, marked: str) -> str:
        """Set our own text, which is in the marks of `base.marks`."""
        return rich(marked, self.theme, self.maths)

    def coloured(self, html_text: str, role: str) -> str:
        return coloured(html_text, role, self.theme)

    def written(self, text: str, role: str = "ink") -> str:
        """Set an author's text. Outside formulas, only w_t and w_f are set."""
        first, *others = pieces(text)
        html_text = _plain(str(first))
        for formula, following in zip(others[::2], others[1::2], strict=True):
            html_text += self._formula_and_text(formula, str(following), role)
        html_text = _BREAK_AT_A_BLOCK.sub("", html_text)
        return html_text if role == "ink" else self.coloured(html_text, role)

    def can_set(self, formula: Formula) -> bool:
        return self._picture(formula, "ink") is not None

    def _picture(self, formula: Formula, role: str, stop: str = "") -> _Picture | None:
        pixels = self.size * self.theme.scale
        return _picture_of(
            formula, self.theme.text_hex(role), pixels, self.ratio, self.widest, stop
        )

    def _formula_and_text(self, formula: Formula | str, text: str, role: str) -> str:
        """A line may always break after a picture, so Chinese punctuation goes into the picture."""
        if isinstance(formula, str):
            return _plain(formula + text)
        stop = text[:1] if text.startswith(_NEVER_FIRST_IN_A_LINE) else ""
        picture = self._picture(formula, role, stop)
        if not picture:
            return html.escape(formula.as_typed, quote=False) + _plain(text)
        return self._image(picture, formula, stop) + _plain(text.removeprefix(stop))

    def _image(self, picture: _Picture, formula: Formula, stop: str) -> str:
        image = (
            f'<img {self.source(picture.address)} alt="{html.escape(formula.latex + stop)}" '
            f'width="{picture.size.width()}" height="{picture.size.height()}" '
            'style="vertical-align: middle">'
        )
        if formula.stands_apart:
            return f'<div align="center" style="margin-top: 8px; margin-bottom: 14px">{image}</div>'
        return image


def _plain(text: str) -> str:
    text = _INDEXED_W.sub(
        lambda found: f"{for_qt('w')}<sub>{for_qt(found[1])}</sub>", html.escape(text, quote=False)
    )
    return text.replace("\n", "<br>")


@lru_cache(256)
def _picture_of(
    formula: Formula, colour: str, pixels: float, ratio: float, widest: float, stop: str
) -> _Picture | None:
    drawing = authors_formula(formula.latex, colour, is_inline=not formula.stands_apart)
    if not drawing or (box := drawing.viewBoxF()).isEmpty():
        return None
    of_the_stop = round(pixels) * len(stop)  # a full-width mark is square
    zoom = min(_FORMULA_SHARE * pixels / FORMULA_SIZE, max(1, widest - of_the_stop) / box.width())
    if zoom * box.height() > _HIGHEST * pixels:
        return None
    # The picture is padded, so that its baseline is the text's once its middle has been aligned.
    top = zoom * box.top() + _HALF_X_HEIGHT * pixels
    half = math.ceil(max(-top, top + zoom * box.height(), of_the_stop / 2))
    size = QSize(math.ceil(zoom * box.width()) + of_the_stop, 2 * half)
    image = QImage(size * ratio, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.scale(ratio, ratio)
        drawing.render(painter, QRectF(0, half + top, zoom * box.width(), zoom * box.height()))
        painter.setFont(LIGHT.font(pixels))
        painter.setPen(QColor(colour))
        painter.drawText(QPointF(zoom * box.width(), half + _HALF_X_HEIGHT * pixels), stop)
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    content = base64.b64encode(buffer.data().data()).decode()
    return _Picture(f"data:image/png;base64,{content}", size)
