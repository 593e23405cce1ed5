"""A pen that knows the theme, for text, legends and the panels that are no plots. In pixels."""

import html
import math
import re
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QImage,
    QPaintEngine,
    QPainter,
    QPainterPath,
    QPen,
    QPolygonF,
    QTextDocument,
)

from perceptron_core.base.marks import ROLE
from perceptron_core.exact.arrays import Bools, Floats, Ints

from .room import Room, Spot
from .theme import Theme, class_corners, class_role

_FAR = 20_000
_SUBSCRIPT = re.compile(r"_\{(.*?)\}|(?<=\bw)_([ft])\b")
_SPRITES_FROM = 30
CENTRE, LEFT, RIGHT = (0.5, 0.5), (0.0, 0.5), (1.0, 0.5)


def rich(marked: str, theme: Theme) -> str:
    """Our own marks, as HTML: w_{t} is a subscript, and «role|text» takes the role's colour."""

    def coloured(match: re.Match[str]) -> str:
        role, text = match.groups()
        if role == "title":
            return f"<b>{text}</b>"
        return f'<span style="color:{theme.hex(role)}">{text}</span>'

    text = re.sub("[⟦⟧]", "", html.escape(marked, quote=False)).replace("  ", "&nbsp; ")
    text = re.sub(r"\^\{(.*?)\}", r"<sup>\1</sup>", text)
    return ROLE.sub(coloured, _SUBSCRIPT.sub(lambda m: f"<sub>{m[1] or m[2]}</sub>", text))


def written(text: str, theme: Theme) -> str:
    """An author's own words, as HTML. Only w_t and w_f are set, and “Try:” takes a colour."""
    text = re.sub(r"(?<=\bw)_([ft])\b", r"<sub>\1</sub>", html.escape(text, quote=False))
    text = re.sub(r"\bTry: .*", f'<span style="color:{theme.hex("positive")}">\\g<0></span>', text)
    return text.replace("\n", "<br>")


def polygon(points: Floats) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in points.clip(-_FAR, _FAR).tolist()])


def within(rect: QRectF, points: Floats, room: float = 20) -> Bools:
    x, y = points.T
    across = (x > rect.left() - room) & (x < rect.right() + room)
    inside: Bools = across & (y > rect.top() - room) & (y < rect.bottom() + room)
    return inside


def placed(
    at: Floats | tuple[float, float],
    size: QSizeF,
    anchor: tuple[float, float],
    inside: QRectF | None,
    pad: float,
) -> QPointF:
    """The top left corner of a box, moved as needed to stay `inside`."""
    x, y = at[0] - anchor[0] * size.width(), at[1] - anchor[1] * size.height()
    if inside:
        x = max(inside.left() + 2 * pad, min(x, inside.right() - size.width() - 2 * pad))
        y = max(inside.top() + pad, min(y, inside.bottom() - size.height() - pad))
    return QPointF(x, y)


def marker_path(radius: float, corners: int) -> QPainterPath:
    """A circle or a regular polygon of about the same area, around the origin."""
    path = QPainterPath()
    if corners:
        angles = (np.arange(corners + 1) + 0.5) * 2 * np.pi / corners
        reach = radius * {3: 1.3, 4: 1.27}.get(corners, 1.12)
        path.addPolygon(polygon(reach * np.column_stack([np.sin(angles), np.cos(angles)])))
    else:
        path.addEllipse(QPointF(), radius, radius)
    return path


def blank_image(size: QSizeF, ratio: float) -> QImage:
    width, height = (
        max(1, math.ceil(side * ratio - 1e-6)) for side in (size.width(), size.height())
    )
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(Qt.GlobalColor.transparent)
    return image


def image_of(pixels: Ints) -> QImage:
    """From premultiplied 0xAARRGGBB values."""
    height, width = pixels.shape
    data = np.ascontiguousarray(pixels).data
    return QImage(data, width, height, QImage.Format.Format_ARGB32_Premultiplied).copy()


@lru_cache(128)
def _type(theme: Theme, size: float, role: str) -> tuple[QFont, QFontMetricsF, QColor]:
    return (font := theme.font(size)), QFontMetricsF(font), theme.colour(role)


