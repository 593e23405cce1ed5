"""The main window. It only wires the parts together."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QWidget

from perceptron_core.errors import InputError
from perceptron_core.formats.options import ReadOptions

from .actions import Actions
from .arrangement import Arrangement
from .canvas.view import Canvas
from .dialogs.basic import present
from .dialogs.forms import FeaturesDialog
from .docks import Docks
from .exports import Exports
from .files import Files
from .keys import OwnKeys, focus_by_tab_only
from .panels.banner import Banner
from .panels.lesson import LessonBar
from .panels.step import StepPanel
from .panels.transport import Transport
from .panels.trials import TrialsPanel
from .panels.verdict import VerdictBar
from .plots.view import Plots
from .saving import Saving
from .sources import open_file
from .state.editor import Editor
from .state.recovery import Recovery
from .state.session import Session
from .theme import app_icon
from .widgets import column, commit_typing

_EXPORT_GRACE_SECONDS = 3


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
        self.saving = Saving(self, session)
        self.files = Files(self, session, self.banner, self.saving)
        self.exports = Exports(self, session, lambda: self.canvas.box, self._trials_panel)
        self._may_close = False
        self.arrangement = Arrangement(self)
        self.commands = Actions(self)
        self.addToolBar(self.commands.toolbar)
        self.transport = Transport(session, self.commands.transport())
        self._assemble()

        session.document.changed.connect(self._show_title)
        session.document.saved.connect(self._show_title)
        self.arrangement.restore()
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
        OwnKeys(self)
        focus_by_tab_only(self)
        self.setFocusProxy(self.canvas)
        self.canvas.setFocus()

    def _trials_panel(self) -> TrialsPanel:
        panel = self.docks.panel("trials")
        assert isinstance(panel, TrialsPanel)
        return panel

    def _show_title(self) -> None:
        work = self.session.document.work
        name = work.path.name if work.path else work.lab.title or "Untitled"
        mark = " •" if work.is_unsaved else ""
        self.setWindowTitle(f"{name}{mark} – Perceptron Lab")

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

        def discard() -> None:
            self.recovery.discard(orphan)
            self.offer_recovery()

        self.banner.offer(
            "Perceptron Lab ended last time with unsaved points.",
            {
                "Restore them": lambda: self.saving.when_safe(restore),
                "Discard": discard,
            },
        )

    def escape(self) -> None:
        if self.session.runner.shown_job():
            self.session.runner.cancel_shown()
        elif self.arrangement.is_presenting:
            self.arrangement.toggle_presentation()
        self.banner.dismiss()
        self.session.set_look(selected=None)
        self.canvas.setFocus()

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
        self.arrangement.store()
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
            self.saving.when_all_is_safe(self.close_without_asking)
        event.setAccepted(self._may_close)
