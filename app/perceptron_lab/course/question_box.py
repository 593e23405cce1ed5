"""The question in the lesson pane: buttons for choices, and one box for each number."""

from functools import partial
from typing import cast

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QStandardItemModel
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QGridLayout,
    QLineEdit,
    QMainWindow,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from perceptron_core.base.language import N_, _
from perceptron_core.course.lesson import Page
from perceptron_core.course.questions.boxes import spread
from perceptron_core.course.questions.choices import LETTERS
from perceptron_core.course.questions.table import QUESTIONS
from perceptron_core.learning.forms.notation import MOST_ENTRIES
from perceptron_core.runs.moment import Asked, Moment, ViewName

from ..widgets import Field, NamedLabel, button, column, holding, row
from .course import LessonTools
from .page_words import PageWords, lines_of
from .typesetter import Typesetter

_ON_THE_CANVAS = {
    Asked.ROW: N_("You can also click the point."),
    Asked.WEIGHTS: N_("You can also drag the tip of w."),
}
_NO_PAGE = Page(Moment())
_BOXES_IN_A_ROW = 3
_BOX_WIDTH = 64
_RICH = Qt.TextFormat.RichText


class ChoiceButton(QPushButton):
    """A button whose text can wrap and contain formulas."""

    def __init__(self, letter: str) -> None:
        super().__init__()
        self.setObjectName("choice")
        self.setAccessibleName(_("Choice {letter}").format(letter=letter))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Minimum)
        self.label = NamedLabel(self.accessibleName(), _RICH)
        self.label.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._layout = column(self.label)
        self._layout.setContentsMargins(12, 9, 8, 9)
        self.setLayout(self._layout)

    def say(self, html_text: str, verdict: str) -> None:
        """Set the text and the verdict. The style sheet colours the border by the verdict."""
        self.label.setText(html_text)
        self.setAccessibleDescription(self.label.accessibleDescription())
        if verdict != self.property("verdict"):
            self.setProperty("verdict", verdict)
            self.style().polish(self)

    def sizeHint(self) -> QSize:
        return self._layout.minimumSize()

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


class NumberBox(Field):
    """The box for one number."""

    vector_pasted = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.name = NamedLabel("", _RICH)
        self.name.setWordWrap(False)
        self.passed_while_empty += (Qt.Key.Key_H,)  # H closes the question again

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.matches(QKeySequence.StandardKey.Paste):
            self.vector_pasted.emit(QApplication.clipboard().text())


