"""The "Check my answer" panel, which checks final weights or a table and explains any errors."""

import html
from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLabel, QPlainTextEdit, QPushButton, QScrollArea, QWidget

from perceptron_core.base.errors import InputError
from perceptron_core.base.job import Job
from perceptron_core.base.language import N_, _
from perceptron_core.course.grading.report import Grader, Report
from perceptron_core.course.homework import wording
from perceptron_core.data.generators import PENCIL
from perceptron_core.exact.writing import subscripted

from ...graphics.text import rich
from ...state.model import Model
from ...state.runner import Channel
from ...widgets import NamedLabel, Tool, button, column, holding, row, text_label

_HINT = N_("Type your final weights, such as -3, 1, 1.\nOr paste your table, step by step.")
_IN_THE_FIELD = Qt.ShortcutContext.WidgetShortcut


class CheckPanel(Tool):
    """The panel that checks one typed answer against the current run."""

    def __init__(self, model: Model, practise: Callable[[], None]) -> None:
        super().__init__()
        session = model.session
        self._session = session
        self.problem = NamedLabel(_("The problem"))
        self.answer = QPlainTextEdit(placeholderText=_(_HINT), tabChangesFocus=True)
        self.answer.setAccessibleName(_("Your answer"))
        self.answer.setFixedHeight(96)
        self.start = button(_("Check"), self._check, "Ctrl+Enter")
        self.practise = button(
            _("Practice problem"), practise, _("Get a new problem to solve by hand")
        )
        QShortcut(QKeySequence("Ctrl+Return"), self.answer, self._check, context=_IN_THE_FIELD)
        self.result = QLabel(wordWrap=True)
        self.result.setTextFormat(Qt.TextFormat.RichText)
        self._revealed: list[str] = []
        self.reveal = button(_("Show the right answer"), lambda: self._reveal(self._revealed))
        self.reveal.hide()
        self.adopt: list[QPushButton] = []
        self._explanations = column()
        self._rows: list[QWidget] = []
        buttons = row(self.start, None, self.practise)
        parts = (
            self.problem,
            self.answer,
            buttons,
            self.result,
            self._explanations,
            self.reveal,
            None,
        )
        self._scroller = QScrollArea(widgetResizable=True)
        self._scroller.setFrameShape(QScrollArea.Shape.NoFrame)
        self._scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroller.setWidget(holding(column(*parts, margin=8)))
        self._scroller.verticalScrollBar().rangeChanged.connect(self._show_the_result)
        self.setLayout(column(self._scroller))
        self.setMinimumWidth(260)
        self.answer.textChanged.connect(self._clear)
        session.document.changed.connect(self._clear)
        session.results_changed.connect(self._state_the_problem)
        self._state_the_problem()

    def take_keyboard(self) -> None:
        self.answer.setFocus()

    def _state_the_problem(self) -> None:
        """Show the points and the conventions, if the lab is a problem to solve by hand."""
        lab = self._session.document.lab
        results = self._session.results
        is_by_hand = lab.recipe and lab.recipe.name == PENCIL and not lab.rule
        is_stated = bool(results and is_by_hand and wording.is_workable(lab.settings))
        self.problem.setVisible(is_stated)
        if results and is_stated:
            sentence = _("Point {number}: x = ({x}), y = {y}")
            points = [
                sentence.format(number=number, x=", ".join(x), y=y)
                for number, *x, y in wording.table_of_points(results.run)[1:]
            ]
            conventions = (f"• {each}" for each in wording.conventions_in_words(results.run))
            if results.run.alpha is not None:
                rows = wording.gram_table(results.run)[1:]
                points += [
                    "",
                    *(f"G{subscripted('', int(i))}ⱼ = ({', '.join(row)})" for i, *row in rows),
                ]
            self.problem.setText("\n".join([*points, "", *conventions]))

    def _show_the_result(self) -> None:
        if self.result.text():
            self._scroller.ensureWidgetVisible(self.result)

    def _clear(self) -> None:
        self._session.runner.drop(Channel.CHECK)
        self.result.clear()
        self.reveal.hide()
        for widget in self._rows:
            widget.hide()
            widget.deleteLater()
        self.adopt = []
        self._rows = []

    def _check(self) -> None:
        lab = self._session.document.lab
        text = self.answer.toPlainText().strip("\n ")

        def work(job: Job) -> tuple[Report, str]:
            grader = Grader(lab, job)
            return grader.check(text), grader.solution

        def refuse(error: InputError) -> None:
            self.result.setText(html.escape(error.cause))

        self._clear()
        self._session.runner.submit(Channel.CHECK, work, self._show, refuse, wait_seconds=0.1)

    def _say(self, lines: list[str]) -> None:
        theme = self._session.theme
        self.result.setText("".join(f"<p>{rich(line, theme)}</p>" for line in lines if line))

    def _reveal(self, lines: list[str]) -> None:
        self._say(lines)
        self.reveal.hide()

    def _show(self, found: tuple[Report, str]) -> None:
        report, solution = found
        self._say(report.lines)
        self._revealed = [*report.lines, *report.working, solution]
        self.reveal.setVisible(not report.matches and bool(solution or report.working))
        for each in report.causes:
            self._rows.append(text_label(each.text))
            changes = each.settings_to_adopt
            if changes:
                self.adopt.append(button(_("Use this convention"), partial(self._use, changes)))
                self._rows.append(self.adopt[-1])
        for widget in self._rows:
            self._explanations.addWidget(widget)

    def _use(self, changes: dict[str, Any]) -> None:
        if self._session.change_settings(**changes):
            self._check()
