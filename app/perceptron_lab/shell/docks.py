"""The panels that open on demand. Each is built when it is first needed."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabBar, QTabWidget, QWidget

from ..state.session import Session
from ..views.panels.check import CheckPanel
from ..views.panels.gram import GramPanel
from ..views.panels.lifted import LiftedPanel
from ..views.panels.points import PointsPanel
from ..views.panels.proof import ProofPanel
from ..views.panels.settings import SettingsPanel
from ..views.panels.trace import TracePanel
from ..views.panels.trials import TrialsPanel
from ..views.panels.visits import VisitsPanel
from ..views.panels.weight_image import WeightImagePanel
from ..views.panels.weight_space import WeightSpacePanel
from .keys import focus_by_tab_only

_RIGHT, _BOTTOM = Qt.DockWidgetArea.RightDockWidgetArea, Qt.DockWidgetArea.BottomDockWidgetArea


@dataclass(frozen=True)
class Panel:
    title: str
    build: Callable[[Session], QWidget]
    area: Qt.DockWidgetArea = _RIGHT


PANELS = {
    "settings": Panel("Settings", SettingsPanel),
    "trace": Panel("Trace", TracePanel, _BOTTOM),
    "points": Panel("Points", PointsPanel),
    "proof": Panel("Proof", ProofPanel),
    "gram": Panel("Gram matrix", GramPanel),
    "lifted": Panel("Lifted view", LiftedPanel),
    "weights": Panel("Weight space", WeightSpacePanel),
    "trials": Panel("Trials", TrialsPanel),
    "visits": Panel("Visits", VisitsPanel, _BOTTOM),
    "check": Panel("Check my answer", CheckPanel),
    "images": Panel("Weights as a picture", WeightImagePanel),
}


class Docks(QObject):
    def __init__(self, window: QMainWindow, session: Session) -> None:
        super().__init__(window)
        self._window, self._session = window, session
        self._lent = ""
        self.docks: dict[str, QDockWidget] = {}
        window.setTabPosition(_RIGHT, QTabWidget.TabPosition.North)
        for name, panel in PANELS.items():
            dock = self.docks[name] = QDockWidget(panel.title, window)
            dock.setObjectName(name)
            features = QDockWidget.DockWidgetFeature
            dock.setFeatures(features.DockWidgetClosable | features.DockWidgetMovable)
        self.reset()
        session.panel_wanted.connect(self._lend)

    def panel(self, name: str) -> QWidget:
        dock = self.docks[name]
        if not (panel := dock.widget()):
            dock.setWidget(panel := PANELS[name].build(self._session))
            focus_by_tab_only(panel)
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
        if not others and area == _BOTTOM:
            window.resizeDocks(
                [dock],
                [window.height() * (30 if name == "visits" else 22) // 100],
                Qt.Orientation.Vertical,
            )
        elif not others:
            window.resizeDocks(
                [dock],
                [window.width() * (24 if name == "settings" else 28) // 100],
                Qt.Orientation.Horizontal,
            )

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

    def _lend(self, name: str) -> None:
        """A panel that a lesson opened closes again when the lesson moves on."""
        if self._lent and self._lent != name:
            self.docks[self._lent].hide()
            self._lent = ""
        if name:
            if self.docks[name].isHidden():
                self._lent = name
            self.show(name)
