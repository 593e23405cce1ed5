"""A pyqtgraph view whose scene can be shown in the window, or drawn onto a page."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache, cached_property
from typing import Any, TypeVar, cast

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPixmapCache,
    QResizeEvent,
    QShowEvent,
    QSinglePointEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QApplication,
    QGraphicsItem,
    QGraphicsScene,
    QGraphicsView,
    QStyleOptionGraphicsItem,
    QWidget,
)

from perceptron_core.exact.arrays import Floats

from .items import IN_BACKDROP, MarkersItem
from .layer import Board, Layer
from .scene_items import SceneItems
from .theme import LIGHT, Theme

_CACHE_KILOBYTES = 100_000  # for static items. Qt's default holds few view-sized ones
Scene = TypeVar("Scene", bound="SceneView")


class SceneView(pg.GraphicsView):
    """Base class for views that draw a pyqtgraph scene.

    Inside `drawing`, a subclass requests the layers and items that it needs. The rest are hidden.
    """

    def __init__(self) -> None:
        super().__init__(background=None)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setAcceptDrops(False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.scene().setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheBackground)
        QPixmapCache.setCacheLimit(_CACHE_KILOBYTES)
        self.theme = LIGHT
        self.setBackground(LIGHT.colour("paper"))
        self._layers: list[Layer] = []
        self._in_use: list[Layer] = []
        self._backdrop: list[Any] = []
        self._backdrop_key: object = None

    @property
    def bounds(self) -> QRectF:
        return QRectF(self.rect())

    @contextmanager
    def drawing(self, theme: Theme) -> Iterator[None]:
        if theme.is_dark != self.theme.is_dark:
            self.setBackground(theme.colour("paper"))
        self.theme = theme
        self._in_use = []
        yield
        for layer in self._layers:
            for item in layer.top_items:
                item.setVisible(layer in self._in_use)
        for layer in self._in_use:
            layer.parts.end()
        self._renew_backdrop()

    def add_layer(self, layer: Layer) -> None:
        self._layers.append(layer)
        for item in layer.top_items:
            self.addItem(item)

    def use(self, layer: Layer) -> SceneItems:
        """Keep a layer visible in this drawing, and return its items. Place the layer first."""
        if layer not in self._in_use:
            self._in_use.append(layer)
            layer.parts.begin(self.theme)
        return layer.parts

    @cached_property
    def _board(self) -> Board:
        board = Board()
        self.add_layer(board)
        return board

    @property
    def board(self) -> SceneItems:
        """Items that are placed in the view's own pixels."""
        self._board.place(self.bounds)
        return self.use(self._board)

    def words_at(self, place: QPointF) -> str:
        return next(filter(None, (layer.parts.words_at(place) for layer in self._in_use)), "")

    def _renew_backdrop(self) -> None:
        """Cache the axes and static items as one picture, which a frame only has to copy."""
        every = [layer.parts for layer in self._in_use]
        key = [(parts, parts.backdrop_version, parts.extent, parts.theme) for parts in every]
        if key != self._backdrop_key:
            self._backdrop_key = key
            self._backdrop = [
                item
                for layer in self._in_use
                for item in (*layer.axis_items, *layer.parts.backdrop())
            ]
            self.resetCachedContent()
            self.viewport().update()

    def drawBackground(self, painter: QPainter, rect: QRectF) -> None:
        super().drawBackground(painter, rect)
        _paint(self._backdrop, painter, self.viewport())

    def redraw(self) -> None:
        """Draw the scene again, as after a change of size."""

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if event:
            self.redraw()

    def showEvent(self, event: QShowEvent) -> None:
        """Redraw the view, because it is not updated while it is hidden."""
        super().showEvent(event)
        self.redraw()

    def sizeHint(self) -> QSize:
        return QSize(300, 200)

    # The scene's own input handling loses clicks, so each view handles the events that it needs.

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
        """Draw the scene as vectors, with one clip region. Qt's SVG writer fails on a second."""
        self.scene().prepareForPaint()
        every = self.scene().items()
        children = {id(child) for item in every for child in item.childItems()}
        items = list(_stacked(item for item in every if id(item) not in children))
        for item in items:
            if isinstance(item, MarkersItem):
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
    """Return the cached off-screen scene of this kind.

    Scenes are widgets. They are cached because Qt would crash if a worker thread freed one.
    """
    scene = kind()
    if QApplication.activePopupWidget():  # showing any other kind of window would close it
        scene.setWindowFlag(Qt.WindowType.ToolTip)
    scene.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    scene.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
    scene.setUpdatesEnabled(False)
    scene.show()
    return scene


def off_screen(kind: type[Scene], rect: QRectF) -> Scene:
    """Return the shared off-screen scene of this kind, resized for an exported page."""
    scene = _kept(cast(Any, kind))
    scene.resize(rect.size().toSize())
    return cast(Scene, scene)


def _stacked(siblings: Iterable[QGraphicsItem]) -> Iterator[QGraphicsItem]:
    """Yield the visible items and their children from the bottom up.

    Sorting is needed because a scene with no index lists its items in the order they were added.
    """
    for item in sorted(siblings, key=lambda item: item.zValue()):
        if item.isVisible():
            yield item
            yield from _stacked(item.childItems())


def _paint(items: list[Any], painter: QPainter, widget: QWidget | None) -> None:
    for item in items:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setTransform(QGraphicsItem.deviceTransform(item, QTransform()), True)
        item.paint(painter, QStyleOptionGraphicsItem(), widget)
        painter.restore()


def position(event: QSinglePointEvent) -> Floats:
    return np.array([event.position().x(), event.position().y()])
