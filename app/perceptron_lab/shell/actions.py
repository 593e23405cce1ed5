"""The window's actions by name, with their switches and icons kept up to date."""

from collections.abc import Callable

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QLineEdit, QMenu, QPlainTextEdit, QWidget

from ..state.session import Session
from ..views.widgets import commit_typing, field_of

_ICON_ROLES = {"positive": "positive", "negative": "negative"}


class Actions(QObject):
    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self._window, self._session = window, session
        self.named: dict[str, QAction] = {}
        self._icons: dict[str, str] = {}
        self._switches: dict[str, Callable[[], bool]] = {}
        self._painted: object = None
        for signal in (
            session.results_changed,
            session.view_changed,
            session.playback.state_changed,
        ):
            signal.connect(self.refresh)
        session.command_wanted.connect(lambda name: self.named[name].trigger())

    def add(
        self,
        menu: QMenu,
        name: str,
        text: str,
        do: Callable[[], object],
        *keys: str,
        icon: str = "",
        tip: str = "",
        on: Callable[[], bool] | None = None,
    ) -> QAction:
        """`on` makes it a switch, and says whether it is on."""
        action = self.named[name] = QAction(text, self, checkable=on is not None)
        action.setShortcuts([QKeySequence(key) for key in keys])
        shortcut = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip((tip or action.iconText()) + (f" ({shortcut})" if keys else ""))
        action.setIconVisibleInMenu(False)
        # By default macOS moves what begins with “Setting” into the application's menu.
        action.setMenuRole(QAction.MenuRole.QuitRole if name == "quit" else QAction.MenuRole.NoRole)
        action.triggered.connect(lambda: commit_typing(self._window))
        action.triggered.connect(lambda: do())
        menu.addAction(action)
        self._window.addAction(action)  # so that its key works while the menus are hidden
        if icon:
            self._icons[name] = icon
        if on:
            self._switches[name] = on
            action.triggered.connect(self.refresh)
        return action

    def add_for_fields(
        self, menu: QMenu, name: str, text: str, key: str, otherwise: Callable[[], object]
    ) -> None:
        """Cut, Copy, Paste or Select All, which go to the field that has the keyboard.

        macOS's file dialogs get those keys only through menu entries with exactly these words.
        """

        def do() -> None:
            focused = self._window.focusWidget()
            field = field_of(focused) or focused
            (getattr(field, name) if isinstance(field, QLineEdit | QPlainTextEdit) else otherwise)()

        action = self.named[name] = menu.addAction(text, QKeySequence(key), do)
        self._window.addAction(action)

    def add_switch(self, menu: QMenu, option: str, text: str, key: str) -> QAction:
        """For one of the view's options, by its name."""
        session = self._session

        def is_on() -> bool:
            return bool(getattr(session.view, option))

        return self.add(
            menu, option, text, lambda: session.set_view(**{option: not is_on()}), key, on=is_on
        )

    def refresh(self) -> None:
        session = self._session
        for name, is_on in self._switches.items():
            self.named[name].setChecked(is_on())
        theme = session.view.theme
        play = "pause" if session.playback.is_playing else "play"
        if self._painted != theme.is_dark:
            for name, icon in self._icons.items():
                self.named[name].setIcon(theme.icon(icon, _ICON_ROLES.get(icon, "ink")))
        if (self._painted, self._icons["play"]) != (theme.is_dark, play):
            self.named["play"].setIcon(theme.icon(play))
        self._painted, self._icons["play"] = theme.is_dark, play
