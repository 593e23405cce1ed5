"""Finds every piece of text that the window paints, and what is wrong with its place or size."""

import itertools
from contextlib import contextmanager
from dataclasses import dataclass
from types import SimpleNamespace

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QFontInfo, QFontMetricsF, QImage, QPaintDevice, QPaintEngine, QPainter
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QLineEdit, QWidget

from perceptron_lab.graphics.formulas import FORMULA_SIZE, formula
from perceptron_lab.graphics.items import Axis, FormulaItem
from perceptron_lab.graphics.maths import FROM_ITALIC
from perceptron_lab.graphics.scene_items import SceneItems
from perceptron_lab.graphics.scene_view import SceneView
from perceptron_lab.views.canvas.view import Canvas

_SHORTEST_AXIS = 60  # pixels; a shorter one may have no room for a number
_POINTS = ("points", "chosen", "above", "below")
IN_THE_WINDOW = 11  # pixels
FOR_THE_BACK_ROW = 0.02  # of the screen's height, or of 10/16 of its width


@dataclass
class Ink:
    text: str
    rect: QRectF
    size: float
    is_index: bool = False


class _Engine(QPaintEngine):
    def __init__(self):
        super().__init__(QPaintEngine.PaintEngineFeature.AllFeatures)
        self.inks, self._last = [], None

    def drawTextItem(self, at, item):
        font, text, transform = item.font(), item.text(), self.painter().transform()
        size = QFontInfo(font).pixelSize()
        # An index follows its letter without a gap, in smaller type.
        follows = (
            self._last
            and abs(self._last[0] - at.x()) < 2
            and abs(self._last[1] - at.y()) < 2 * size
        )
        base = self._last[2] if follows and size < self._last[2] else size
        self._last = at.x() + item.width(), at.y(), base
        if text.strip():
            ink = QFontMetricsF(font).tightBoundingRect(text.strip())
            lead = QFontMetricsF(font).horizontalAdvance(text[: len(text) - len(text.lstrip())])
            rect = QRectF(
                at.x() + lead,
                at.y() + ink.top(),
                min(item.width() - lead, ink.right()),
                ink.height(),
            )
            self.inks.append(
                Ink(text.translate(FROM_ITALIC), transform.mapRect(rect), size, size < base)
            )

    def type(self):
        return QPaintEngine.Type.User

    def _ignore(self, *_):
        return True

    begin = end = _ignore

    def _draw_nothing(self, *_):
        pass

    updateState = drawPath = drawPolygon = drawPixmap = drawImage = _draw_nothing
    drawEllipse = drawRects = drawLines = drawPoints = _draw_nothing


class _Recorder(QPaintDevice):
    def __init__(self, size):
        super().__init__()
        self.engine, self._like = _Engine(), QImage(size, QImage.Format.Format_RGB32)

    def paintEngine(self):
        return self.engine

    def metric(self, metric):
        return self._like.metric(metric)


class _PainterOfNoLines(QPainter):
    """PySide never frees a line that it has handed to an engine written in Python."""

    def drawLine(self, *_):
        pass


def inks_of(widget, monkeypatch):
    recorder = _Recorder(widget.size())
    inks = recorder.engine.inks

    def note_formula(item, painter, *_):
        target = painter.transform().mapRect(item.boundingRect())
        natural = formula(item.text, "#000").defaultSize()
        inks.append(Ink("a formula", target, FORMULA_SIZE * target.height() / natural.height()))

    with monkeypatch.context() as patch, QPainter(recorder) as painter:
        patch.setattr(FormulaItem, "paint", note_formula)
        widget.draw_onto(painter, QRectF(widget.rect()))
    return inks


def _painted_faults(widget, inks, least):
    bounds = QRectF(widget.rect()).adjusted(-1, -1, 1, 1)
    for ink in inks:
        if not bounds.contains(ink.rect):
            yield f"clipped: {ink.text!r}"
        if ink.text.endswith("…") and not ink.text.endswith((" …", "\xa0…")) and ink.text != "…":
            yield f"cut short: {ink.text!r}"
        if ink.size < least and not ink.is_index:
            yield f"too small: {ink.text!r} at {ink.size:.0f} px"
    for first, second in itertools.combinations(inks, 2):
        shared = first.rect.intersected(second.rect)
        if min(shared.width(), shared.height()) > 2:
            yield f"overlap: {first.text!r} and {second.text!r}"


@contextmanager
def noting_what_is_cropped(monkeypatch):
    """Gives a list, of the points and arrowheads that are then drawn outside their view's room."""
    found = []
    draw_marks, draw_arrow, begin = SceneItems.marks, SceneItems.arrow, SceneItems.begin

    def check(parts, name, places, radius):
        room = parts.rect.adjusted(radius, radius, -radius, -radius)
        if "caption's paper" in parts._wanted:
            room.setBottom(parts.named["caption's paper"].rect().top() - radius)
        if not all(room.contains(x, y) for x, y in parts.to_screen(places).tolist()):
            found.append(f"cropped: {name}")

    def marks(parts, name, points, symbol, *more):
        if name.startswith(_POINTS):
            check(parts, name, points, symbol.radius * parts.theme.scale)
        draw_marks(parts, name, points, symbol, *more)

    def arrow(parts, name, tail, tip, *more, **keywords):
        check(parts, name, tip[None], 0)
        draw_arrow(parts, name, tail, tip, *more, **keywords)

    def afresh(parts, theme):
        parts._keys = {}  # so that what stands still is drawn again
        begin(parts, theme)

    with monkeypatch.context() as patch:
        patch.setattr(SceneItems, "marks", marks)
        patch.setattr(SceneItems, "arrow", arrow)
        patch.setattr(SceneItems, "begin", afresh)
        yield found


