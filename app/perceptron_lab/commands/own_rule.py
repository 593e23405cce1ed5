"""Using the student's own rule, and reloading it when its file changes."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer
from PySide6.QtWidgets import QWidget

from perceptron_core.base.errors import InputError
from perceptron_core.base.language import _
from perceptron_core.learning.forms.own_rule import LEFT_TO_THE_RULE, OwnRule, read_rule
from perceptron_core.learning.settings.declared import DEFAULTS
from perceptron_core.runs.lab import Lab

from ..dialogs.basic import ask_to_open
from ..state.session import Session
from ..workspace.workspace import Workspace

_SETTLE_MS = 150  # an editor may write a file in several steps


class RuleWatcher(QObject):
    """The commands that load a custom update rule, and reload it when its file changes.

    Every lab that uses the file runs its latest version. Only a pinned run keeps its old code.
    """

    def __init__(self, window: QWidget, session: Session, workspace: Workspace) -> None:
        super().__init__(window)
        self._window = window
        self._session = session
        self._document = session.document
        self._workspace = workspace
        self._latest: dict[Path, OwnRule] = {}
        self._watcher = QFileSystemWatcher(self)
        self._timer = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._timer.timeout.connect(self._reload)
        self._watcher.fileChanged.connect(lambda: self._timer.start())
        self._document.changed.connect(self._keep_up)

    def ask(self) -> None:
        ask_to_open(self._window, _("A Python file with update(w, x, y, t)"), self._use)

    def stop(self) -> None:
        self._document.edit(replace(self._document.lab, rule=None))

    def _use(self, path: Path) -> None:
        try:
            rule = self._latest[path] = read_rule(path)
        except InputError as error:
            self._session.report(error)
            return
        pinned = self._session.frame.pinned
        is_for_the_pin_alone = bool(
            pinned and pinned.lab.lacks(rule) and not self._document.lab.rule
        )
        self._workspace.revise(lambda lab: lab.given(rule), pinned_too=True)
        lab = self._document.lab
        if rule != lab.rule and not is_for_the_pin_alone:
            settings = lab.settings.changed(**{name: DEFAULTS[name] for name in LEFT_TO_THE_RULE})
            used = replace(lab, rule=rule, settings=settings)
            self._document.edit(used, reports_resets=True)
        self._keep_up()

    def _reload(self) -> None:
        for path in self._latest:
            try:
                self._latest[path] = read_rule(path)
            except InputError as error:
                if self._latest[path] == self._document.lab.rule:
                    self._session.report(error)
        self._keep_up()

    def _up_to_date(self, lab: Lab) -> Lab:
        if not (lab.rule and lab.rule.path):
            return lab
        latest = self._latest.setdefault(lab.rule.path, lab.rule)
        return lab if latest == lab.rule else replace(lab, rule=latest)

    def _keep_up(self) -> None:
        """Give every lab the latest version of its rule, and keep watching the files.

        An undo also needs this, because it restores a lab with the rule that it had then.
        """
        if self._latest or self._document.lab.rule:
            self._workspace.revise(self._up_to_date)
        # Editors that save by replacing the file end the watch on it, so it is set again.
        for path in map(str, filter(Path.exists, self._latest)):
            if path not in self._watcher.files():
                self._watcher.addPath(path)
