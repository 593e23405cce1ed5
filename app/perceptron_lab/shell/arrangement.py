"""The window's size, panels and theme: remembered between starts, and changed to present."""

from dataclasses import replace
from typing import Any, cast

from PySide6.QtCore import QByteArray, QEvent, QObject, QSettings, QSize, Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QApplication, QToolBar

from perceptron_core.teaching.lesson import Shown

from .parts import Parts

_SIZE = QSize(1280, 800)
_FRAME = QSize(2, 30)
_PROJECTOR = QSize(860, 540)  # a presentation is drawn as if the screen had so few pixels
_THEMES = {"system": None, "dark": True, "always light": False}


def system_is_dark() -> bool:
    return QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark


class Arrangement(QObject):
    def __init__(self, window: Parts) -> None:
        super().__init__(window)
        self._window, self._session = window, window.session
        self._before_presenting: tuple[QByteArray, QByteArray] | None = None
        self._chosen: bool | None = None
        """Whether the user wants it dark. None follows the system."""
        window.installEventFilter(self)
        QApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)

    @property
    def is_presenting(self) -> bool:
        return self._before_presenting is not None

    def toggle_presentation(self) -> None:
        window, before = self._window, self._before_presenting
        self._before_presenting = None if before else (window.saveGeometry(), window.saveState())
        for part in (window.menuBar(), *window.findChildren(QToolBar)):
            part.setVisible(before is not None)
        session, panel = self._session, self._session.view.panel
        session.set_view(is_presenting=not before)
        if before:
            window.showNormal()
            window.restoreGeometry(before[0])
            window.restoreState(before[1])
            session.panel_wanted.emit(panel)
        else:
            for dock in window.docks.docks.values():
                dock.hide()
            window.showFullScreen()
            if session.document.work.lesson.pages and not session.document.work.page:
                session.document.turn_to(0)
            session.noted.emit("Page Down goes on. Esc leaves the presentation.")
        window.stage.share_out()
        window.setFocus()
        self._fit_type()

    def _fit_type(self) -> None:
        size, scale = self._window.size(), 1.0
        if self.is_presenting:
            scale = max(
                1, min(size.width() / _PROJECTOR.width(), size.height() / _PROJECTOR.height())
            )
        self._session.set_view(theme=replace(self._session.view.theme, scale=scale))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and self.is_presenting:
            self._fit_type()
        return False

    def escape(self) -> None:
        if self._session.runner.shown_job():
            self._session.runner.cancel_shown()
        elif self.is_presenting:
            self.toggle_presentation()
        self._window.banner.dismiss()
        self._session.set_view(selected=None)
        self._window.setFocus()

    @property
    def follows_system(self) -> bool:
        return self._chosen is None

    def toggle_dark(self) -> None:
        self._choose(not self._session.view.theme.is_dark)

    def toggle_following(self) -> None:
        self._choose(self._session.view.theme.is_dark if self.follows_system else None)

    def _choose(self, is_dark: bool | None) -> None:
        self._chosen = is_dark
        self._apply_theme()

    def _apply_theme(self) -> None:
        is_dark = system_is_dark() if self._chosen is None else self._chosen
        theme = replace(self._session.view.theme, is_dark=is_dark)
        QApplication.setPalette(palette := theme.palette())
        palette.setColor(QPalette.ColorRole.Base, theme.colour("button" if is_dark else "paper"))
        QApplication.setPalette(palette, cast(Any, "QCheckBox"))  # whose outline is faint
        self._session.set_view(theme=theme)

    def reset(self) -> None:
        self._window.docks.reset()
        self._session.set_view(stage=Shown().stage)
        self._window.stage.share_out()

    def restore(self) -> None:
        window, stored = self._window, QSettings()
        room = window.screen().availableSize()
        window.resize(_SIZE.expandedTo(room * 0.8).boundedTo(room - _FRAME))
        self.reset()
        for key, restore in (
            ("geometry", window.restoreGeometry),
            ("docks", window.restoreState),
            ("split", window.stage.restoreState),
        ):
            if isinstance(value := stored.value(key), QByteArray):
                restore(value)
        if not window.isMaximized():  # the screen may be smaller than last time
            window.resize(window.size().boundedTo(room - _FRAME))
        window.docks.build_open_panels()
        self._choose(_THEMES.get(str(stored.value("theme"))))

    def store(self) -> None:
        window, stored = self._window, QSettings()
        geometry, docks = self._before_presenting or (window.saveGeometry(), window.saveState())
        stored.setValue("geometry", geometry)
        stored.setValue("docks", docks)
        if self._session.stage == Shown().stage:  # which is how the next window opens
            stored.setValue("split", window.stage.saveState())
        stored.setValue(
            "theme", next(name for name, dark in _THEMES.items() if dark is self._chosen)
        )
