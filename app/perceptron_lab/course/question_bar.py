"""The strip that asks for a prediction while the future is hidden, and marks the guess."""

from typing import cast

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QStandardItemModel
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from perceptron_core.base.language import N_, _
from perceptron_core.course.lesson import Page
from perceptron_core.course.questions.choices import LETTERS
from perceptron_core.course.questions.table import QUESTIONS
from perceptron_core.runs.moment import Asked, Moment, ViewName

from ..widgets import Field, button, column, holding, row
from .course import Course
from .page_words import PageWords, bold, lines_of
from .prose import MARGIN_OF_TEXT, Prose, fit_for
from .typesetter import Typesetter

_ON_THE_CANVAS = {
    Asked.ROW: N_("Click its point, or type its number."),
    Asked.WEIGHTS: N_("Drag the tip, or type it."),
}
_NO_PAGE = Page(Moment())
_EXAMPLES = {
    Asked.ROW: N_("row, or none"),
    Asked.WEIGHTS: "1, -2, 0.5",
    Asked.UPDATES: N_("T, or never"),
}


class QuestionBar(QWidget):
    asking = Signal(bool)
    """While it is, it takes the result's place."""

    def __init__(self, course: Course) -> None:
        super().__init__()
        session = course.session
        quiz = course.quiz
        self._session = session
        self._quiz = quiz
        self._open: object = None
        """This question is waiting for a typed guess."""
        self.text = Prose(_("Question"))
        self.kind = QComboBox()
        self.kind.setAccessibleName(_("What to predict"))
        for name, question in QUESTIONS.items():
            self.kind.addItem(question.title, name.value)
        self.guess = Field()
        self.guess.setAccessibleName(_("Your guess"))
        self.guess.passed_while_empty += (Qt.Key.Key_H,)  # which closes the question again
        self.check = button(_("Check"), self._check)
        self.reveal = button(_("Reveal"), quiz.reveal, _("Show what happens"))
        bottom = row(self.kind, self.reveal)
        bottom.setStretchFactor(self.kind, 1)
        self._controls = holding(column(row(self.guess, self.check), bottom, None, spacing=3))
        layout = row(self.text, self._controls, margin=8, spacing=16)
        layout.setStretchFactor(self.text, 1)
        self.setLayout(layout)
        self.hide()
        self.guess.returnPressed.connect(self.check.click)
        self.guess.textChanged.connect(self._note_typing)
        self.text.linkActivated.connect(quiz.answer)
        self.kind.activated.connect(lambda: quiz.choose(Asked(self.kind.currentData())))
        quiz.changed.connect(self._clear_guess)
        for signal in (quiz.changed, session.view_changed, session.document.changed):
            signal.connect(self._refresh)

    def waiting_field(self) -> QLineEdit | None:
        """A number that is typed anywhere is meant for this field, if there is one."""
        return self.guess if self._open else None

    def _check(self) -> None:
        self._quiz.answer(self.guess.text())
        self.text.announce()
        marking = self._quiz.marking
        if self._open and not (marking and marking.is_right):
            self.guess.setFocus()
            self.guess.selectAll()

    def _note_typing(self, text: str) -> None:
        self._quiz.unchecked = text if self._open else ""

    def _clear_guess(self) -> None:
        if not self._quiz.marking:
            self.guess.clear()

    def _refresh(self) -> None:
        session = self._session
        quiz = self._quiz
        hides_future = session.shown.hides_future
        is_wanted = bool(quiz.page or (hides_future and len(session.document.lab.data)))
        was_open = self._open
        takes_a_guess = is_wanted and (quiz.kind or quiz.offers_choices)
        self._open = (quiz.kind, session.document.store.number) if takes_a_guess else None
        if self.guess.hasFocus() and not self._open:
            self.window().setFocus()
        if is_wanted:
            self._fill()
        self.setVisible(is_wanted)
        self.asking.emit(is_wanted and hides_future)
        if self._open and self._open != was_open and not self._is_a_panel_in_use():
            self.guess.setFocus()

    def _is_a_panel_in_use(self) -> bool:
        focused = self.window().focusWidget()
        centre = self.parentWidget()
        return bool(focused and centre and focused.isVisible() and not centre.isAncestorOf(focused))

    def _fill(self) -> None:
        quiz = self._quiz
        frame = self._session.frame
        page = quiz.page
        has_a_stage = not page or page.has_a_stage
        lines = 3 if frame.shown.hides_future and has_a_stage else 1
        topic = page and (page.key, page.prompt, page.choices)
        self.text.say(self._compose, frame.theme, topic, lines, fit_for(has_a_stage, True))
        margin = 0 if has_a_stage else round(MARGIN_OF_TEXT * frame.theme.scale)
        self.text.setContentsMargins(margin, margin // 2, 0, 0)
        self._controls.setFont(frame.theme.font(13))
        self._controls.setFixedWidth(round((200 if page else 270) * frame.theme.scale))
        has_use = self._open or not (page and frame.is_presenting)
        self._controls.setVisible(quiz.revealed is None and bool(has_use))
        self.kind.setVisible(not page)
        self.kind.setCurrentIndex(self.kind.findData((quiz.kind or quiz.chosen).value))
        for place, question in enumerate(QUESTIONS.values()):
            is_suited = bool(frame.results and question.suits(frame.results.run))
            cast(QStandardItemModel, self.kind.model()).item(place).setEnabled(is_suited)
        for control in (self.guess, self.check):
            control.setVisible(bool(self._open or not page))
        self.guess.setPlaceholderText(self._example())

    def _example(self) -> str:
        quiz = self._quiz
        if quiz.page and quiz.offers_choices:
            return ", ".join(LETTERS[: len(quiz.page.choices)])
        return _(_EXAMPLES[quiz.kind]) if quiz.kind else ""

    def _compose(self, setter: Typesetter) -> str:
        quiz = self._quiz
        frame = self._session.frame
        words = PageWords(quiz.page or _NO_PAGE, frame, setter)
        if quiz.page and quiz.revealed is not None:
            return words.question(quiz.revealed)
        style = f"text-decoration: none; color: {frame.theme.hex('ink')}"
        choices = (
            f'<a href="{letter}" style="{style}">{line}</a>'
            for letter, line in zip(LETTERS, words.choices(quiz.picked), strict=False)
        )
        return lines_of(bold(words.prompt(is_asking=True)), *choices, setter.rich(self._remark()))

    def _remark(self) -> str:
        frame = self._session.frame
        if marking := self._quiz.marking:
            return marking.in_full
        has_canvas = ViewName.CANVAS in frame.shown.stage and frame.lab.data.features <= 2
        if has_canvas and frame.asks in _ON_THE_CANVAS:
            return f"«quiet|{_(_ON_THE_CANVAS[frame.asks])}»"
        return ""
