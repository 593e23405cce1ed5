"""Conversion of an author's text and formulas to HTML. Any HTML in the input is escaped."""

import base64
import html
import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import lru_cache

from PySide6.QtCore import QBuffer, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QImageWriter, QPainter, QTextLayout

from perceptron_core.base.language import _
from perceptron_core.base.phrases import CLOSING_MARKS
from perceptron_core.course.dollars import Formula, pieces

from ..graphics.formulas import FORMULA_SIZE, authors_formula
from ..graphics.maths import Setter, for_qt
from ..graphics.text import coloured, rich
from ..graphics.theme import LIGHT, Theme

_FORMULA_SHARE = 1.18  # times the text's size, because the formula font looks smaller
# The height of an image's middle above the baseline, as a fraction of the font size. A browser uses
# half the x-height. Qt uses the middle of the line, between ascent and descent.
BROWSERS_MIDDLE = 0.27
_LINE_HEIGHT = 1.42  # a minimum, so that lines with and without formulas are evenly spaced
_HIGHEST = 12  # times the text's size
_NEVER_FIRST_IN_A_LINE = tuple(CLOSING_MARKS + ".,;:?!)")
_INDEXED_W = re.compile(r"\bw_([ft])\b")
_BOLD = re.compile(r"(?<![\w*])\*\*(?=[^\s*])([^*\n]+)(?<=\S)\*\*(?![\w*])", re.ASCII)
_BREAK_AT_A_BLOCK = re.compile(r"<br>(?=<div)|(?<=</div>)<br>")
_TEXT_AFTER_A_BLOCK = re.compile(r"(?<=</div>)(?:<br>)?+(?!<div)(.+?)(?=(?:<br>)?<div|$)")


@dataclass(frozen=True)
class _Picture:
    address: str
    size: QSize


def _as_source(address: str) -> str:
    return f'src="{address}"'


@lru_cache
def _quarter_of_an_x() -> float:
    """Return a quarter of the height of the letter x, as a fraction of the font size.

    Qt reserves room for an image around this height, in the image's own font. We size that font so
    that this is also the middle of the line. A tall image then does not shift the line.
    """
    size = 100
    return QFontMetricsF(LIGHT.font(size)).xHeight() / 4 / size


@lru_cache
def _middle_of_a_line(sample: str) -> float:
    """Return the height of a line's middle above the baseline, relative to the font size.

    `sample` is a word in the current language, because the Chinese font has different metrics.
    """
    size = 100
    layout = QTextLayout(f"x{sample}", LIGHT.font(size))
    layout.beginLayout()
    line = layout.createLine()
    layout.endLayout()
    return (line.ascent() - line.descent()) / 2 / size