class Sketch:
    def __init__(self, painter: QPainter, theme: Theme) -> None:
        self.painter, self.theme, self.scale = painter, theme, theme.scale
        self.is_raster = painter.paintEngine().type() == QPaintEngine.Type.Raster
        self.ratio = painter.device().devicePixelRatioF()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    @contextmanager
    def clipped(self, rect: QRectF) -> Iterator[None]:
        self.painter.save()
        self.painter.setClipRect(rect, Qt.ClipOperation.IntersectClip)
        try:
            yield
        finally:
            self.painter.restore()

    def premultiplied(self, role: str, opacity: float) -> int:
        colour = self.theme.colour(role)
        channels = (255, colour.red(), colour.green(), colour.blue())
        return int.from_bytes(bytes(round(channel * opacity) for channel in channels))

    def background(self, rect: QRectF, role: str = "paper", opacity: float = 1.0) -> None:
        self.painter.fillRect(rect, self.theme.colour(role, opacity))

    def line(self, points: Floats, pen: QPen) -> None:
        if len(points) > 1:
            self.painter.setPen(pen)
            self.painter.drawPolyline(polygon(points))

    def area(self, corners: Floats, role: str, opacity: float, edge: QPen | None = None) -> None:
        self.painter.setPen(edge or Qt.PenStyle.NoPen)
        self.painter.setBrush(self.theme.colour(role, opacity))
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, edge is not None)
        self.painter.drawPolygon(polygon(corners))
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def circle(
        self, centre: Floats, radius: float, edge: QPen | None, fill: str = "", opacity: float = 1.0
    ) -> None:
        if max(radius, *abs(centre)) < _FAR:
            self.painter.setPen(edge or Qt.PenStyle.NoPen)
            self.painter.setBrush(
                self.theme.colour(fill, opacity) if fill else Qt.BrushStyle.NoBrush
            )
            self.painter.drawEllipse(QPointF(*centre), radius, radius)

    def marker(self, centre: Floats, label: int, size: float = 6, hollow: bool = False) -> None:
        """A circle for +1 and a square for −1. A test point without a label is a grey circle."""
        role, radius = class_role(label) if label else "quiet", size * self.scale
        edge = self.theme.pen(role, 1.4) if hollow else self.theme.pen("paper", 1.0)
        self.painter.setPen(edge)
        self.painter.setBrush(Qt.BrushStyle.NoBrush if hollow else self.theme.colour(role))
        self.painter.drawPath(marker_path(radius, class_corners(label)).translated(*centre))

    def stamps(
        self, centres: Floats, size: float, draw: Callable[["Sketch", Floats], None]
    ) -> None:
        """The same small drawing at many places. On screen it is drawn once, and copied."""
        if not self.is_raster or len(centres) < _SPRITES_FROM:
            for centre in centres:
                draw(self, centre)
            return
        half = math.ceil(size * self.scale + 3)
        sprite = blank_image(QSizeF(2 * half, 2 * half), self.ratio)
        with QPainter(sprite) as painter:
            draw(Sketch(painter, self.theme), np.array([half, half], float))
        copy = self.painter.drawImage
        for x, y in (centres - half).tolist():
            copy(QPointF(x, y), sprite)

    def markers(self, centres: Floats, labels: Ints, size: float, hollow: bool = False) -> None:
        for label in np.unique(labels).tolist():
            draw = partial(Sketch.marker, label=label, size=size, hollow=hollow)
            self.stamps(centres[labels == label], size, draw)

    def arrow(self, tail: Floats, tip: Floats, role: str, width: float = 2.5) -> None:
        length = math.hypot(*(tip - tail))
        if not 2 < length < math.inf or max(abs(tail)) > _FAR:
            return
        along = (tip - tail) / length
        tip = tail + along * min(length, _FAR / 2)
        head = min((7 + 2.2 * width) * self.scale, 0.7 * length)
        base, side = tip - along * head, along[::-1] * [0.42 * head, -0.42 * head]
        self.line(np.array([tail, base + along]), self.theme.pen(role, width))
        self.area(np.array([tip, base + side, base - side]), role, 1.0, self.theme.pen(role, 0.5))

    def text(
        self,
        x: float,
        y: float,
        text: str,
        role: str = "quiet",
        size: float = 11,
        anchor: tuple[float, float] = LEFT,
        most: float = 600,
    ) -> float:
        """Plain text, which is safe for the user's own. Returns its width."""
        font, metrics, colour = _type(self.theme, size, role)
        if (width := metrics.horizontalAdvance(text)) > most:
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, most)
            width = metrics.horizontalAdvance(text)
        self.painter.setFont(font)
        self.painter.setPen(colour)
        baseline = y + metrics.ascent() - anchor[1] * metrics.height()
        self.painter.drawText(QPointF(x - anchor[0] * width, baseline), text)
        return width

    def typeset(self, html_text: str, size: float = 13, width: float = -1) -> QTextDocument:
        document = QTextDocument()
        document.setDocumentMargin(0)
        document.setDefaultFont(self.theme.font(size))
        document.setHtml(f'<div style="color:{self.theme.hex("ink")}">{html_text}</div>')
        document.setTextWidth(width)
        return document

    def place(self, document: QTextDocument, x: float, y: float) -> None:
        self.painter.translate(x, y)
        document.drawContents(self.painter)
        self.painter.translate(-x, -y)

    def label(
        self,
        at: Floats | tuple[float, float],
        marked: str,
        size: float = 13,
        anchor: tuple[float, float] = CENTRE,
        inside: QRectF | None = None,
    ) -> QRectF:
        """Marked text. It is wrapped and moved as needed to stay `inside`."""
        document = self.typeset(rich(marked, self.theme).replace("\n", "<br>"), size)
        if inside and document.idealWidth() > inside.width() - 4:
            document.setTextWidth(inside.width() - 4)
        width, height = document.idealWidth(), document.size().height()
        corner = placed(at, QSizeF(width, height), anchor, inside, 1)
        x, y = corner.x(), corner.y()
        self.place(document, x, y)
        return QRectF(x, y, width, height)

    def floating(
        self,
        room: Room,
        marked: str,
        spots: Iterable[Spot],
        size: float = 13,
    ) -> None:
        """Marked text at the first of these spots that is free, or nowhere."""
        document = self.typeset(rich(marked, self.theme), size)
        wanted = QSizeF(document.idealWidth() + 4, document.size().height())
        if rect := room.find(wanted, spots):
            self.card(rect, 0.65, Qt.PenStyle.NoPen)
            self.place(document, rect.left() + 2, rect.top())

    def footnote(self, rect: QRectF, marked: str, lines: int = 0) -> QRectF:
        """Returns the room above it. Keeping some `lines` for it holds the picture still."""
        inside = rect.adjusted(8, 0, -8, -4)
        top = self.label((rect.left(), rect.bottom()), marked, 12, (0, 1), inside).top()
        kept = lines * QFontMetricsF(self.theme.font(12)).height() + 8
        return QRectF(rect.topLeft(), QPointF(rect.right(), min(top - 3, rect.bottom() - kept)))

    def card(
        self, rect: QRectF, opacity: float = 0.9, edge: Qt.PenStyle = Qt.PenStyle.SolidLine
    ) -> None:
        self.painter.setPen(QPen(self.theme.colour("border"), 1, edge))
        self.painter.setBrush(self.theme.colour("paper", opacity))
        self.painter.drawRoundedRect(rect, 5, 5)

    def message(self, rect: QRectF, marked: str) -> None:
        """In the middle of a view that has nothing else to show."""
        centre = (rect.center().x(), rect.center().y())
        self.label(centre, f"«quiet|{marked}»", inside=rect.adjusted(16, 0, -16, 0))


class Layer:
    """A part of a picture that seldom changes. On screen it is kept as an image."""

    def __init__(self) -> None:
        self._key: Hashable = None
        self._image = QImage()

    def paint(
        self, sketch: Sketch, rect: QRectF, key: Hashable, draw: Callable[[Sketch], None]
    ) -> None:
        if not sketch.is_raster:
            draw(sketch)
            return
        key = (key, rect.getRect(), sketch.theme, sketch.ratio)
        if key != self._key:
            image = blank_image(rect.size(), sketch.ratio)
            with QPainter(image) as painter:
                painter.translate(-rect.topLeft())
                draw(Sketch(painter, sketch.theme))
            self._key, self._image = key, image
        sketch.painter.drawImage(rect.topLeft(), self._image)
