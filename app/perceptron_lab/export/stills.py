"""One page as PNG, PDF or SVG."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRect, QRectF, QSizeF
from PySide6.QtGui import QImage, QImageWriter, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from perceptron_core.base.errors import InputError
from perceptron_core.storage.disk import whole_file

from ..graphics.sketch import Sketch, blank_image
from .figure import Page

_DPI = 96


def _paint(page: Page, device: QPaintDevice) -> None:
    rect = QRectF(QPointF(), QSizeF(page.size))
    with QPainter(device) as painter:
        sketch = Sketch(painter, page.theme)
        sketch.background(rect)
        page.draw(sketch, rect)


def image(page: Page, ratio: float = 2.0) -> QImage:
    picture = blank_image(QSizeF(page.size), ratio)
    _paint(page, picture)
    return picture.convertToFormat(QImage.Format.Format_RGB32)


def _png(page: Page, buffer: QBuffer) -> None:
    QImageWriter(buffer, b"png").write(image(page))


def _pdf(page: Page, buffer: QBuffer) -> None:
    writer = QPdfWriter(buffer)
    writer.setCreator("Perceptron Lab")
    writer.setResolution(_DPI)
    exact = QPageSize.SizeMatchPolicy.ExactMatch
    writer.setPageSize(QPageSize(QSizeF(page.size) / _DPI, QPageSize.Unit.Inch, "", exact))
    writer.setPageMargins(QMarginsF())
    _paint(page, writer)


def _svg(page: Page, buffer: QBuffer) -> None:
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # SVG Tiny cannot clip
    generator.setOutputDevice(buffer)
    generator.setTitle("Perceptron Lab")
    generator.setDescription("")
    generator.setResolution(_DPI)
    generator.setSize(page.size)
    generator.setViewBox(QRect(0, 0, page.size.width(), page.size.height()))
    _paint(page, generator)


WRITERS: dict[str, Callable[[Page, QBuffer], None]] = {".png": _png, ".pdf": _pdf, ".svg": _svg}


def write_still(page: Page, path: Path) -> None:
    writer = WRITERS.get(path.suffix.lower())
    if not writer:
        raise InputError(f"Cannot write {path.name}: a figure ends in {', '.join(WRITERS)}.")
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer(page, buffer)
    with whole_file(path) as file:
        file.write(buffer.data().data())
