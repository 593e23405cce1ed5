"""Closing the window, with a question first if work is unsaved or an export is unfinished."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from perceptron_core.base.language import _

from ..commands.saving import Saving
from ..dialogs.basic import Reply, ask
from ..state.runner import Channel
from ..state.session import Session
from ..widgets import commit_typing

_EXPORT_GRACE_SECONDS = 1


class Closing(QObject):
    """The sequence of checks and questions that runs before the window closes."""

    def __init__(
        self, window: QWidget, session: Session, saving: Saving, close: Callable[[], None]
    ) -> None:
        super().__init__(window)
        self._window = window
        self._runner = session.runner
        self._saving = saving
        self._close = close
        self._waits_for_export = False
        self._runner.activity_changed.connect(self._on_activity)
        session.failed.connect(self._stay_open)

    def begin(self) -> None:
        commit_typing(self._window)
        self._runner.finish(Channel.SAVE)
        self._runner.finish(Channel.EXPORT, _EXPORT_GRACE_SECONDS)
        if not self._runner.is_busy(Channel.EXPORT):
            self._ask_about_unsaved_work()
            return
        ask(
            self._window,
            _("An export is in progress"),
            _("An export is still running. If you stop it, the file will not be created."),
            Reply(_("Close when it is done"), self._wait_for_export),
            Reply(_("Stop it"), self._ask_about_unsaved_work, is_destructive=True),
        )

    def _ask_about_unsaved_work(self) -> None:
        self._saving.when_safe(self._close)

    def _wait_for_export(self) -> None:
        self._waits_for_export = True
        self._on_activity()

    def _on_activity(self) -> None:
        if self._waits_for_export and not self._runner.is_busy(Channel.EXPORT):
            QTimer.singleShot(0, self, self._go_on)  # by then a failure has been reported

    def _go_on(self) -> None:
        if self._waits_for_export:
            self._waits_for_export = False
            self.begin()

    def _stay_open(self) -> None:
        """Cancel a pending close, so that the user can read the error message."""
        self._waits_for_export = False
