"""Using the student's own rule, and reloading it when its file changes."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer
from PySide6.QtWidgets import QWidget

from perceptron_core.base.errors import InputError
from perceptron_core.formats.rule_file import read_rule
from perceptron_core.runs.problem import LEFT_TO_THE_RULE
from perceptron_core.settings.settings import DEFAULTS

from ..dialogs.basic import ask_to_open
from ..state.session import Session

_SETTLE_MS = 150  # an editor may write a file in several steps


class RuleWatcher(QObject):
    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self._window, self._session, self._document = window, session, session.document
        self._watcher = QFileSystemWatcher(self)
        self._timer = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._timer.timeout.connect(self._reload)
        self._watcher.fileChanged.connect(lambda: self._timer.start())
        self._document.changed.connect(self._watch)

    def ask(self) -> None:
        ask_to_open(self._window, "A Python file with update(w, x, y, t)", self._use)

    def stop(self) -> None:
        self._document.edit("Stop using my rule", replace(self._document.lab, rule=None))

    def _use(self, path: Path) -> None:
        try:
            rule, lab = read_rule(path), self._document.lab
        except InputError as error:
            self._session.report(error)
            return
        if rule != lab.rule:
            settings = lab.settings.changed(**{name: DEFAULTS[name] for name in LEFT_TO_THE_RULE})
            self._document.edit("Use my rule", replace(lab, rule=rule, settings=settings))
        self._watch()

    def _reload(self) -> None:
        if (rule := self._document.lab.rule) and rule.path:
            self._use(rule.path)

    def _watch(self) -> None:
        """Editors that save by replacing the file end the watch on it, so it is set again."""
        rule = self._document.lab.rule
        wanted = [str(rule.path)] if rule and rule.path and rule.path.exists() else []
        if (watched := self._watcher.files()) != wanted:
            for path in watched:
                self._watcher.removePath(path)
            for path in wanted:
                self._watcher.addPath(path)
