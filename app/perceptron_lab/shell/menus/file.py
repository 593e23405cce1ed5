"""The File and Examples menus."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from perceptron_assets import EXAMPLES
from perceptron_core.base.language import _, pgettext

from ...commands.exports import Exports
from ...commands.opening import Files
from ...commands.own_rule import RuleWatcher
from ...commands.saving import Saving, recent_files
from ...state.session import Session
from ...widgets import without_mnemonic
from ...workspace.workspace import Workspace
from ..actions import Actions


class FileMenu(QObject):
    """The File menu, for opening, saving and exporting."""

    def __init__(
        self,
        actions: Actions,
        session: Session,
        workspace: Workspace,
        files: Files,
        saving: Saving,
        exports: Exports,
        rules: RuleWatcher,
    ) -> None:
        super().__init__(actions)
        self._document = session.document
        self._workspace = workspace
        self._files = files
        command = actions.command
        self.new = command(_("&New"), files.new, "Ctrl+N")
        self.open = command(_("&Open…"), files.ask_open, "Ctrl+O")
        self._recent = QMenu(_("Open &recent"), actions.window)
        self._recent.aboutToShow.connect(self._list_recent)
        self.preview = command(_("Choose &label and classes…"), files.reopen_preview, "Ctrl+L")
        self.load_test = command(_("Load &test points…"), files.ask_test, "Ctrl+T")
        self.remove_test = command(_("Remove test points"), files.remove_test)
        self.own_rule = command(_("&Use my own rule…"), rules.ask)
        self.no_own_rule = command(_("Stop using my rule"), rules.stop)
        self.save = command(_("&Save lab"), saving.save, "Ctrl+S")
        self.save_as = command(_("Save lab &as…"), saving.save_as, "Ctrl+Shift+S")
        self.export = command(_("&Export…"), exports.ask, "Ctrl+Shift+E")
        self.export_trace = command(
            _("Export trace"), exports.trace, "Ctrl+E", tip=_("Export the trace as CSV")
        )
        actions.give_icon(self.export_trace, "export")
        self.quit = command(_("&Quit"), actions.window.close, "Ctrl+Q")
        self.quit.setMenuRole(QAction.MenuRole.QuitRole)
        self.menu = actions.menu(
            _("&File"),
            [self.new, self.open, self._recent.menuAction()],
            [self.preview, self.load_test, self.remove_test, self.own_rule, self.no_own_rule],
            [self.save, self.save_as, self.export],
            [self.quit],
        )
        workspace.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        lab = self._document.lab
        self.preview.setEnabled(self._workspace.current.source is not None)
        self.remove_test.setVisible(lab.test is not None)
        self.no_own_rule.setVisible(lab.rule is not None)

    def _list_recent(self) -> None:
        self._recent.clear()
        for path in recent_files():
            self._recent.addAction(
                without_mnemonic(path), partial(self._files.open_path, Path(path))
            )
        if self._recent.isEmpty():
            self._recent.addAction(_("No recent files")).setEnabled(False)


class ExamplesMenu:
    """The Examples menu, with the built-in data sets, generators and practice problems."""

    def __init__(self, actions: Actions, files: Files, practise: Callable[[], None]) -> None:
        self.examples = {
            name: actions.command(
                pgettext("title", example.title), partial(files.open_example, name)
            )
            for name, example in EXAMPLES.items()
        }
        self.generate = actions.command(_("&Generate…"), files.ask_generate, "Ctrl+G")
        self.practise = actions.command(_("A &practice problem"), practise)
        examples = list(self.examples.values())
        self.menu = actions.menu(_("E&xamples"), examples, [self.generate, self.practise])
