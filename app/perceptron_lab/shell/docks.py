"""The panels that open on demand. Each is built when it is first needed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabBar, QTabWidget, QWidget

from perceptron_core.teaching.lesson import VIEWS

from ..state.session import Session
from ..views.illustrations.catalogue import illustration_view
from ..views.panels.check import CheckPanel
from ..views.panels.pages import PagesPanel
from ..views.panels.points import PointsPanel
from ..views.panels.settings import SettingsPanel
from ..views.panels.trace import TracePanel
from ..views.panels.trials import TrialsPanel
from ..views.panels.visits import VisitsPanel
from .keys import focus_by_tab_only
from .stage import offer_stage

_RIGHT, _BOTTOM = Qt.DockWidgetArea.RightDockWidgetArea, Qt.DockWidgetArea.BottomDockWidgetArea


@dataclass(frozen=True)
class Panel:
    title: str
    key: str
    build: Callable[[Session], QWidget] | None = None
    """None for the illustration of the same name."""
    area: Qt.DockWidgetArea = _RIGHT
    share: int = 28
    """Of the window's width or height, in per cent."""


PANELS = {
    "settings": Panel("Settings", "Ctrl+1", SettingsPanel, share=24),
    "trace": Panel("Trace", "Ctrl+2", TracePanel, _BOTTOM, 22),
    "points": Panel("Points", "Ctrl+3", PointsPanel),
    "proof": Panel("Proof", "Ctrl+4"),
    "gram": Panel("Gram matrix", "Ctrl+5"),
    "lifted": Panel("Lifted view", "Ctrl+6"),
    "weight-space": Panel("Weight space", "Ctrl+7"),
    "histogram": Panel("Trials", "Ctrl+8", TrialsPanel),
    "visits": Panel("Visits", "Ctrl+9", VisitsPanel, _BOTTOM, 30),
    "check": Panel("Check my answer", "Ctrl+K", CheckPanel),
    "weight-image": Panel("Weights as a picture", "Ctrl+I"),
    "pages": Panel("Pages", "Ctrl+Shift+P", PagesPanel, Qt.DockWidgetArea.LeftDockWidgetArea, 17),
}


class Docks(QObject):
    def __init__(self, window: QMainWindow, session: Session) -> None:
        super().__init__(window)
        self._window, self._session = window, session
        self._lent, self._in_front = "", list[str]()
        self.docks: dict[str, QDockWidget] = {}
        window.setTabPosition(_RIGHT, QTabWidget.TabPosition.North)
        for name, panel in PANELS.items():
            dock = self.docks[name] = QDockWidget(panel.title, window)
            dock.setObjectName(name)
            features = QDockWidget.DockWidgetFeature
            dock.setFeatures(features.DockWidgetClosable | features.DockWidgetMovable)
            if name != "pages":
                dock.visibilityChanged.connect(partial(self._note_front, name))
        self.reset()
        session.panel_wanted.connect(self._lend)

    def panel(self, name: str) -> QWidget:
        dock = self.docks[name]
        if not (panel := dock.widget()):
            build = PANELS[name].build or partial(illustration_view, name)
            dock.setWidget(panel := build(self._session))
            focus_by_tab_only(panel)
            if name in VIEWS:
                offer_stage(self._session, name, panel)
        return panel

    def show(self, name: str) -> None:
        self.panel(name)
        dock, window = self.docks[name], self._window
        area = window.dockWidgetArea(dock)
        others = [
            d for d in self.docks.values() if not d.isHidden() and window.dockWidgetArea(d) == area
        ]
        if dock.isHidden() and others:
            window.tabifyDockWidget(others[-1], dock)
        dock.show()
        dock.raise_()
        for tabs in window.findChildren(QTabBar):
            tabs.setElideMode(Qt.TextElideMode.ElideNone)
            tabs.setUsesScrollButtons(True)
        if not others:
            size = window.height() if area == _BOTTOM else window.width()
            way = Qt.Orientation.Vertical if area == _BOTTOM else Qt.Orientation.Horizontal
            window.resizeDocks([dock], [size * PANELS[name].share // 100], way)

    def toggle(self, name: str) -> None:
        """A panel that lies under another one comes to the front, instead of closing."""
        dock = self.docks[name]
        if dock.isHidden() or dock.visibleRegion().isEmpty():
            self.show(name)
        else:
            dock.hide()

    def build_open_panels(self) -> None:
        for name, dock in self.docks.items():
            if not dock.isHidden():
                self.panel(name)

    def reset(self) -> None:
        for name, dock in self.docks.items():
            self._window.addDockWidget(PANELS[name].area, dock)
            dock.hide()

    def close(self) -> None:
        """A dock would report being hidden while the window is being destroyed."""
        for dock in self.docks.values():
            dock.blockSignals(True)

    def _note_front(self, name: str, is_in_front: bool) -> None:
        self._in_front = [each for each in self._in_front if each != name] + [name] * is_in_front
        if not self._session.view.is_presenting and self._window.isVisible():
            self._session.set_view(panel=["", *self._in_front][-1])

    def _lend(self, name: str) -> None:
        """A panel that a page opened closes again when the lesson moves on."""
        if self._session.view.is_presenting:
            return
        if self._lent and self._lent != name:
            self.docks[self._lent].hide()
            self._lent = ""
        if name in PANELS:
            if self.docks[name].isHidden():
                self._lent = name
            self.show(name)
        self._session.set_view(panel=["", *self._in_front][-1])
