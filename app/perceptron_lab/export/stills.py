"""One sheet as PNG, PDF or SVG."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Protocol, TypeVar

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRect, QRectF, QSize, QSizeF
from PySide6.QtGui import QImage, QImageWriter, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from perceptron_core.base.disk import whole_file
from perceptron_core.base.job import UNWATCHED, Job

from .figure import Sheet
from .outlines import with_outlines
from .searchable import searchable

DOTS_PER_INCH = 96
PNG_RATIO = 2
"""The number of PNG pixels per logical pixel of the figure, in each direction."""

_CREATOR = "Perceptron Lab"
PDF_SIGN = _CREATOR.encode("utf-16-be")
"""The bytes that appear near the start of every PDF that the app writes."""

Drawn = TypeVar("Drawn")


class OnWindowThread(Protocol):
    """A callable with which a worker runs a drawing function on the GUI thread."""

    def __call__(self, function: Callable[[], Drawn], job: Job) -> Drawn: ...


def draw_here(function: Callable[[], Drawn], job: Job) -> Drawn:
    return function()


def _paint(sheet: Sheet, device: QPaintDevice) -> None:
    with QPainter(device) as painter:
        _paint_with(painter, sheet)


def _paint_with(painter: QPainter, sheet: Sheet) -> None:
    painter.fillRect(QRectF(QPointF(), QSizeF(sheet.size)), sheet.theme.colour("paper"))
    sheet.draw(painter)


def image(sheet: Sheet, ratio: float = PNG_RATIO) -> QImage:
    picture = QImage(sheet.size * ratio, QImage.Format.Format_ARGB32_Premultiplied)
    picture.setDevicePixelRatio(ratio)
    picture.fill(sheet.theme.colour("paper"))
    _paint(sheet, picture)
    return picture.convertToFormat(QImage.Format.Format_RGB32)


def _png(sheet: Sheet, buffer: QBuffer) -> None:
    QImageWriter(buffer, b"png").write(image(sheet))


def _pdf_writer(buffer: QBuffer, size: QSize) -> QPdfWriter:
    writer = QPdfWriter(buffer)
    writer.setCreator(_CREATOR)
    writer.setResolution(DOTS_PER_INCH)
    exact = QPageSize.SizeMatchPolicy.ExactMatch
    writer.setPageSize(QPageSize(QSizeF(size) / DOTS_PER_INCH, QPageSize.Unit.Inch, "", exact))
    writer.setPageMargins(QMarginsF())
    return writer


def _pdf(sheet: Sheet, buffer: QBuffer) -> None:
    _paint(sheet, _pdf_writer(buffer, sheet.size))
    buffer.close()
    buffer.setData(searchable(bytes(buffer.data().data())))


class _Booklet:
    """A PDF of several sheets of one size. It must be used on the GUI thread."""

    def __init__(self, size: QSize, title: str) -> None:
        self._buffer = QBuffer()
        self._buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        self._writer = _pdf_writer(self._buffer, size)
        self._writer.setTitle(title)
        self._painter = QPainter(self._writer)
        self._is_empty = True

    def add(self, sheets: Iterable[Sheet]) -> None:
        for sheet in sheets:
            if not self._is_empty:
                self._writer.newPage()
            self._is_empty = False
            _paint_with(self._painter, sheet)

    def finish(self) -> bytes:
        self._painter.end()
        content = bytes(self._buffer.data().data())
        del self._painter, self._writer, self._buffer  # destroy them here, not on the worker thread
        return searchable(content)


def booklet_of(
    parts: Iterable[Iterable[Sheet]], size: QSize, title: str, job: Job, call: OnWindowThread
) -> bytes:
    """Return a PDF of all the sheets in `parts`.

    The worker iterates over `parts`, and the GUI thread iterates over the sheets of each part.
    """
    booklet = call(partial(_Booklet, size, title), job)
    try:
        for sheets in parts:
            call(partial(booklet.add, sheets), job)
    finally:
        content = call(booklet.finish, UNWATCHED)  # even after a cancel, its painter must be ended
    return content


def _svg(sheet: Sheet, buffer: QBuffer) -> None:
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # SVG Tiny cannot clip
    generator.setOutputDevice(buffer)
    generator.setTitle("Perceptron Lab")
    generator.setDescription("")
    generator.setResolution(DOTS_PER_INCH)
    generator.setSize(sheet.size)
    generator.setViewBox(QRect(0, 0, sheet.size.width(), sheet.size.height()))
    _paint(sheet, generator)
    drawing = bytes(buffer.data().data()).decode()
    buffer.close()
    buffer.setData(with_outlines(drawing).encode())


WRITERS: dict[str, Callable[[Sheet, QBuffer], None]] = {".png": _png, ".pdf": _pdf, ".svg": _svg}


def content_of(sheet: Sheet, suffix: str) -> bytes:
    """Return a drawing as the bytes of a file. `suffix` must be a key of `WRITERS`."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    WRITERS[suffix](sheet, buffer)
    return bytes(buffer.data().data())


def write_still(sheet: Sheet, path: Path, job: Job, call: OnWindowThread = draw_here) -> None:
    content = call(lambda: content_of(sheet, path.suffix.lower()), job)
    with whole_file(path) as file:
        file.write(content)
