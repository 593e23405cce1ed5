"""Ownership of the main window."""

import gc
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer

from perceptron_core.base.errors import InputError
from perceptron_core.base.language import _, language_in_use

from ..dialogs.basic import ask_to_go_on
from ..state.runner import Channel
from ..state.warmup import warm_up
from .languages import code_for, remember_language, set_language
from .window import Window

_WARM_UP_MS = 150


class Host(QObject):
    """The owner of the main window, which replaces it when the language changes.

    A window's text is set when it is built, so another language needs a new window.
    """

    def __init__(self) -> None:
        super().__init__()
        self._open_window()
        self._runners = [self.window.session.runner]
        """The current window's runner, and those of earlier windows with unfinished tasks."""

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
            session.noted.emit(_("An export is in progress. Change the language once it is done."))
            return
        if session.runner.is_busy(Channel.SAVE):
            session.noted.emit(_("The lab is being saved. Change the language once that is done."))
            return
        if code_for(choice) == language_in_use():
            remember_language(choice)
        elif any(each.history.count() for each in self.window.workspace.workbooks):
            warning = _(
                "Your work stays open, but what you have done so far can no longer be undone."
            )
            ask_to_go_on(
                self.window, _("Change the language"), warning, partial(self._switch_to, choice)
            )
        else:
            self._switch_to(choice)

    def _switch_to(self, choice: str) -> None:
        session = self.window.session
        before = language_in_use()
        try:
            set_language(code_for(choice))
        except InputError as error:
            set_language(before)
            session.report(error)
            return
        remember_language(choice)
        self._replace_window()

    def _replace_window(self) -> None:
        """Open a new window, and close the old one once its work has been transferred."""
        old = self.window
        old.arrangement.store()
        self._open_window()
        self.window.take_over(old)
        old.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        old.close_without_asking()
        gc.disable()  # the old runner re-enabled automatic collection, but the new one manages it
        self._runners = [runner for runner in self._runners if runner.is_stuck]
        self._runners.append(self.window.session.runner)
        self.window.restoring.offer()
        self.warm_up_soon()
