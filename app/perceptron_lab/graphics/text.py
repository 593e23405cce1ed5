"""Conversion of our own markup (see `base.marks`) to HTML, and measurement of text."""

import math
import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QSizeF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFont,
    QFontMetricsF,
    QPainter,
    QPalette,
    QTextDocument,
)

from perceptron_core.base.marks import with_roles

from .maths import FROM_ITALIC, LARGER, Setter, for_qt, with_mathematics
from .theme import Theme

_SUBSCRIPT = re.compile(r"_\{(.*?)\}")
_ANY_DIGITS = "\U0001d7ce"  # a digit that our HTML does not otherwise contain
_DIGITS = re.compile(rf"[0-9{_ANY_DIGITS}]++(?!\|)")  # but not those in a role's name
_SUPERSCRIPT = re.compile(r"\^\{(.*?)\}")


class Backing(Enum):
    """The background of a label."""

    NONE = auto()
    PAPER = auto()
    """A patch of the background, for a label among many points or lines."""


def coloured(html_text: str, role: str, theme: Theme) -> str:
    return f'<span style="color:{theme.text_hex(role)}">{html_text}</span>'


def rich(marked: str, theme: Theme, setter: Setter = for_qt) -> str:
    """Turn our own marks into HTML: w_{t} is a subscript, and «role|text» has the role's colour."""
    # From one frame to the next only the numbers change, so the HTML around them is kept.
    numbers = iter(_DIGITS.findall(marked))
    template = _template(_DIGITS.sub(_ANY_DIGITS, marked), theme, setter)
    return re.sub(_ANY_DIGITS, lambda _found: next(numbers), template)


@lru_cache(512)
def _template(marked: str, theme: Theme, setter: Setter) -> str:
    def in_role(role: str, text: str) -> str:
        if role == "aside":
            text = text.replace(LARGER, "")  # which would override the size
            size = theme.font().pixelSize()
            return f'<span style="font-size:{size}px">{coloured(text, "quiet", theme)}</span>'
        if role == "title":  # the font for mathematics has no bold
            return "<b>{}</b>".format(text.replace(LARGER, f'{LARGER} style="font-weight:400"'))
        return coloured(text, role, theme)

    text = re.sub("[⟦⟧]", "", with_mathematics(marked, setter)).replace("  ", "&nbsp; ")
    text = _SUPERSCRIPT.sub(r"<sup>\1</sup>", text)
    text = _SUBSCRIPT.sub(r"<sub>\1</sub>", text)
    return with_roles(text, in_role).replace("\n", "<br>")


def spoken(html_text: str) -> str:
    """Convert HTML to text for a screen reader. A formula's picture becomes its LaTeX."""
    document = QTextDocument()
    document.setHtml(re.sub(r'<img [^>]*alt="([^"]*)"[^>]*>', r"\1", html_text))
    return document.toPlainText().translate(FROM_ITALIC)


@lru_cache(128)
def _font(size: float, theme: Theme) -> QFont:
    return theme.font(size)


@lru_cache(128)
def metrics(size: float, theme: Theme) -> QFontMetricsF:
    return QFontMetricsF(theme.font(size))


@lru_cache(256)
def text_width(text: str, size: float, theme: Theme) -> float:
    """Return the width of plain text, in pixels."""
    return metrics(size, theme).horizontalAdvance(text)


def size_that_fits(width: float, text: str, sizes: Sequence[int], theme: Theme) -> int:
    """Return the first size at which plain text fits, or else the last."""
    return next((size for size in sizes if text_width(text, size, theme) <= width), sizes[-1])


def shortened_to(width: float, text: str, size: float, theme: Theme) -> str:
    if text_width(text, size, theme) <= width:
        return text
    return metrics(size, theme).elidedText(text, Qt.TextElideMode.ElideRight, width)


@lru_cache(256)
def laid_out(marked: str, size: float, theme: Theme, widest: float) -> QTextDocument:
    """Lay out formatted text, wrapped at `widest` pixels. Callers must not change the result."""
    document = QTextDocument()
    document.setUndoRedoEnabled(False)
    document.setDocumentMargin(0)
    document.setDefaultFont(_font(size, theme))
    document.setHtml(rich(marked, theme))
    if document.idealWidth() > widest:
        document.setTextWidth(widest)
    return document


def label_size(marked: str, size: float, theme: Theme, widest: float = math.inf) -> QSizeF:
    """Return the size that formatted text has when it is wrapped at `widest` pixels."""
    document = laid_out(marked, size, theme, widest)
    return QSizeF(document.idealWidth(), document.size().height())


@cache
def _paint_context(ink: str) -> QAbstractTextDocumentLayout.PaintContext:
    palette = QPalette()
    palette.setColor(QPalette.ColorRole.Text, QColor(ink))
    context = QAbstractTextDocumentLayout.PaintContext()
    context.palette = palette
    return context


def paint_document(
    document: QTextDocument, painter: QPainter, corner: QPointF, theme: Theme
) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.translate(corner)
    document.documentLayout().draw(painter, _paint_context(theme.hex("ink")))
    painter.restore()