def faults_on_sheet(sheet, monkeypatch):
    """Of a figure or a slide."""
    page = SimpleNamespace(
        size=lambda: sheet.size,
        rect=lambda: QRect(QPoint(), sheet.size),
        draw_onto=lambda painter, rect: sheet.draw(painter),
    )
    with noting_what_is_cropped(monkeypatch) as cropped:
        inks = inks_of(page, monkeypatch)
    assert inks, "no text was recorded"
    return inks, [*cropped, *_painted_faults(page, inks, 12)]


def _covered_points(canvas, inks):
    frame = canvas.session.frame
    if frame.is_projected:
        return
    radius = 4 * frame.theme.scale
    for row, (x, y) in enumerate(canvas.parts.to_screen(frame.flat_points), 1):
        disc = QRectF(x - radius, y - radius, 2 * radius, 2 * radius)
        yield from (f"{ink.text!r} covers point {row}" for ink in inks if ink.rect.intersects(disc))


def _control_faults(control, least):
    text = control.currentText() if isinstance(control, QComboBox) else control.text()
    if (
        not text
        or getattr(control, "toolButtonStyle", lambda: None)()
        == Qt.ToolButtonStyle.ToolButtonIconOnly
    ):
        return
    if (size := QFontInfo(control.font()).pixelSize()) < least:
        yield f"too small: {text!r} at {size} px"
    if isinstance(control, QLabel) and control.wordWrap():
        is_clipped = control.heightForWidth(control.width()) > control.height()
    elif isinstance(control, QLabel):
        is_clipped = control.sizeHint().width() > control.width()
    else:
        is_clipped = control.fontMetrics().horizontalAdvance(text) > control.width() - 4
    if is_clipped:
        yield f"clipped: {text!r}"


def bare_axes(window):
    """The axes on show that have lost their numbers, or whose numbers reach out of their view."""
    for view in window.findChildren(SceneView):
        items = view.scene().items() if view.isVisible() else []
        for axis in (item for item in items if isinstance(item, Axis) and item.isVisible()):
            recorder = _Recorder(view.size())
            with _PainterOfNoLines(recorder) as painter:
                painter.setTransform(axis.sceneTransform())
                axis.paint(painter)
            bounds = QRectF(view.rect()).adjusted(-1, -1, 1, 1)
            name = f"{view.accessibleName()}, {axis.orientation} axis"
            inks, box = recorder.engine.inks, axis.linkedView()
            length = box.height() if axis.orientation == "left" else box.width()
            if not inks and length > _SHORTEST_AXIS * window.session.theme.scale:
                yield f"{name}: no numbers from {axis.range[0]} to {axis.range[1]}"
            yield from (f"{name}: {i.text} is cut" for i in inks if not bounds.contains(i.rect))


def _may_scroll(window, widget):
    """Only a user's own long page may need scrolling. Ours must fit."""
    centre = window.centralWidget()
    is_ours = centre.lesson.end.isVisible() or window.session.frame.is_presenting
    return centre.lesson.scroller.isAncestorOf(widget) and not is_ours


def faults_in(window, monkeypatch):
    is_presenting, found, count = window.session.frame.is_presenting, [], 0
    least = (
        FOR_THE_BACK_ROW * min(window.height(), window.width() / 1.6)
        if is_presenting
        else IN_THE_WINDOW
    )
    bars = (window.centralWidget(), window.transport, window.toolbar)
    for widget in (each for bar in bars for each in bar.findChildren(QWidget)):
        if not widget.isVisible() or widget.rect().isEmpty():
            continue
        faults = []
        place = widget.rect().translated(widget.mapTo(window, QPoint()))
        if not window.rect().contains(place) and not _may_scroll(window, widget):
            faults.append("outside the window")
        if isinstance(widget, SceneView):
            with noting_what_is_cropped(monkeypatch) as cropped:
                widget.redraw()
            faults += cropped
            inks = inks_of(widget, monkeypatch)
            count += len(inks)
            faults += (
                _painted_faults(widget, inks, least)
                if inks or widget.parent() is not window.centre.stage.main
                else ["blank"]
            )
            faults += _covered_points(widget, inks) if isinstance(widget, Canvas) else []
        elif isinstance(widget, QLabel | QAbstractButton | QComboBox | QLineEdit):
            faults += _control_faults(widget, least)
        found += [
            f"{widget.accessibleName() or type(widget).__name__}: {fault}" for fault in faults
        ]
    assert count > 5 or window.centre.stage.isHidden(), "no text was recorded"
    return [*found, *bare_axes(window)]
