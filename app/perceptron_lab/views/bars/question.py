"""The strip that asks for a prediction while the future is hidden, and marks the guess."""

from typing import cast

from PySide6.QtCore import Signal
from PySide6.QtGui import QStandardItemModel
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from perceptron_core.teaching.captions import filled
from perceptron_core.teaching.questions.table import QUESTIONS, Asked

from ...graphics.sketch import rich, written
from ...state.quiz import Quiz
from ...state.session import Session
from ..widgets import Prose, button, column, row

_HOW = {
    Asked.ROW: ("Click its point, or type its number.", "row, or none"),
    Asked.WEIGHTS: ("Drag the tip, or type it.", "1, -2, 0.5"),
    Asked.UPDATES: ("", "T, or never"),
}


class QuestionBar(QWidget):
    asking = Signal(bool)
    """While it is, it takes the result's place."""

    def __init__(self, session: Session, quiz: Quiz) -> None:
        super().__init__()
        self._session, self._quiz = session, quiz
        self.text, self.kind, self.guess = Prose("Question"), QComboBox(), QLineEdit()
        self.kind.setAccessibleName("What to predict")
        for name, question in QUESTIONS.items():
            self.kind.addItem(question.title, name.value)
        self.guess.setAccessibleName("Your guess")
        self.check = button("Check", lambda: quiz.answer(self.guess.text()))
        self.reveal = button("Reveal", quiz.reveal, "Show what happens")
        self._controls = QWidget()
        top, bottom = row(self.guess, self.check), row(self.kind, self.reveal)
        bottom.setStretchFactor(self.kind, 1)
        self._controls.setLayout(column(top, bottom, None, spacing=3))
        layout = row(self.text, self._controls, margin=8, spacing=16)
        layout.setStretchFactor(self.text, 1)
        self.setLayout(layout)
        self.hide()
        self.guess.returnPressed.connect(self.check.click)
        self.kind.activated.connect(lambda: quiz.choose(Asked(self.kind.currentData())))
        quiz.changed.connect(self._clear_guess)
        for signal in (quiz.changed, session.view_changed, session.document.changed):
            signal.connect(self._refresh)

    def _clear_guess(self) -> None:
        if not self._quiz.marking:
            self.guess.clear()

    def _refresh(self) -> None:
        quiz, view = self._quiz, self._session.view
        is_wanted = bool(quiz.page or (view.hides_future and len(self._session.document.lab.data)))
        if is_wanted:
            self._fill()
        self.setVisible(is_wanted)
        self.asking.emit(is_wanted and view.hides_future)

    def _fill(self) -> None:
        quiz, session = self._quiz, self._session
        theme, page, results = session.view.theme, quiz.page, session.results
        self.text.say(
            "<br>".join(filter(None, self._lines())),
            theme.font(14),
            (page, self.width()),
            3 if session.view.hides_future else 1,
        )
        self._controls.setFont(theme.font(13))
        self._controls.setFixedWidth(round(270 * theme.scale))
        self._controls.setVisible(
            quiz.revealed is None and bool(quiz.kind or not session.view.is_presenting or not page)
        )
        self.kind.setVisible(not page)
        self.kind.setCurrentIndex(self.kind.findData((quiz.kind or quiz.chosen).value))
        for place, question in enumerate(QUESTIONS.values()):
            is_suited = bool(results and question.suits(results.run))
            cast(QStandardItemModel, self.kind.model()).item(place).setEnabled(is_suited)
        for control in (self.guess, self.check):
            control.setVisible(bool(quiz.kind or not page))
        self.guess.setPlaceholderText(_HOW[quiz.kind][1] if quiz.kind else "")

    def _lines(self) -> list[str]:
        quiz, view, now = self._quiz, self._session.view, self._session.frame.snapshot
        theme, page, kind = view.theme, quiz.page, view.asks
        own = written(filled(page.prompt, now, quiz.revealed is None), theme) if page else ""
        if page and quiz.revealed is not None:
            answer = written(filled(page.answer, now), theme)
            return [f"<b>{own}</b>" * bool(own), rich(quiz.revealed, theme), answer]
        if not (kind and now):
            return [f"<b>{own}</b>"]
        prompt = f"<b>{own or rich(QUESTIONS[kind].prompt(now), theme)}</b>"
        if not (marking := quiz.marking):
            has_canvas = "canvas" in self._session.stage and now.run.data.features <= 2
            return [prompt, rich(f"«quiet|{_HOW[kind][0] * has_canvas}»", theme)]
        return [prompt, rich(marking.in_full, theme)]
