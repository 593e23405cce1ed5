"""The Homework panel: the class's marks, and the review of single answers."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QComboBox,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QPushButton,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from perceptron_core.base.language import _
from perceptron_core.base.phrases import with_colon
from perceptron_core.course.homework.decisions import Decision
from perceptron_core.course.homework.marks import ClassMarks, Mark, Result

from ...widgets import Tool, button, column, holding, row, text_label

_LONGEST_DETAIL = 400
_VERDICT_KEYS = {
    Qt.Key.Key_R: Result.RIGHT,
    Qt.Key.Key_C: Result.CONVENTION,
    Qt.Key.Key_S: Result.SEPARATES,
    Qt.Key.Key_W: Result.WRONG,
}
_EDIT_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_UNDO_KEYS = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)
_EVERYONE, _TO_REVIEW, _FIRST_ERROR = range(3)


@dataclass(frozen=True)
class HomeworkCommands:
    """The callbacks for the panel's controls."""

    make_sheets: Callable[[], None]
    mark_answers: Callable[[], None]
    change_options: Callable[[], None]
    export_marks: Callable[[], None]
    export_gradebook: Callable[[], None]
    export_feedback: Callable[[], None]
    look_at: Callable[[Mark], None]
    decide: Callable[[Mark, Decision | None], None]


class _StudentList(QTreeWidget):
    """The list of marks. Its keys for reviewing override the window's shortcuts."""

    pressed_key = Signal(int)

    def event(self, event: QEvent) -> bool:
        keys = (*_VERDICT_KEYS, *_EDIT_KEYS, *_UNDO_KEYS)
        if isinstance(event, QKeyEvent) and event.key() in keys and not event.modifiers():
            if event.type() == QEvent.Type.KeyPress:
                self.pressed_key.emit(event.key())
            event.accept()
            return True
        return super().event(event)


