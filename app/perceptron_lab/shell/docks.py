"""The panels that open on demand. Each is built when it is first needed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabBar, QTabWidget
from shiboken6 import isValid

from perceptron_core.base.language import N_, _
from perceptron_core.runs.moment import Moment, Panel

from ..state.session import Session
from ..widgets import Tool
from .keys import focus_by_tab_only

_AREA = Qt.DockWidgetArea
_ROOM_FOR_TWO_SIDES = 1_200  # pixels. In a narrower window, Pages joins the other panels
_FEATURE = QDockWidget.DockWidgetFeature


@dataclass(frozen=True)
class Dock:
    """The title, shortcut and default placement of a panel."""

    title: str
    key: str
    area: Qt.DockWidgetArea = _AREA.RightDockWidgetArea
    share: float = 0.24
    """Initial size, as a fraction of the window's width or height."""


DOCKS = {
    Panel.SETTINGS: Dock(N_("Settings"), "Ctrl+1"),
    Panel.TABLES: Dock(N_("Tables"), "Ctrl+2", _AREA.BottomDockWidgetArea, 0.28),
    Panel.POINTS: Dock(N_("Points"), "Ctrl+3"),
    Panel.TRIALS: Dock(N_("Trials"), "Ctrl+4", share=0.2),
    Panel.CHECK: Dock(N_("Check my answer"), "Ctrl+K", share=0.28),
    Panel.HOMEWORK: Dock(N_("Homework"), "Ctrl+5", share=0.28),
    Panel.PAGES: Dock(N_("Pages"), "Ctrl+Shift+P", _AREA.LeftDockWidgetArea, 0.19),
}


class Docks(QObject):
    """The manager of the dock widgets that hold the panels."""

    def __init__(
        self, window: QMainWindow, session: Session, build: Callable[[Panel], Tool]
    ) -> None:
        super().__init__(window)
        self._window = window
        self._session = session
        self._build = build
        self._tools: dict[Panel, Tool] = {}
        self._opened_by_page = Panel.NONE
        """The panel opened by a lesson page, which closes when the lesson moves on."""
        self._in_front = [Panel.NONE]
        self.docks: dict[Panel, QDockWidget] = {}
        window.setTabPosition(_AREA.RightDockWidgetArea, QTabWidget.TabPosition.North)
        for panel, spec in DOCKS.items():
            dock = QDockWidget(_(spec.title), window)
            dock.setObjectName(panel)
            dock.setFeatures(_FEATURE.DockWidgetClosable | _FEATURE.DockWidgetMovable)
            if panel is not Panel.PAGES:
                dock.visibilityChanged.connect(partial(self._note_front, panel))
            self.docks[panel] = dock
        self.reset()
        session.document.opened.connect(self._on_opened)

    def tool(self, panel: Panel) -> Tool:
        if panel not in self._tools:
            self._tools[panel] = self._build(panel)
            self.docks[panel].setWidget(self._tools[panel])
            focus_by_tab_only(self._tools[panel])
        return self._tools[panel]

    def show(self, panel: Panel) -> None:
        self.tool(panel)
        window = self._window
        dock = self.docks[panel]
        if panel is Panel.PAGES and dock.isHidden():
            has_room = window.width() >= _ROOM_FOR_TWO_SIDES
            window.addDockWidget(DOCKS[panel].area if has_room else Dock.area, dock)
        area = window.dockWidgetArea(dock)
        open_docks = (each for each in self.docks.values() if not each.isHidden())
        others = [each for each in open_docks if window.dockWidgetArea(each) == area]
        if dock.isHidden() and others:
            window.tabifyDockWidget(others[-1], dock)
        dock.show()
        dock.raise_()
        for tabs in window.findChildren(QTabBar):
            tabs.setElideMode(Qt.TextElideMode.ElideNone)
            tabs.setUsesScrollButtons(True)
        if others:
            return
        share = DOCKS[panel].share
        if area in (_AREA.BottomDockWidgetArea, _AREA.TopDockWidgetArea):
            window.resizeDocks([dock], [round(share * window.height())], Qt.Orientation.Vertical)
        else:
            window.resizeDocks([dock], [round(share * window.width())], Qt.Orientation.Horizontal)

    def toggle(self, panel: Panel) -> None:
        """Open or close a panel. One that is behind another is raised instead of closed."""
        dock = self.docks[panel]
        if dock.isHidden() or dock.visibleRegion().isEmpty():
            self.show(panel)
            self.tool(panel).take_keyboard()
        else:
            self._window.setFocus()
            dock.hide()

    def build_open_panels(self) -> None:
        for panel, dock in self.docks.items():
            if not dock.isHidden():
                self.tool(panel)

    def reset(self) -> None:
        for panel, dock in self.docks.items():
            self._window.addDockWidget(DOCKS[panel].area, dock)
            dock.hide()

    def close(self) -> None:
        """Block the docks' signals, which would otherwise fire while the window is destroyed."""
        for dock in self.docks.values():
            dock.blockSignals(True)

    def _note_front(self, panel: Panel, is_in_front: bool) -> None:
        if not isValid(self._window):  # the application has ended without closing it
            return
        self._in_front = [each for each in self._in_front if each is not panel]
        if is_in_front:
            self._in_front.append(panel)
        if not self._session.frame.is_presenting and self._window.isVisible():
            self._session.show_for_now(panel=self._in_front[-1])

    def _on_opened(self, moment: Moment) -> None:
        if moment.shown and not self._session.frame.is_presenting:
            self.open_for_page(moment.shown.panel)

    def open_for_page(self, panel: Panel) -> None:
        """Open the panel that a page or a saved lab asks for, without moving the keyboard focus."""
        if self._opened_by_page and self._opened_by_page is not panel:
            self.docks[self._opened_by_page].hide()
            self._opened_by_page = Panel.NONE
        if panel:
            if self.docks[panel].isHidden():
                self._opened_by_page = panel
            self.show(panel)
        self._session.show_for_now(panel=self._in_front[-1])
