"""A pyqtgraph view whose scene can be shown in the window, or drawn onto a page."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any, TypeVar, cast

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPalette,
    QResizeEvent,
    QShowEvent,
    QSinglePointEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QGraphicsItem,
    QGraphicsScene,
    QGraphicsTextItem,
    QGraphicsView,
    QStyleOptionGraphicsItem,
    QWidget,
)

from perceptron_core.exact.arrays import Floats

from .items import IN_BACKDROP, Axis, Marks
from .scene_items import SceneItems
from .theme import Theme

Scene = TypeVar("Scene", bound="SceneView")


class SceneView(pg.GraphicsView):
    def __init__(self) -> None:
        super().__init__(background=None)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setAcceptDrops(False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.scene().setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheBackground)
        self._theme: Theme | None = None
        self._backdrop: list[Any] = []
        self._backdrop_key: object = None

    def use_theme(self, theme: Theme) -> bool:
        """Returns whether it is a new one."""
        is_new, self._theme = theme != self._theme, theme
        if is_new:
            self.setBackground(theme.colour("paper"))
        return is_new

    def set_backdrop(self, *groups: tuple[Sequence[Axis], SceneItems]) -> None:
        """Axes and still items become one cached picture, which a frame only has to copy."""
        key = [(parts, parts.backdrop_version, parts.extent, parts.theme) for _, parts in groups]
        if key != self._backdrop_key:
            self._backdrop_key = key
            self._backdrop = [item for axes, parts in groups for item in (*axes, *parts.backdrop())]
            self.resetCachedContent()
            self.viewport().update()

    def drawBackground(self, painter: QPainter, rect: QRectF) -> None:
        super().drawBackground(painter, rect)
        _paint(self._backdrop, painter, self.viewport())

    def lay_out(self) -> None:
        """Fit the scene to the view's size."""

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if event:
            self.lay_out()

    def showEvent(self, event: QShowEvent) -> None:
        """A view does not follow the frames while it is off the stage."""
        super().showEvent(event)
        self.lay_out()

    def sizeHint(self) -> QSize:
        return QSize(300, 200)

    # The scene's own handling of input loses clicks, so each view takes what it needs itself.

    def mousePressEvent(self, event: QMouseEvent) -> None:
        pass

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pass

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pass

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()

    def draw_onto(self, painter: QPainter, target: QRectF) -> None:
        """As vectors, and under one clip: Qt's SVG writer loses what follows a second one."""
        self.scene().prepareForPaint()
        every = self.scene().items()
        children = {id(child) for item in every for child in item.childItems()}
        items = list(_stacked(item for item in every if id(item) not in children))
        for item in items:
            if isinstance(item, Marks):
                item.setExportMode(True, {"antialias": True})
        painter.save()
        painter.setBrush(Qt.BrushStyle.NoBrush)  # pyqtgraph's items take that for granted
        painter.setClipRect(target)
        painter.translate(target.topLeft())
        in_front = [item for item in items if not item.flags() & IN_BACKDROP]
        _paint([*self._backdrop, *in_front], painter, None)
        painter.restore()


@cache
def _kept(kind: type[SceneView]) -> SceneView:
    """Scenes are widgets. They are kept here, since a worker that let go of one would crash Qt."""
    scene = kind()
    scene.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    scene.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
    scene.setUpdatesEnabled(False)
    scene.show()
    return scene


def off_screen(kind: type[Scene], rect: QRectF) -> Scene:
    """The one scene of this kind that is drawn onto pages, at this size."""
    scene = _kept(cast(Any, kind))
    scene.resize(rect.size().toSize())
    return cast(Scene, scene)


def _stacked(siblings: Iterable[QGraphicsItem]) -> Iterator[QGraphicsItem]:
    """From the bottom up. A scene with no index lists its items as they were added."""
    for item in sorted(siblings, key=lambda item: item.zValue()):
        if item.isVisible():
            yield item
            yield from _stacked(item.childItems())


def _paint(items: list[Any], painter: QPainter, widget: QWidget | None) -> None:
    for item in items:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setTransform(QGraphicsItem.deviceTransform(item, QTransform()), True)
        if isinstance(item, QGraphicsTextItem):
            context = QAbstractTextDocumentLayout.PaintContext()
            palette = QPalette()
            palette.setColor(QPalette.ColorRole.Text, item.defaultTextColor())
            context.palette = palette
            item.document().documentLayout().draw(painter, context)
        else:
            item.paint(painter, QStyleOptionGraphicsItem(), widget)
        painter.restore()


def position(event: QSinglePointEvent) -> Floats:
    return np.array([event.position().x(), event.position().y()])
