"""The part of the page dialog that edits the page's question and task."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QWidget

from perceptron_core.base import parsers
from perceptron_core.base.errors import InputError
from perceptron_core.base.language import _, pgettext
from perceptron_core.course.lesson import Page
from perceptron_core.course.questions.choices import LETTERS, Choice
from perceptron_core.course.questions.table import QUESTIONS
from perceptron_core.course.tasks import Goal, Task, goal_words, takes_a_number
from perceptron_core.exact.writing import typed_text
from perceptron_core.runs.moment import Asked
from perceptron_core.runs.run import Run

from ..widgets import holding, row


class ChoiceRow(QWidget):
    """The fields for one choice of a multiple-choice question."""

    def __init__(self, letter: str, choice: Choice) -> None:
        super().__init__()
        self.text = QLineEdit(choice.text, placeholderText=_("Choice"))
        self.text.setAccessibleName(_("Choice {letter}").format(letter=letter))
        self.reason = QLineEdit(
            choice.reason, placeholderText=_("Why this choice is right or wrong")
        )
        self.reason.setAccessibleName(_("The reason for {letter}").format(letter=letter))
        self.is_right = QCheckBox(_("Right"))
        self.is_right.setChecked(choice.is_right)
        self.setLayout(row(self.text, self.reason, self.is_right, spacing=3))

    @property
    def choice(self) -> Choice:
        reason = self.reason.text().strip()
        return Choice(self.text.text().strip(), reason, self.is_right.isChecked())


class QuestionForm(QWidget):
    """The form for a page's question and task."""

    changed = Signal()

    def __init__(self, page: Page, run: Run | None) -> None:
        super().__init__()
        self.kind = QComboBox()
        self.kind.addItem(_("None"), Asked.NOTHING.value)
        for name, question in QUESTIONS.items():
            if name == page.question or (run and question.suits(run)):
                title = _("Predict: {what}").format(what=question.title)
                self.kind.addItem(title, name.value)
        self.kind.addItem(_("Multiple choice"), Asked.CHOICE.value)
        self.kind.addItem(_("An open question"), Asked.OPEN.value)
        self.kind.setCurrentIndex(self.kind.findData(page.question.value))
        self.prompt = QLineEdit(page.prompt)
        given = dict(zip(LETTERS, page.choices, strict=False))
        self.choices = [ChoiceRow(each, given.get(each, Choice(""))) for each in LETTERS]
        self.answer = QLineEdit(
            page.answer, placeholderText=_("Appears after “Show the answer” or Page Down")
        )

        self.goal = QComboBox()
        self.goal.addItem(_("None"), "")
        for goal in Goal:
            self.goal.addItem(goal_words(goal), goal.value)
        self.goal.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.goal.view().setMinimumWidth(self.goal.view().sizeHintForColumn(0))
        self.number = QLineEdit(placeholderText=_("number"))
        self.number.setAccessibleName(_("The task's number"))
        self.number.setFixedWidth(80)
        if page.task:
            self.goal.setCurrentIndex(self.goal.findData(page.task.goal.value))
            self.number.setText(typed_text(page.task.number))
        self._lay_out()

        for combo in (self.kind, self.goal):
            combo.currentIndexChanged.connect(self._show_what_applies)
            combo.currentIndexChanged.connect(self.changed)
        for line in self.findChildren(QLineEdit):
            line.textChanged.connect(self.changed)
        for each in self.choices:
            each.is_right.toggled.connect(self.changed)
        self._show_what_applies()

    def _lay_out(self) -> None:
        form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow(_("Question"), self.kind)
        form.addRow(_("Question text"), self.prompt)
        for letter, each in zip(LETTERS, self.choices, strict=True):
            form.addRow(letter, each)
        form.addRow(pgettext("the author's", "Your answer"), self.answer)
        form.addRow(_("Task"), holding(row(self.goal, self.number)))
        self._form = form

    @property
    def asked(self) -> Asked:
        return Asked(self.kind.currentData())

    def _show_what_applies(self) -> None:
        usual = _("Leave empty for the default question") if self.asked in QUESTIONS else ""
        self.prompt.setPlaceholderText(usual)
        for field in (self.prompt, self.answer):
            self._form.setRowVisible(field, bool(self.asked))
        for each in self.choices:
            self._form.setRowVisible(each, self.asked is Asked.CHOICE)
        goal = self.goal.currentData()
        self.number.setVisible(bool(goal) and takes_a_number(Goal(goal)))

    def _task(self) -> Task | None:
        if not self.goal.currentData():
            return None
        goal = Goal(self.goal.currentData())
        if not takes_a_number(goal):
            return Task(goal)
        typed = parsers.without_thousands(self.number.text())
        return Task(goal, parsers.named(self.number.accessibleName(), parsers.not_negative, typed))

    def applied_to(self, page: Page) -> Page:
        asked = self.asked
        prompt = self.prompt.text().strip() if asked else ""
        if asked and asked not in QUESTIONS and not prompt:
            raise InputError(_("Type your question."))
        choices = [each.choice for each in self.choices if asked is Asked.CHOICE]
        if any(choice.reason and not choice.text for choice in choices):
            raise InputError(
                _(
                    "You typed a reason for an empty choice. "
                    "Fill in the choice, or delete the reason."
                )
            )
        return replace(
            page,
            question=asked,
            prompt=prompt,
            choices=tuple(choice for choice in choices if choice.text),
            answer=self.answer.text().strip() if asked else "",
            task=self._task(),
        )
