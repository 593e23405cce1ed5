"""One sheet as PNG, PDF or SVG."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRect, QRectF, QSizeF
from PySide6.QtGui import QImage, QImageWriter, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from perceptron_core.base.disk import whole_file
from perceptron_core.base.errors import InputError
from perceptron_core.base.job import Job

from ..graphics.sketch import Sketch, blank_image
from .figure import Sheet
from .outlines import with_outlines

_DPI = 96
OnWindowThread = Callable[[Callable[[], QImage], Job], QImage]
"""How a worker has a picture drawn."""


def draw_here(draw: Callable[[], QImage], job: Job) -> QImage:
    return draw()


def _paint(sheet: Sheet, device: QPaintDevice) -> None:
    rect = QRectF(QPointF(), QSizeF(sheet.size))
    with QPainter(device) as painter:
        sketch = Sketch(painter, sheet.theme)
        sketch.background(rect)
        sheet.draw(sketch, rect)


def image(sheet: Sheet, ratio: float = 2.0) -> QImage:
    picture = blank_image(QSizeF(sheet.size), ratio)
    _paint(sheet, picture)
    return picture.convertToFormat(QImage.Format.Format_RGB32)


def _png(sheet: Sheet, buffer: QBuffer) -> None:
    QImageWriter(buffer, b"png").write(image(sheet))


def _pdf(sheet: Sheet, buffer: QBuffer) -> None:
    writer = QPdfWriter(buffer)
    writer.setCreator("Perceptron Lab")
    writer.setResolution(_DPI)
    exact = QPageSize.SizeMatchPolicy.ExactMatch
    writer.setPageSize(QPageSize(QSizeF(sheet.size) / _DPI, QPageSize.Unit.Inch, "", exact))
    writer.setPageMargins(QMarginsF())
    _paint(sheet, writer)


def _svg(sheet: Sheet, buffer: QBuffer) -> None:
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # SVG Tiny cannot clip
    generator.setOutputDevice(buffer)
    generator.setTitle("Perceptron Lab")
    generator.setDescription("")
    generator.setResolution(_DPI)
    generator.setSize(sheet.size)
    generator.setViewBox(QRect(0, 0, sheet.size.width(), sheet.size.height()))
    _paint(sheet, generator)
    drawing = bytes(buffer.data().data()).decode()
    buffer.close()
    buffer.setData(with_outlines(drawing).encode())


WRITERS: dict[str, Callable[[Sheet, QBuffer], None]] = {".png": _png, ".pdf": _pdf, ".svg": _svg}


def write_still(sheet: Sheet, path: Path) -> None:
    writer = WRITERS.get(path.suffix.lower())
    if not writer:
        raise InputError(f"Cannot write {path.name}: a figure ends in {', '.join(WRITERS)}.")
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer(sheet, buffer)
    with whole_file(path) as file:
        file.write(buffer.data().data())
