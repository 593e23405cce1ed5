"""The window's size, panels and theme, which are saved on exit and changed for a presentation."""

import math
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QByteArray, QEvent, QObject, QSettings, QSize, Qt
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from perceptron_core.base.keyword import Keyword
from perceptron_core.base.language import _
from perceptron_core.course.clicks import Script
from perceptron_core.runs.moment import Shown

from ..commands.saving import Saving
from ..state.runner import Channel
from ..state.session import Session
from ..workspace.workspace import Workspace
from .centre import Centre
from .docks import Docks

_SIZE = QSize(1280, 800)
_SMALLEST = QSize(640, 440)
_FRAME = QSize(2, 30)
_ROOMY = QSize(1340, 760)  # in a larger window, text and markers are scaled up
_MOST_GROWTH = 1.8
_PROJECTOR = QSize(860, 540)  # a presentation is drawn as if the screen had this size


class Look(Keyword):
    """The user's choice of theme, as stored in the preferences."""

    SYSTEM = "system"
    DARK = "dark"
    LIGHT = "always light"


def system_is_dark() -> bool:
    return QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark


class Arrangement(QObject):
    """The manager of the window's layout, theme and presentation mode."""

    def __init__(
        self,
        window: QMainWindow,
        session: Session,
        workspace: Workspace,
        saving: Saving,
        centre: Centre,
        docks: Docks,
    ) -> None:
        super().__init__(window)
        self._window = window
        self._session = session
        self._workspace = workspace
        self._saving = saving
        self._centre = centre
        self._docks = docks
        self._bars: tuple[QWidget, QWidget] | None = None
        self._is_still = False
        self._before_presenting: tuple[QByteArray, QByteArray] | None = None
        self._look = Look.SYSTEM
        window.setMinimumSize(_SMALLEST)  # or else its contents could push it beyond the screen
        window.installEventFilter(self)
        QApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)

    # The bars.

    def manage_bars(self, toolbar: QWidget, transport: QWidget) -> None:
        self._bars = toolbar, transport
        session = self._session
        for signal in (
            self._workspace.changed,
            session.results_changed,
            session.runner.activity_changed,
        ):
            signal.connect(self._show_bars)

    def _show_bars(self) -> None:
        """Show or hide the bars, so that a lesson page has only the controls it needs."""
        assert self._bars
        toolbar, transport = self._bars
        session, workspace = self._session, self._workspace
        page = workspace.page
        if not (page and workspace.scratch) or workspace.lesson.is_homework:
            self._is_still = False
        elif session.results or not len(page.lab.data):
            self._is_still = Script(page, session.results.run if session.results else None).is_still
        is_exporting = session.runner.is_busy(Channel.EXPORT)  # the playback bar shows progress
        toolbar.setVisible(not (self._before_presenting or workspace.built_in))
        transport.setVisible(is_exporting or not self._is_still)

    # Presenting.

    def toggle_presentation(self) -> None:
        if self._before_presenting:
            stop = partial(self._stop_presenting, *self._before_presenting)
            self._saving.when_presentation_can_end(stop)
        else:
            self._start_presenting()

    def _fit_to_mode(self) -> None:
        self._show_bars()
        self._centre.stage.share_out()
        self._fit_type()
        (self._centre.question.waiting_field() or self._window).setFocus()

    def _start_presenting(self) -> None:
        window = self._window
        session = self._session
        self._before_presenting = window.saveGeometry(), window.saveState()
        session.adjust(is_presenting=True)
        self._workspace.start_presenting()
        for part in (window.menuBar(), *self._docks.docks.values()):
            part.hide()
        window.showFullScreen()
        session.noted.emit(_("Press Page Down to continue. Esc leaves the presentation."))
        self._fit_to_mode()

    def _stop_presenting(self, geometry: QByteArray, docks: QByteArray) -> None:
        window = self._window
        session = self._session
        self._before_presenting = None
        self._workspace.stop_presenting()
        panel = session.shown.panel
        session.adjust(is_presenting=False)
        window.menuBar().show()
        window.showNormal()
        window.restoreGeometry(geometry)
        window.restoreState(docks)
        self._docks.open_for_page(panel)
        self._fit_to_mode()

    def _fit_type(self) -> None:
        size = self._window.size()
        like = _PROJECTOR if self._before_presenting else _ROOMY
        scale = max(1.0, min(size.width() / like.width(), size.height() / like.height()))
        if not self._before_presenting:  # in steps, so that dragging the window's edge is smooth
            scale = min(_MOST_GROWTH, math.floor(10 * scale) / 10)
        self._session.adjust(theme=replace(self._session.theme, scale=scale))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._fit_type()
        return False

    def escape(self) -> None:
        self._centre.banner.dismiss()
        if self._session.runner.shown_job():
            self._session.runner.cancel_shown()
        elif self._before_presenting:
            self.toggle_presentation()
        self._session.adjust(selected=None)
        self._window.setFocus()

    # The theme.

    @property
    def follows_system(self) -> bool:
        return self._look is Look.SYSTEM

    def toggle_dark(self) -> None:
        self._choose(Look.LIGHT if self._session.theme.is_dark else Look.DARK)

    def toggle_following(self) -> None:
        as_it_is = Look.DARK if self._session.theme.is_dark else Look.LIGHT
        self._choose(as_it_is if self.follows_system else Look.SYSTEM)

    def _choose(self, look: Look) -> None:
        self._look = look
        self._apply_theme()

    def _apply_theme(self) -> None:
        is_dark = system_is_dark() if self.follows_system else self._look is Look.DARK
        theme = replace(self._session.theme, is_dark=is_dark)
        QApplication.setPalette(theme.palette())
        self._window.setStyleSheet(theme.style_sheet())
        self._session.adjust(theme=theme)

    # The layout.

    def reset(self) -> None:
        self._docks.reset()
        self._session.show(stage=Shown().stage, lines=Shown().lines, hidden=Shown().hidden)
        self._centre.stage.share_out()

    def restore(self) -> None:
        window = self._window
        stored = QSettings()
        room = window.screen().availableSize()
        window.resize(_SIZE.expandedTo(room * 0.8).boundedTo(room - _FRAME))
        self.reset()
        for key, restore in (
            ("geometry", window.restoreGeometry),
            ("docks", window.restoreState),
            ("split", self._centre.stage.restoreState),
        ):
            if isinstance(value := stored.value(key), QByteArray):
                restore(value)
        if not window.isMaximized():  # the screen may be smaller than last time
            window.resize(window.size().boundedTo(room - _FRAME))
        self._docks.build_open_panels()
        self._show_bars()
        look = str(stored.value("theme"))
        self._choose(Look(look) if look in list(Look) else Look.SYSTEM)

    def store(self) -> None:
        window = self._window
        stored = QSettings()
        geometry, docks = self._before_presenting or (window.saveGeometry(), window.saveState())
        stored.setValue("geometry", geometry)
        stored.setValue("docks", docks)
        if self._session.shown.stage == Shown().stage:  # the next window opens with these views
            stored.setValue("split", self._centre.stage.saveState())
        stored.setValue("theme", self._look.value)
