"""The window's size, panels and theme: remembered between starts, and changed to present."""

from dataclasses import replace

from PySide6.QtCore import QByteArray, QObject, QSettings, QSize
from PySide6.QtWidgets import QApplication, QToolBar

from ..graphics.theme import Theme
from .parts import Parts

_SIZE = QSize(1280, 800)
_FRAME = QSize(2, 30)
_SHARES = [6_900, 3_100]  # of canvas and plots; only their ratio counts
_PROJECTOR_LINES = 500  # a presentation is drawn as if the screen were this many pixels high


class Arrangement(QObject):
    def __init__(self, window: Parts) -> None:
        super().__init__(window)
        self._window, self._session = window, window.session
        self._before_presenting: tuple[QByteArray, QByteArray] | None = None

    @property
    def is_presenting(self) -> bool:
        return self._before_presenting is not None

    def toggle_presentation(self) -> None:
        window, before = self._window, self._before_presenting
        self._before_presenting = None if before else (window.saveGeometry(), window.saveState())
        for part in (window.menuBar(), *window.findChildren(QToolBar), window.verdict, window.step):
            part.setVisible(before is not None)
        if before:
            scale = 1.0
            window.showNormal()
            window.restoreGeometry(before[0])
            window.restoreState(before[1])
            self._session.panel_wanted.emit(window.lesson.panel)
        else:
            scale = max(1.1, min(2.0, window.screen().size().height() / _PROJECTOR_LINES))
            for name, dock in window.docks.docks.items():
                dock.setVisible(name == window.lesson.panel)
            window.showFullScreen()
            self._session.noted.emit("Page Down and Page Up step. Esc leaves the presentation.")
        window.canvas.setFocus()
        self._session.set_view(theme=replace(self._session.view.theme, scale=scale))

    def escape(self) -> None:
        if self._session.runner.shown_job():
            self._session.runner.cancel_shown()
        elif self.is_presenting:
            self.toggle_presentation()
        self._window.banner.dismiss()
        self._session.set_view(selected=None)
        self._window.canvas.setFocus()

    def toggle_dark(self) -> None:
        theme = self._session.view.theme
        self._use(replace(theme, is_dark=not theme.is_dark))

    def reset(self) -> None:
        self._window.docks.reset()
        self._window.splitter.setSizes(_SHARES)

    def restore(self) -> None:
        window, stored = self._window, QSettings()
        room = window.screen().availableSize()
        window.resize(_SIZE.expandedTo(room * 0.8).boundedTo(room - _FRAME))
        self.reset()
        for key, restore in (
            ("geometry", window.restoreGeometry),
            ("docks", window.restoreState),
            ("split", window.splitter.restoreState),
        ):
            if isinstance(value := stored.value(key), QByteArray):
                restore(value)
        window.docks.build_open_panels()
        self._use(Theme(is_dark=stored.value("theme") == "dark"))

    def store(self) -> None:
        window, stored = self._window, QSettings()
        geometry, docks = self._before_presenting or (window.saveGeometry(), window.saveState())
        stored.setValue("geometry", geometry)
        stored.setValue("docks", docks)
        stored.setValue("split", window.splitter.saveState())
        stored.setValue("theme", "dark" if self._session.view.theme.is_dark else "light")

    def _use(self, theme: Theme) -> None:
        QApplication.setPalette(theme.palette())
        self._session.set_view(theme=theme)