class HomeworkPanel(Tool):
    """The panel that lists the marks, where the teacher can edit an answer or its verdict."""

    def __init__(self, commands: HomeworkCommands) -> None:
        super().__init__()
        self._commands = commands
        self._marks = ClassMarks(())
        self._listed: list[Mark] = []
        self.make = button(_("Make sheets…"), commands.make_sheets, _("A problem for each student"))
        self.mark = button(_("Mark answers…"), commands.mark_answers, _("From a spreadsheet"))
        self.options = button(
            _("Options…"),
            commands.change_options,
            _("Choose the columns, and which submission counts"),
        )
        self.export = QPushButton(_("Export"))
        menu = QMenu(self.export)
        self.export_marks = menu.addAction(_("Marks…"), commands.export_marks)
        self.export_gradebook = menu.addAction(_("Gradebook…"), commands.export_gradebook)
        self.export_feedback = menu.addAction(_("Feedback…"), commands.export_feedback)
        self.export.setMenu(menu)
        self.summary = text_label()
        self.summary.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.group = QComboBox()
        self.group.setAccessibleName(_("Which students to list"))
        self.group.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.students = _StudentList()
        self.students.setRootIsDecorated(False)
        self.students.setAccessibleName(_("Students"))
        self.students.setHeaderLabels([_("Student"), _("Verdict")])
        self._review = self._review_controls()
        self.hint = text_label(_("Select a student to see their answer and change its verdict."))
        results = column(
            self.group, self.students, self.hint, self._review, row(self.options, self.export)
        )
        results.setStretchFactor(self.students, 1)
        results.setStretchFactor(self._review, 2)
        self._results = holding(results)
        layout = column(row(self.make, self.mark), self.summary, self._results, margin=8)
        layout.setStretchFactor(self._results, 1)
        self.setLayout(layout)
        self.setMinimumWidth(280)
        self.group.activated.connect(lambda: self._list_students(0))
        self.group.activated.connect(lambda: self.students.setFocus())
        self.students.currentItemChanged.connect(self._look)
        self.students.pressed_key.connect(self._take_key)
        self.show_marks(self._marks)

    def _review_controls(self) -> QWidget:
        self.detail = text_label()
        self.student = QLineEdit(placeholderText=_("Student"))
        self.student.setAccessibleName(_("The student's ID"))
        self.answer = QPlainTextEdit(tabChangesFocus=True)
        self.answer.setAccessibleName(_("The student's answer"))
        self.answer.setMinimumHeight(2 * self.fontMetrics().lineSpacing() + 16)
        in_the_field = Qt.ShortcutContext.WidgetShortcut
        QShortcut(QKeySequence("Ctrl+Return"), self.answer, self._correct, context=in_the_field)
        self.student.returnPressed.connect(self._correct)
        self.right = button(_("Right"), partial(self._override, Result.RIGHT), "R")
        self.wrong = button(_("Wrong"), partial(self._override, Result.WRONG), "W")
        self.correct = button(_("Mark again"), self._correct, "Ctrl+Enter")
        keys = text_label(
            _(
                "Keys: R right, W wrong, C right under another convention, S other weights that "
                "separate. Enter edits the answer, and Delete undoes your decision."
            )
        )
        buttons = row(self.right, self.wrong, self.correct)
        return holding(column(self.student, self.answer, self.detail, buttons, keys))

    def take_keyboard(self) -> None:
        (self.students if self._marks.each else self.make).setFocus()

    def show_marks(self, marks: ClassMarks, is_update: bool = False) -> None:
        """List the marks. After a decision, the list keeps its filter and its position."""
        self._marks = marks
        counts = (
            with_colon(_(name), f"{count:,}") for name, count in marks.verdicts.items() if count
        )
        invitation = _(
            "“Make sheets” gives each student a different problem. “Mark answers” checks their"
            " answers against the open file: the set.plab of your sheets, or one problem for "
            "the whole class."
        )
        self.summary.setText(" · ".join(counts) or invitation)
        group = self.group.currentText() if is_update else ""
        was_reviewing = is_update and self.group.currentIndex() == _TO_REVIEW
        place = self.students.currentIndex().row() if is_update else None
        self.group.clear()
        to_review = marks.verdicts[Result.UNREADABLE]
        self.group.addItems([_("Everyone"), _("To review: {count:,}").format(count=to_review)])
        self.group.addItems([f"{count:,} × {error.words}" for error, count in marks.common_errors])
        self.group.setCurrentIndex(
            _TO_REVIEW if was_reviewing else max(_EVERYONE, self.group.findText(group))
        )
        self._results.setVisible(bool(marks.each))
        self._list_students(place)

    def _list_students(self, place: int | None) -> None:
        group = self.group.currentIndex()
        self._listed = list(self._marks.each)
        if group == _TO_REVIEW:
            self._listed = [mark for mark in self._listed if mark.verdict is Result.UNREADABLE]
        elif group >= _FIRST_ERROR:
            error = self._marks.common_errors[group - _FIRST_ERROR][0]
            self._listed = [mark for mark in self._listed if mark.cause == error]
        self.students.clear()
        self._review.hide()
        self.hint.setVisible(bool(self._listed))
        items = [QTreeWidgetItem([mark.student, _verdict_of(mark)]) for mark in self._listed]
        self.students.addTopLevelItems(items)
        if items and place is not None:
            self.students.setCurrentItem(items[min(max(place, 0), len(items) - 1)])

    @property
    def _current(self) -> Mark | None:
        place = self.students.currentIndex().row()
        return self._listed[place] if 0 <= place < len(self._listed) else None

    def _look(self, item: QTreeWidgetItem | None) -> None:
        if item and (mark := self._current):
            self.student.setText(mark.student)
            self.answer.setPlainText(mark.typed)
            self.detail.setText(f"{mark.explanation[:_LONGEST_DETAIL]}\n{mark.solution}".strip())
            for control in (self.student, self.answer, self.right, self.wrong, self.correct):
                control.setEnabled(mark.entry is not None)
            self.hint.hide()
            self._review.show()
            self._commands.look_at(mark)

    def _take_key(self, key: int) -> None:
        if key in _VERDICT_KEYS:
            self._override(_VERDICT_KEYS[Qt.Key(key)])
        elif key in _UNDO_KEYS:
            self._decide(None)
        elif self._current:
            self.answer.setFocus()
            self.answer.selectAll()

    def _override(self, verdict: Result) -> None:
        self._decide(Decision(verdict, student=self._typed_student()))

    def _correct(self) -> None:
        self._decide(Decision(answer=self.answer.toPlainText(), student=self._typed_student()))

    def _typed_student(self) -> str | None:
        mark = self._current
        typed = self.student.text().strip()
        return typed if mark and mark.entry and typed != mark.entry.student else None

    def _decide(self, decision: Decision | None) -> None:
        if (mark := self._current) and mark.entry:
            self.students.setFocus()
            self._commands.decide(mark, decision)


def _verdict_of(mark: Mark) -> str:
    verdict = _(mark.verdict.value)
    return _("{verdict} (reviewed)").format(verdict=verdict) if mark.is_decided else verdict
