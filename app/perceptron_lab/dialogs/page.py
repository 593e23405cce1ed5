"""The words of a page, and its question."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtGui import QCloseEvent, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QComboBox, QDialog, QFormLayout, QLineEdit, QPlainTextEdit, QWidget

from perceptron_core.base import limits, parsers
from perceptron_core.base.errors import InputError
from perceptron_core.base.language import N_, _
from perceptron_core.runs.run import Run
from perceptron_core.teaching.lesson import Lesson, Moment, Page, Panel, Shown
from perceptron_core.teaching.questions.table import QUESTIONS, Asked

from ..widgets import text_label
from .basic import Answer, ask, ok_and_cancel

_HINT = (
    "What should the class see here? {{T}}, {{w}}, {{mistakes}} and {{bound}} become the numbers."
)
Chosen = Callable[[Page, str], None]
"""This takes the page, and the lesson's title."""

_PANELS = {
    Panel.NONE: N_("None"),
    Panel.SETTINGS: N_("Settings"),
    Panel.TABLES: N_("Tables"),
    Panel.POINTS: N_("Points"),
    Panel.TRIALS: N_("Trials"),
    Panel.CHECK: N_("Check my answer"),
}


class PageDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        verb: str,
        title: str,
        page: Page,
        run: Run | None,
        chosen: Chosen,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(verb)
        self._page = page
        self._chosen = chosen
        self.title = QLineEdit(title, placeholderText="A name for the whole lesson")
        self.caption = QPlainTextEdit(page.caption, placeholderText=_HINT, tabChangesFocus=True)
        self.caption.setFixedSize(440, 96)
        self.suggestion = QLineEdit(
            page.suggestion, placeholderText=_("Something to try, if you like")
        )
        self.panel = QComboBox()
        for panel, name in _PANELS.items():
            self.panel.addItem(_(name), panel.value)
        shown = page.current.shown or Shown()
        self.panel.setCurrentIndex(max(0, self.panel.findData(shown.panel.value)))
        self.plays = QLineEdit(str(page.plays))
        self.plays.setToolTip("How many steps Page Down plays before it turns the page")
        self.question = QComboBox()
        self.question.addItem("None", "")
        for name, question in QUESTIONS.items():
            if name == page.question or (run and question.suits(run)):
                self.question.addItem(f"Predict: {question.title}", name.value)
        self.question.addItem("A question of my own", Asked.OPEN.value)
        self.question.setCurrentIndex(self.question.findData(page.question.value))
        self.prompt = QLineEdit(page.prompt)
        self.answer = QLineEdit(page.answer, placeholderText="Shown by Reveal, or by Page Down")
        self.problem = text_label()
        form = QFormLayout(self)
        form.setSizeConstraint(QFormLayout.SizeConstraint.SetFixedSize)
        form.addRow("Lesson", self.title)
        form.addRow("Caption", self.caption)
        form.addRow(_("Try"), self.suggestion)
        form.addRow(_("Panel that it opens"), self.panel)
        form.addRow("Steps that Page Down plays", self.plays)
        form.addRow("Question", self.question)
        form.addRow("In your words", self.prompt)
        form.addRow("Your answer", self.answer)
        form.addRow(self.problem)
        form.addRow(ok_and_cancel(self, verb)[0])
        QShortcut(QKeySequence("Ctrl+Return"), self, self.accept)
        self.question.currentIndexChanged.connect(self._show_question)
        self._show_question()
        (self.caption if title else self.title).setFocus()
        self._at_first = self._typed()

    def _typed(self) -> list[str]:
        fields = (self.title, self.suggestion, self.prompt, self.answer)
        return [self.caption.toPlainText(), *(field.text() for field in fields)]

    def _ask_before_dropping(self) -> None:
        if self._typed() == self._at_first:
            self.reject()
        else:
            discard = Answer("Discard it", self.reject, is_destructive=True)
            ask(self, "Typed text", "What you have typed is on no page yet.", discard)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Cancel):
            self._ask_before_dropping()
        else:
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.isVisible():
            event.ignore()
            self._ask_before_dropping()

    def _show_question(self) -> None:
        kind = Asked(self.question.currentData())
        self.prompt.setPlaceholderText(
            _("Leave empty for the usual words") if kind in QUESTIONS else ""
        )
        for field in (self.prompt, self.answer):
            field.setEnabled(bool(kind))

    def _with_panel(self, moment: Moment) -> Moment:
        panel = Panel(self.panel.currentData())
        return replace(moment, shown=moment.shown and replace(moment.shown, panel=panel))

    def accept(self) -> None:
        kind = Asked(self.question.currentData())
        prompt = self.prompt.text().strip() if kind else ""
        answer = self.answer.text().strip() if kind else ""
        try:
            if kind is Asked.OPEN and not prompt:
                raise InputError("Type your question.")
            steps = self.plays.text().strip() or 0
            page = replace(
                self._page.with_each_moment(self._with_panel),
                suggestion=self.suggestion.text().strip(),
                caption=self.caption.toPlainText().strip(),
                plays=parsers.named("The steps", parsers.whole(0, limits.UPDATES), steps),
                question=kind,
                prompt=prompt,
                answer=answer,
            )
            lesson = Lesson(self.title.text().strip())
        except InputError as error:
            self.problem.setText(str(error))
            return
        super().accept()
        self._chosen(page, lesson.title)
