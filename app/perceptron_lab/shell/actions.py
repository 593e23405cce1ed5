"""Creation of the window's actions."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QLineEdit, QMenu, QPlainTextEdit, QWidget

from ..state.model import Model
from ..widgets import commit_typing, field_of

TextField = QLineEdit | QPlainTextEdit


class Actions(QObject):
    """A factory for actions and menus, which keeps check marks and icons up to date."""

    def __init__(self, window: QWidget, model: Model) -> None:
        super().__init__(window)
        self.window = window
        self._session = model.session
        self._icons: dict[QAction, tuple[str, str]] = {}
        self._switches: dict[QAction, Callable[[], bool]] = {}
        self._painted_dark = model.session.theme.is_dark
        for signal in (model.session.view_changed, model.editor.tool_changed):
            signal.connect(self.refresh)

    def command(self, text: str, do: Callable[[], object], *keys: str, tip: str = "") -> QAction:
        """Create an action whose shortcuts work at once.

        The action is visible only if the caller adds it to a menu or a bar.
        """
        action = QAction(text, self)
        action.setShortcuts([QKeySequence(key) for key in keys if key])
        action.setToolTip(tip or action.iconText())
        if keys:
            shortcut = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            action.setToolTip(f"{action.toolTip()} ({shortcut})")
        action.setIconVisibleInMenu(False)
        # By default macOS moves entries that begin with “Setting” to the application menu.
        action.setMenuRole(QAction.MenuRole.NoRole)
        action.triggered.connect(lambda: commit_typing(self.window))
        action.triggered.connect(lambda: do())
        self.window.addAction(action)  # so that its key works while the menus are hidden
        return action

    def switch(
        self,
        text: str,
        toggle: Callable[[], object],
        is_on: Callable[[], bool],
        *keys: str,
        tip: str = "",
    ) -> QAction:
        action = self.command(text, toggle, *keys, tip=tip)
        action.setCheckable(True)
        action.setChecked(is_on())
        action.triggered.connect(self.refresh)
        self._switches[action] = is_on
        return action

    def for_fields(
        self, text: str, key: str, in_field: Callable[[Any], None], otherwise: Callable[[], object]
    ) -> QAction:
        """Create a Cut, Copy, Paste or Select All action that applies to the focused field.

        File dialogs on macOS get those shortcuts only through menu entries with exactly these
        names.
        """

        def do() -> None:
            focused = self.window.focusWidget()
            field = field_of(focused) or focused
            if isinstance(field, TextField):
                in_field(field)
            else:
                otherwise()

        action = QAction(text, self)
        action.setShortcut(QKeySequence(key))
        action.triggered.connect(do)
        self.window.addAction(action)
        return action

    def give_icon(self, action: QAction, icon: str, role: str = "ink") -> None:
        if self._icons.get(action) != (icon, role):
            self._icons[action] = icon, role
            action.setIcon(self._session.theme.icon(icon, role))

    def menu(self, title: str, *groups: list[QAction]) -> QMenu:
        """Return a menu with a separator between the groups of actions."""
        menu = QMenu(title, self.window)
        for group in groups:
            if not menu.isEmpty():
                menu.addSeparator()
            menu.addActions(group)
        return menu

    def refresh(self) -> None:
        for action, is_on in self._switches.items():
            action.setChecked(is_on())
        theme = self._session.theme
        if theme.is_dark != self._painted_dark:
            self._painted_dark = theme.is_dark
            for action, (icon, role) in self._icons.items():
                action.setIcon(theme.icon(icon, role))
