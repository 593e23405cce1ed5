"""Keeps the one window. Its words are set as it is built, so another language needs a new one."""

from PySide6.QtCore import QObject, Qt, QTimer

from perceptron_core.base.errors import InputError
from perceptron_core.base.language import _, language_in_use

from ..state.runner import Channel
from ..state.warmup import warm_up
from .languages import code_for, remember_language, speak
from .window import Window

_WARM_UP_MS = 150


class Host(QObject):
    def __init__(self) -> None:
        super().__init__()
        self._open_window()
        self._runners = [self.window.session.runner]

    def _open_window(self) -> None:
        self.window = Window()
        # The menu that was clicked must have closed before its window does.
        self.window.language_chosen.connect(
            self._change_language, Qt.ConnectionType.QueuedConnection
        )
        self.window.show()

    def warm_up_soon(self) -> None:
        window = self.window
        QTimer.singleShot(_WARM_UP_MS, window, lambda: warm_up(window.session.runner))

    @property
    def is_stuck(self) -> bool:
        return any(runner.is_stuck for runner in self._runners)

    def _change_language(self, choice: str) -> None:
        session = self.window.session
        if session.runner.is_busy(Channel.EXPORT):
            session.noted.emit(_("An export is under way. Change the language once it is done."))
            return
        session.runner.finish(Channel.SAVE)
        before = language_in_use()
        try:
            speak(code_for(choice))
        except InputError as error:
            speak(before)
            session.report(error)
            return
        remember_language(choice)
        if language_in_use() != before:
            self._replace_window()

    def _replace_window(self) -> None:
        """All the work moves over, saved or not. Only the steps to undo stay behind."""
        old = self.window
        old.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        old.close_without_asking()
        self._open_window()
        self.window.model.lessons.take_over(old.session.document)
        self._runners.append(self.window.session.runner)
        self.warm_up_soon()
