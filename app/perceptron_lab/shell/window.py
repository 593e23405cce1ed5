"""The main window: its parts with their menus, and how it opens and closes."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent

from perceptron_core.base.errors import InputError
from perceptron_core.files.tables.options import ReadOptions

from ..graphics.theme import app_icon
from ..state.recovery import Recovery
from ..state.sources import open_file
from .actions import Actions
from .arrangement import Arrangement
from .closing import Closing
from .keys import OwnKeys, focus_by_tab_only
from .menus import Menus
from .parts import Parts
from .typing_guard import TypingGuard


class Window(Parts):
    def __init__(self) -> None:
        super().__init__()
        self.setWindowIcon(app_icon())
        self.setAcceptDrops(True)
        self._may_close = False
        self.recovery, self.arrangement = Recovery(self.session), Arrangement(self)
        self.commands = Actions(self, self.session)
        self.toolbar = Menus(self, self.arrangement, self.commands).toolbar
        self.addToolBar(self.toolbar)
        self.transport.add_buttons(self.commands.named)
        OwnKeys(self)
        TypingGuard(self)
        self._closing = Closing(self, self.close_without_asking)
        self.recovery.trouble_changed.connect(self.banner.warn)
        focus_by_tab_only(self)
        self.setFocus()

        self.session.document.changed.connect(self._show_title)
        self.session.document.saved.connect(self._show_title)
        self.arrangement.restore()
        self._show_title()
        self.commands.refresh()

    def _show_title(self) -> None:
        work = self.session.document.work
        name = work.path.name if work.path else work.lesson.title or work.lab.title or "Untitled"
        mark = " •" if work.is_unsaved else ""
        self.setWindowTitle(f"{name}{mark} – Perceptron Lab")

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
            "Perceptron Lab ended last time with unsaved work.",
            {
                "Restore it": lambda: self.saving.when_safe(restore),
                "Discard": discard,
            },
        )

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
        self.docks.close()
        self.session.playback.pause()
        self.session.runner.finish("save")
        self.session.runner.close()
        self.recovery.close(keep_copy)
        QTimer.singleShot(0, self, self.close)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._may_close:
            self._closing.begin()
        event.setAccepted(self._may_close)
