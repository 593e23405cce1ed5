"""The dialogs for reading a class's answers, and for writing its gradebook and feedback."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QFormLayout, QLineEdit, QWidget

from perceptron_core.base.errors import InputError
from perceptron_core.base.language import N_, _
from perceptron_core.course.homework.marking import Attempt, MarkingOptions
from perceptron_core.course.homework.marks import Result
from perceptron_core.course.homework.outputs import Outputs
from perceptron_core.files.tables.options import ReadOptions

from ...dialogs.basic import ask_to_open, ok_and_cancel
from ...dialogs.layout_form import EncodingBox
from ...graphics.theme import Theme
from ...widgets import ErrorLabel, button, text_label, without_mnemonic

_ATTEMPTS = {
    None: N_("Review the submissions if they differ"),
    Attempt.FIRST: N_("Use the first submission"),
    Attempt.LAST: N_("Use the last submission"),
    Attempt.BEST: N_("Use the best submission"),
}
_FIELD_WIDTH = 320


class _FormDialog(QDialog):
    """A form that stays open, with a message, until `_finish` accepts its values."""

    def __init__(self, parent: QWidget, title: str, verb: str, theme: Theme) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self._theme = theme
        self.error_label = ErrorLabel()
        self.error_label.setMinimumWidth(_FIELD_WIDTH)
        self._buttons, self.ok = ok_and_cancel(self, verb)

    def _lay_out(self, rows: dict[str, QWidget]) -> None:
        form = QFormLayout(self)
        form.setSizeConstraint(QFormLayout.SizeConstraint.SetFixedSize)  # grows to fit a message
        for name, field in rows.items():
            field.setMinimumWidth(_FIELD_WIDTH)
            form.addRow(name, field)
        form.addRow(self.error_label)
        form.addRow(self._buttons)

    def _finish(self) -> None:
        raise NotImplementedError

    def accept(self) -> None:
        try:
            self._finish()
        except InputError as error:
            self.error_label.say(error.cause, self._theme)
        else:
            super().accept()


class AnswersDialog(_FormDialog):
    """The dialog for choosing how to read a file of answers.

    It also opens by itself when the file is ambiguous.
    """

    def __init__(
        self,
        parent: QWidget,
        theme: Theme,
        options: MarkingOptions,
        question: str,
        chosen: Callable[[MarkingOptions], None],
    ) -> None:
        super().__init__(parent, _("Reading the answers"), _("Mark"), theme)
        self._chosen = chosen
        hint = _("automatic, or a column name or number")
        self.student = QLineEdit(str(options.student or ""), placeholderText=hint)
        self.answer_column = QLineEdit(str(options.answer_column or ""), placeholderText=hint)
        self.attempt = QComboBox()
        for attempt, words in _ATTEMPTS.items():
            self.attempt.addItem(_(words), attempt and attempt.value)
        self.attempt.setCurrentIndex(max(0, self.attempt.findData(options.attempt)))
        self.encoding = EncodingBox(options.reading.encoding)
        self._lay_out(
            {
                _("Student column"): self.student,
                _("Answer column"): self.answer_column,
                _("Several submissions"): self.attempt,
                _("Encoding"): self.encoding,
            }
        )
        self.error_label.say(question, theme)

    def _finish(self) -> None:
        self._chosen(
            MarkingOptions(
                student=self.student.text().strip() or None,
                answer_column=self.answer_column.text().strip() or None,
                attempt=self.attempt.currentData(),
                reading=ReadOptions(encoding=self.encoding.encoding),
            )
        )


class GradebookDialog(_FormDialog):
    """The dialog for choosing the gradebook's roster and the grade for each verdict."""

    def __init__(self, parent: QWidget, theme: Theme, chosen: Callable[[Outputs], None]) -> None:
        super().__init__(parent, _("Export a gradebook"), _("Save as…"), theme)
        self._chosen = chosen
        self._roster: Path | None = None
        self.roster = button(
            _("Choose a roster…"),
            lambda: ask_to_open(self, _("Choose a roster"), self._take_roster),
        )
        self.encoding = EncodingBox()
        self.grades = {
            verdict: QLineEdit("1" if verdict is Result.RIGHT else "0")
            for verdict in Result
            if verdict is not Result.UNREADABLE
        }
        names = {_("Grade for “{verdict}”").format(verdict=_(k)): v for k, v in self.grades.items()}
        meanings = text_label(
            _(
                "“convention” means right under another convention. “separates” means other "
                "weights that also separate the points."
            )
        )
        rows = {_("Students"): self.roster, _("Encoding"): self.encoding, **names, "": meanings}
        self._lay_out(rows)

    def _take_roster(self, path: Path) -> None:
        self._roster = path
        self.roster.setText(without_mnemonic(path.name))
        self.error_label.say("", self._theme)

    def _finish(self) -> None:
        if not self._roster:
            raise InputError(_("A gradebook needs the roster."))
        grades = {verdict.value: field.text() for verdict, field in self.grades.items()}
        outputs = Outputs(roster=self._roster, grades=grades, encoding=self.encoding.encoding)
        outputs.require_safe([])
        self._chosen(outputs)


class FeedbackDialog(_FormDialog):
    """The dialog for choosing whether the feedback includes the right answers."""

    def __init__(self, parent: QWidget, theme: Theme, chosen: Callable[[Outputs], None]) -> None:
        super().__init__(parent, _("Export feedback"), _("Choose a folder…"), theme)
        self._chosen = chosen
        self.show_answers = QCheckBox(_("Include the right answers"))
        self._lay_out({_("A file for each student"): self.show_answers})

    def _finish(self) -> None:
        self._chosen(Outputs(show_answers=self.show_answers.isChecked()))