class QuestionBox(QWidget):
    """The widget that shows the quiz's question and passes the reader's answers to the quiz."""

    asking = Signal(bool)
    """Whether a prediction is being asked for. The headline would then reveal the answer."""
    replied = Signal(QWidget)
    """Emitted with the widget that shows the feedback, so that it can be scrolled into view."""

    def __init__(self, course: LessonTools) -> None:
        super().__init__()
        quiz = course.quiz
        self._session = course.session
        self._quiz = quiz
        self._setter = Typesetter(self._session.theme)
        self._names: list[str] = []
        self._open: object = None
        self.kind = QComboBox()
        self.kind.setAccessibleName(_("What to predict"))
        for name, question in QUESTIONS.items():
            self.kind.addItem(question.title, name.value)
        self.prompt = NamedLabel(_("Question"), _RICH)
        self.choices = [ChoiceButton(letter) for letter in LETTERS]
        self.boxes = [NumberBox() for _place in range(MOST_ENTRIES)]
        self.check = button(_("Check"), self._check)
        self.check.setObjectName("primary")
        self.alternative = button("", quiz.answer_without_a_number)
        self.reply = NamedLabel(_("Reply"), _RICH)
        self.reveal = button(_("Show the answer"), quiz.reveal)
        self.reveal.setObjectName("link")
        grid = QGridLayout()
        grid.setColumnStretch(2 * _BOXES_IN_A_ROW, 1)
        for place, box in enumerate(self.boxes):
            down, across = divmod(place, _BOXES_IN_A_ROW)
            grid.addWidget(box.name, down, 2 * across)
            grid.addWidget(box, down, 2 * across + 1)
            box.returnPressed.connect(partial(self._go_on_from, place))
            box.textEdited.connect(self._note_typing)
            box.vector_pasted.connect(self._fill_boxes)
        self._numbers = holding(column(grid, row(self.check, self.alternative, None)))
        parts = (self.kind, self.prompt, *self.choices, self._numbers, self.reply)
        self.setLayout(column(*parts, row(self.reveal, None), spacing=7))
        for place, choice in enumerate(self.choices):
            choice.clicked.connect(partial(self._pick, place))
        self.kind.activated.connect(lambda: quiz.choose(Asked(self.kind.currentData())))
        quiz.changed.connect(self._follow_quiz)
        self.hide()

    @property
    def is_wanted(self) -> bool:
        session = self._session
        return bool(
            self._quiz.page or (session.shown.hides_future and len(session.document.lab.data))
        )

    # The keyboard.

    def waiting_field(self) -> QLineEdit | None:
        """Return the box that should receive a number typed anywhere in the window."""
        boxes = self.boxes[: len(self._names)] if self._open else []
        return next((box for box in boxes if not box.text()), next(iter(boxes), None))

    def wants(self, text: str) -> bool:
        """Return whether a typed character is part of an answer rather than a shortcut."""
        page = self._quiz.page
        is_a_choice = (
            page and self._quiz.is_waiting and text.upper() in [*LETTERS[: len(page.choices)]]
        )
        return bool(is_a_choice or (self._open and text in [*"0123456789-.("]))

    def take(self, text: str) -> None:
        if text.isalpha():
            self._pick(LETTERS.index(text.upper()))
        elif field := self.waiting_field():
            field.setFocus()
            field.insert(text)
            self._note_typing()

    # Answering.

    def _texts(self) -> list[str]:
        return [box.text() for box in self.boxes[: len(self._names)]]

    def _note_typing(self) -> None:
        self._quiz.unchecked = self._texts() if any(map(str.strip, self._texts())) else []

    def _fill_boxes(self, pasted: str) -> None:
        for box, text in zip(self.boxes, spread(pasted, self._names) or [], strict=False):
            box.setText(text)
        self._note_typing()

    def _go_on_from(self, place: int) -> None:
        """Handle Enter: move to an empty box, or check the answer if all boxes are filled."""
        if not place and not any(self._texts()[1:]):
            self._fill_boxes(self.boxes[0].text())
        if all(self._texts()):
            self._check()
        elif field := self.waiting_field():
            field.setFocus()

    def _check(self) -> None:
        self._quiz.answer(self._texts())
        marking = self._quiz.marking
        if marking and marking.is_right:
            self.window().setFocus()  # so that the keys step the run again
        elif self._open:
            self.boxes[0].setFocus()
            self.boxes[0].selectAll()

    def _pick(self, place: int) -> None:
        self._quiz.pick(place)
        self.choices[place].label.announce()
        self.replied.emit(self.choices[place])

    def _follow_quiz(self) -> None:
        quiz = self._quiz
        if not (quiz.marking or quiz.unchecked):
            for box in self.boxes:
                box.clear()
        self.refresh(self._setter)
        if quiz.marking or quiz.is_answered:
            self.reply.announce()
            self.replied.emit(self.reply)

    # Showing.

    def refresh(self, setter: Typesetter) -> None:
        session, quiz = self._session, self._quiz
        self._setter = setter
        was_open = self._open
        is_open = self.is_wanted and quiz.takes_numbers
        self._open = (quiz.kind, session.document.store.number) if is_open else None
        if not self._open and any(box.hasFocus() for box in self.boxes):
            self.window().setFocus()
        if self.is_wanted:
            words = PageWords(quiz.page or _NO_PAGE, session.frame, setter)
            self._show_prompt(words)
            self._show_choices(words)
            self._show_boxes()
            self._show_reply(words)
        self.setVisible(self.is_wanted)
        self.asking.emit(self.is_wanted and session.shown.hides_future)
        if self._open and self._open != was_open and not self._is_a_panel_in_use():
            self.boxes[0].setFocus()

    def _is_a_panel_in_use(self) -> bool:
        window = cast(QMainWindow, self.window())
        focused, centre = window.focusWidget(), window.centralWidget()
        return bool(focused and centre and focused.isVisible() and not centre.isAncestorOf(focused))

    def _show_prompt(self, words: PageWords) -> None:
        quiz = self._quiz
        results = self._session.results
        usual = quiz.question.prompt(quiz.now) if quiz.question and quiz.now else ""
        self.prompt.setText(f"<b>{words.prompt(usual)}</b>")
        self.kind.setVisible(not quiz.page)
        self.kind.setCurrentIndex(self.kind.findData((quiz.kind or quiz.chosen).value))
        for place, question in enumerate(QUESTIONS.values()):
            is_suited = bool(results and question.suits(results.run))
            cast(QStandardItemModel, self.kind.model()).item(place).setEnabled(is_suited)

    def _show_choices(self, words: PageWords) -> None:
        quiz = self._quiz
        choices = words.page.choices
        for place, control in enumerate(self.choices):
            control.setVisible(place < len(choices))
        for place, (choice, control) in enumerate(zip(choices, self.choices, strict=False)):
            is_picked = place in quiz.picked
            shows_reason = is_picked or (quiz.is_answered and choice.is_right)
            reason = words.reason(place, is_picked) if shows_reason else ""
            verdict = "right" if choice.is_right else "wrong"
            control.say(lines_of(words.choice(place), reason), verdict if shows_reason else "")

    def _show_boxes(self) -> None:
        quiz = self._quiz
        question = quiz.question
        self._names = question.boxes(quiz.now) if question and quiz.now else []
        self._numbers.setVisible(bool(self._open))
        for place, box in enumerate(self.boxes):
            box.setVisible(place < len(self._names))
            box.name.setVisible(place < len(self._names))
        for name, box in zip(self._names, self.boxes, strict=False):
            box.name.setText(self._setter.rich(name if quiz.kind is Asked.ROW else f"{name} ="))
            box.setAccessibleName(name)
            box.setMinimumWidth(_BOX_WIDTH // 2)
            box.setMaximumWidth(round(_BOX_WIDTH * self._setter.theme.scale))
        alternative = question and question.alternative
        self.alternative.setText(alternative.title if alternative else "")
        self.alternative.setVisible(bool(alternative))

    def _show_reply(self, words: PageWords) -> None:
        quiz = self._quiz
        frame = self._session.frame
        is_closed = bool(quiz.page and quiz.is_answered)
        said = quiz.marking.in_full if quiz.marking else ""
        has_canvas = ViewName.CANVAS in frame.shown.stage and frame.lab.data.features <= 2
        if not said and is_closed and quiz.question and quiz.now:
            said = quiz.question.answer(quiz.now)
        elif not (said or is_closed) and has_canvas and quiz.kind in _ON_THE_CANVAS:
            said = f"«quiet|{_(_ON_THE_CANVAS[quiz.kind])}»"
        self.reply.setText(words.answer(said) if is_closed else self._setter.rich(said))
        self.reply.setVisible(bool(self.reply.text()))
        self.reveal.setVisible(not is_closed)