@dataclass(frozen=True)
class Typesetter:
    """A converter from text to HTML, for one font size and one theme."""

    theme: Theme
    size: float = 14
    """The font size, before the theme's scale is applied."""
    ratio: float = 1.0
    """The pixel ratio of formula images: device pixels per logical pixel."""
    widest: float = 1_000
    """The maximum width of a formula. A wider formula is scaled down."""
    source: Callable[[str], str] = _as_source
    """A function that returns the HTML attribute for a picture's URL."""
    maths: Setter = for_qt
    middle: float = field(default_factory=lambda: _middle_of_a_line(_("Lesson")))

    def with_size(self, size: float) -> "Typesetter":
        return replace(self, size=size)

    @property
    def _pixels(self) -> float:
        return self.size * self.theme.scale

    @property
    def line_height(self) -> str:
        """The style of a paragraph. In Qt, a nested block does not inherit it."""
        return f"line-height: {round(_LINE_HEIGHT * self._pixels)}px"

    def paragraphs(self, *texts: str) -> str:
        """Join pieces of HTML, with half a line between them."""
        first, *others = [text for text in texts if text] or [""]
        block = (
            f'<div style="margin-top: {round(self._pixels / 2)}px; {self.line_height}">{{}}</div>'
        )
        return _BREAK_AT_A_BLOCK.sub("", first + "".join(map(block.format, others)))

    def rich(self, marked: str) -> str:
        """Return HTML for the app's own text, which uses the markup of `base.marks`."""
        return rich(marked, self.theme, self.maths)

    def coloured(self, html_text: str, role: str) -> str:
        return coloured(html_text, role, self.theme)

    def written(self, text: str, role: str = "ink") -> str:
        """Return HTML for an author's text.

        Outside formulas, only **bold**, w_t and w_f are formatted.
        """
        first, *others = pieces(text)
        html_text = _plain(str(first))
        for formula, following in zip(others[::2], others[1::2], strict=True):
            html_text += self._formula_and_text(formula, str(following), role)
        # The text after a displayed formula is a new block, which needs its own line height.
        own_block = f'<div style="{self.line_height}">\\1</div>'
        html_text = self.paragraphs(
            *(_TEXT_AFTER_A_BLOCK.sub(own_block, each) for each in html_text.split("<br><br>"))
        )
        return html_text if role == "ink" else self.coloured(html_text, role)

    def can_set(self, formula: Formula) -> bool:
        return self._picture(formula, "ink") is not None

    def _picture(self, formula: Formula, role: str, stop: str = "") -> _Picture | None:
        colour = self.theme.text_hex(role)
        return _picture_of(
            formula, colour, self._pixels, self.ratio, self.widest, self.middle, stop
        )

    def _formula_and_text(self, formula: Formula | str, text: str, role: str) -> str:
        """Return HTML for a formula and the text after it.

        A line can always break after an image, so punctuation that follows the formula is drawn
        inside the image.
        """
        if isinstance(formula, str):
            return _plain(formula + text)
        stop = text[:1] if text.startswith(_NEVER_FIRST_IN_A_LINE) else ""
        picture = self._picture(formula, role, stop)
        if not picture:
            return html.escape(formula.as_typed, quote=False) + _plain(text)
        return self._image(picture, formula, stop) + _plain(text.removeprefix(stop))

    def _image(self, picture: _Picture, formula: Formula, stop: str) -> str:
        font_size = round(self._pixels * self.middle / _quarter_of_an_x())
        image = (
            f'<img {self.source(picture.address)} alt="{html.escape(formula.latex + stop)}" '
            f'width="{picture.size.width()}" height="{picture.size.height()}" '
            f'style="vertical-align: middle; font-size: {font_size}px">'
        )
        if formula.stands_apart:
            return f'<div align="center" style="margin-top: 8px; margin-bottom: 6px">{image}</div>'
        return image


def _plain(text: str) -> str:
    text = _INDEXED_W.sub(
        lambda found: f"{for_qt('w')}<sub>{for_qt(found[1])}</sub>", html.escape(text, quote=False)
    )
    return _BOLD.sub(r"<b>\1</b>", text).replace("\n", "<br>")


@lru_cache(256)
def _picture_of(
    formula: Formula,
    colour: str,
    pixels: float,
    ratio: float,
    widest: float,
    middle: float,
    stop: str,
) -> _Picture | None:
    drawing = authors_formula(formula.latex, colour, is_inline=not formula.stands_apart)
    if not drawing or (box := drawing.viewBoxF()).isEmpty():
        return None
    font = LIGHT.font(pixels)
    of_the_stop = math.ceil(QFontMetricsF(font).horizontalAdvance(stop))
    zoom = min(_FORMULA_SHARE * pixels / FORMULA_SIZE, max(1, widest - of_the_stop) / box.width())
    if zoom * box.height() > _HIGHEST * pixels:
        return None
    # The picture is padded, so that its baseline is the text's once its middle has been aligned.
    top = zoom * box.top() + middle * pixels
    half = math.ceil(max(-top, top + zoom * box.height(), pixels / 2))
    size = QSize(math.ceil(zoom * box.width()) + of_the_stop, 2 * half)
    image = QImage(size * ratio, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.scale(ratio, ratio)
        drawing.render(painter, QRectF(0, half + top, zoom * box.width(), zoom * box.height()))
        painter.setFont(font)
        painter.setPen(QColor(colour))
        painter.drawText(QPointF(zoom * box.width(), half + middle * pixels), stop)
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    content = base64.b64encode(buffer.data().data()).decode()
    return _Picture(f"data:image/png;base64,{content}", size)
