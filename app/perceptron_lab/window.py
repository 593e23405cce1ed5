"""The main window. It only wires the parts together."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings, QSize, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QSplitter, QWidget

from perceptron_core.errors import InputError
from perceptron_core.formats.choose import ReadOptions

from .actions import Actions
from .canvas.view import Canvas
from .dialogs.basic import present
from .dialogs.forms import FeaturesDialog
from .docks import Docks
from .exports import Exports
from .files import Files
from .panels.banner import Banner
from .panels.lesson import LessonBar
from .panels.step import StepPanel
from .panels.transport import Transport
from .panels.trials import TrialsPanel
from .panels.verdict import VerdictBar
from .plots.view import Plots
from .sources import open_file
from .state.editor import Editor
from .state.recovery import Recovery
from .state.session import Session
from .theme import Theme, app_icon
from .widgets import OwnKeys, column, commit_typing

_SIZE = QSize(1280, 800)
_FRAME = QSize(2, 30)
_EXPORT_GRACE_SECONDS = 3
_SHARES = [690, 310]
_PROJECTOR_LINES = 500  # a presentation is drawn as if the screen were this many pixels high


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.setWindowIcon(app_icon())
        self.setAcceptDrops(True)
        session = self.session = Session(self)
        self.editor, self.recovery = Editor(session), Recovery(session)
        self.canvas, self.plots = Canvas(session, self.editor), Plots(session)
        self.verdict, self.step = VerdictBar(session), StepPanel(session)
        self._left = QWidget()
        self.banner, self.lesson = Banner(session, self._left), LessonBar(session)
        self.docks = Docks(self, session)
        self.files = Files(self, session, self.banner)
        self.exports = Exports(self, session, lambda: self.canvas.box, self._trials_panel)
        self._before_presenting: tuple[QByteArray, QByteArray] | None = None
        self._may_close = False
        self._is_dark: bool | None = None
        self.commands = Actions(self)
        self.addToolBar(self.commands.toolbar)
        self.transport = Transport(session, self.commands.transport())
        self._assemble()

        session.look_changed.connect(self._apply_theme)
        session.document.changed.connect(self._show_title)
        session.document.saved.connect(self._show_title)
        self._restore_layout()
        self._apply_theme()
        self._show_title()
        self.commands.refresh()

    def _assemble(self) -> None:
        left, centre = self._left, QWidget()
        left.setLayout(column(self.verdict, self.canvas, self.step, spacing=0))
        self.splitter = QSplitter(childrenCollapsible=False, handleWidth=2)
        for part in (left, self.plots):
            self.splitter.addWidget(part)
        layout = column(self.lesson, self.splitter, self.transport, spacing=0)
        layout.setStretchFactor(self.splitter, 1)
        centre.setLayout(layout)
        self.setCentralWidget(centre)
        OwnKeys(self).give_to(self)
        self.setFocusProxy(self.canvas)
        self.canvas.setFocus()

    def _trials_panel(self) -> TrialsPanel:
        panel = self.docks.panel("trials")
        assert isinstance(panel, TrialsPanel)
        return panel

    def _show_title(self) -> None:
        work = self.session.document.work
        name = work.path.name if work.path else work.lab.title or "Untitled"
        mark = " •" if work is self.session.document.own and work.is_unsaved else ""
        self.setWindowTitle(f"{name}{mark} – Perceptron Lab")

    def _apply_theme(self) -> None:
        theme = self.session.look.theme
        if theme.is_dark != self._is_dark:
            self._is_dark = theme.is_dark
            QApplication.setPalette(theme.palette())

    def ask_features(self) -> None:
        def view(axes: tuple[int, int] | None) -> None:
            self.session.set_look(axes=axes)

        present(
            FeaturesDialog(self, self.session.document.lab.data, view, self.editor.keep_features)
        )

    def offer_recovery(self) -> None:
        if not (orphan := self.recovery.claim_orphan()):
            return

        def restore() -> None:
            try:
                opened = replace(open_file(orphan, ReadOptions()), path=None)
            except InputError as error:
                self.session.report(error)
                return
            self.session.document.open(opened, can_be_had_again=False)
            self.recovery.adopt(orphan)

        self.banner.offer(
            "Perceptron Lab ended last time with unsaved points.",
            {
                "Restore them": lambda: self.files.when_safe(restore),
                "Discard": lambda: self.recovery.discard(orphan),
            },
        )

    @property
    def is_presenting(self) -> bool:
        return self._before_presenting is not None

    def toggle_presentation(self) -> None:
        before = self._before_presenting
        self._before_presenting = None if before else (self.saveGeometry(), self.saveState())
        for part in (self.menuBar(), self.commands.toolbar, self.verdict, self.step):
            part.setVisible(before is not None)
        if before:
            self.showNormal()
            self.restoreGeometry(before[0])
            self.restoreState(before[1])
            self.session.panel_wanted.emit(self.lesson.panel)
        else:
            for name, dock in self.docks.docks.items():
                dock.setVisible(name == self.lesson.panel)
            self.showFullScreen()
            self.session.noted.emit("Page Down and Page Up step. Esc leaves the presentation.")
        self.canvas.setFocus()
        large = max(1.1, min(2.0, self.screen().size().height() / _PROJECTOR_LINES))
        self.session.set_look(
            theme=replace(self.session.look.theme, scale=1.0 if before else large)
        )

    def escape(self) -> None:
        if self.session.runner.shown_job():
            self.session.runner.cancel_shown()
        elif self.is_presenting:
            self.toggle_presentation()
        self.banner.dismiss()
        self.session.set_look(selected=None)
        self.canvas.setFocus()

    def reset_layout(self) -> None:
        self.docks.reset()
        self.splitter.setSizes([10 * share for share in _SHARES])

    def _restore_layout(self) -> None:
        stored = QSettings()
        room = self.screen().availableSize()
        self.resize(_SIZE.expandedTo(room * 0.8).boundedTo(room - _FRAME))
        self.reset_layout()
        restorers = {
            "geometry": self.restoreGeometry,
            "docks": self.restoreState,
            "split": self.splitter.restoreState,
        }
        for key, restore in restorers.items():
            if isinstance(value := stored.value(key), QByteArray):
                restore(value)
        self.docks.build_open_panels()
        self.session.set_look(theme=Theme(is_dark=stored.value("theme") == "dark"))

    def _store_layout(self) -> None:
        geometry, docks = self._before_presenting or (self.saveGeometry(), self.saveState())
        theme = "dark" if self.session.look.theme.is_dark else "light"
        values = {
            "geometry": geometry,
            "docks": docks,
            "split": self.splitter.saveState(),
            "theme": theme,
        }
        for key, value in values.items():
            QSettings().setValue(key, value)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        files = [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]
        if files:
            self.files.open_path(Path(files[0]))
        else:
            self.files.paste(event.mimeData().text())

    def close_without_asking(self, keep_copy: bool = False) -> None:
        self._may_close = True
        self._store_layout()
        self.session.playback.pause()
        self.session.runner.finish("save")
        self.session.runner.finish("export", _EXPORT_GRACE_SECONDS)
        self.session.runner.close()
        self.recovery.close(keep_copy)
        QTimer.singleShot(0, self, self.close)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._may_close:
            commit_typing(self)
            self.session.runner.finish("save")
            self.files.when_safe(self.close_without_asking)
        event.setAccepted(self._may_close)
