"""Check my answer: final weights or a whole table, and why they differ."""

import html
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLabel, QPlainTextEdit, QPushButton, QWidget

from perceptron_core.base.errors import InputError
from perceptron_core.base.job import Job
from perceptron_core.files.answer_table import answer_in
from perceptron_core.teaching.grading.answer import final_weights
from perceptron_core.teaching.grading.report import Report, check_answer

from ..graphics.text import rich
from ..state.model import Model
from ..state.runner import Channel
from ..widgets import Tool, button, column, row, text_label

_HINT = "Type your final weights, such as -3, 1, 1.\nOr paste your table of weights, step by step."
_IN_THE_FIELD = Qt.ShortcutContext.WidgetShortcut


class CheckPanel(Tool):
    def __init__(self, model: Model) -> None:
        super().__init__()
        session = model.session
        self._session = session
        self.answer = QPlainTextEdit(placeholderText=_HINT, tabChangesFocus=True)
        self.answer.setAccessibleName("Your answer")
        self.answer.setMaximumHeight(150)
        self.start = button("Check", self._check, "Ctrl+Enter")
        QShortcut(QKeySequence("Ctrl+Return"), self.answer, self._check, context=_IN_THE_FIELD)
        self.result = QLabel(wordWrap=True)
        self.result.setTextFormat(Qt.TextFormat.RichText)
        self.adopt: list[QPushButton] = []
        self._explanations = column()
        self._rows: list[QWidget] = []
        self.setLayout(
            column(
                self.answer, row(self.start, None), self.result, self._explanations, None, margin=8
            )
        )
        self.setMinimumWidth(260)
        self.answer.textChanged.connect(self._clear)
        session.document.changed.connect(self._clear)

    def take_keyboard(self) -> None:
        self.answer.setFocus()

    def _clear(self) -> None:
        self._session.runner.drop(Channel.CHECK)
        self.result.clear()
        for widget in self._rows:
            widget.hide()
            widget.deleteLater()
        self.adopt = []
        self._rows = []

    def _check(self) -> None:
        lab, text = self._session.document.lab, self.answer.toPlainText().strip()

        def work(job: Job) -> Report:
            answer = (
                answer_in(text.encode(errors="replace"), lab)
                if "\n" in text
                else final_weights(text)
            )
            return check_answer(lab, answer, job)

        def refuse(error: InputError) -> None:
            self.result.setText(html.escape(error.cause))

        self._clear()
        self._session.runner.submit(Channel.CHECK, work, self._show, refuse, patience=0.1)

    def _show(self, report: Report) -> None:
        theme = self._session.theme
        self.result.setText("".join(f"<p>{rich(line, theme)}</p>" for line in report.lines))
        for each in report.explanations:
            self._rows.append(text_label(each.text))
            changes = each.settings_to_adopt
            if changes:
                self.adopt.append(button("Use this convention", partial(self._use, changes)))
                self._rows.append(self.adopt[-1])
        for widget in self._rows:
            self._explanations.addWidget(widget)

    def _use(self, changes: dict[str, Any]) -> None:
        if self._session.change_settings(**changes):
            self._check()
