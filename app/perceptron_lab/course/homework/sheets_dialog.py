"""The dialog that asks who the students are and how hard their problems should be."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QWidget

from perceptron_core.base import limits
from perceptron_core.base.errors import InputError
from perceptron_core.base.language import _, ngettext
from perceptron_core.base.phrases import as_sentences, joined
from perceptron_core.course.homework.roster import students_from
from perceptron_core.course.homework.students import Student
from perceptron_core.course.homework.wording import require_workable
from perceptron_core.data.generators import PENCIL, Recipe
from perceptron_core.files.tables.options import ReadOptions
from perceptron_core.learning.settings.settings import Settings

from ...dialogs.basic import ask_to_open, ok_and_cancel
from ...dialogs.layout_form import EncodingBox
from ...graphics.theme import Theme
from ...widgets import ErrorLabel, button, row, text_label
from .sheets import Assignment

_FIELD_WIDTH = 380


class SheetsDialog(QDialog):
    """The form for a new homework set."""

    def __init__(
        self,
        parent: QWidget,
        settings: Settings,
        theme: Theme,
        chosen: Callable[[Assignment, Path | None], None],
    ) -> None:
        """Build the dialog. `chosen` receives the assignment and the roster's path, if any."""
        super().__init__(parent)
        self.setWindowTitle(_("Make sheets"))
        self._settings = settings
        self._theme = theme
        self._chosen = chosen
        self._roster: Path | None = None
        self.roster = button(_("Choose a roster…"), self._ask_for_roster)
        self.count = QLineEdit(placeholderText=_("or a number of sheets"))
        self.count.setAccessibleName(_("Number of sheets"))
        self.column = QLineEdit(placeholderText=_("for example, student"))
        self.encoding = EncodingBox()
        self.found = text_label()
        self.title = QLineEdit(placeholderText=_("The perceptron by hand"), maxLength=limits.TITLE)
        usual = Recipe.usual(PENCIL)
        self.points = QLineEdit(str(usual.points))
        self.updates = QLineEdit("-".join(map(str, usual.updates or ())))
        self.seed = QLineEdit(placeholderText=_("random"))
        self.seed.setToolTip(
            _("Keep the seed secret: anyone who knows it can recreate every student's problem")
        )
        changed = [settings.describe(name) for name in settings.unusual() if name != "seed"]
        conventions = joined(
            as_sentences(*changed or [_("Default settings")]), _("Change them in Settings.")
        )
        self.error_label = ErrorLabel()
        buttons, self.ok = ok_and_cancel(self, _("Choose a folder…"))
        self.title.setMinimumWidth(_FIELD_WIDTH)

        form = QFormLayout(self)
        form.setSizeConstraint(QFormLayout.SizeConstraint.SetFixedSize)  # grows to fit a message
        form.addRow(_("Students"), row(self.roster, self.count))
        form.addRow(_("Student ID column"), self.column)
        form.addRow(_("Encoding"), self.encoding)
        form.addRow(self.found)
        form.addRow(_("Title"), self.title)
        form.addRow(_("Points per problem"), self.points)
        form.addRow(_("Updates"), self.updates)
        form.addRow(_("Seed"), self.seed)
        form.addRow(_("Conventions"), text_label(conventions))
        form.addRow(self.error_label)
        form.addRow(buttons)
        self.column.editingFinished.connect(self._show_roster_summary)
        self.encoding.currentTextChanged.connect(self._show_roster_summary)
        self.count.textEdited.connect(lambda: self._take_roster(None))

    def _ask_for_roster(self) -> None:
        ask_to_open(self, _("Choose a roster"), self._take_roster)

    def _take_roster(self, path: Path | None) -> None:
        self._roster = path
        if path:
            self.count.clear()
        self._show_roster_summary()

    def _students(self) -> list[Student]:
        count = self.count.text().strip() or None
        column = self.column.text().strip() or None
        reading = ReadOptions(encoding=self.encoding.encoding)
        students, notes = students_from(self._roster, count, column, reading)
        if self._roster:
            sentence = ngettext(
                "{count:,} student, {first:.60}.",
                "{count:,} students, beginning with {first:.60}.",
                len(students),
            ).format(count=len(students), first=students[0].in_full)
            self.found.setText(joined(sentence, *(note.text for note in notes)))
        return students

    def _show_roster_summary(self) -> None:
        self.found.clear()
        self.error_label.say("", self._theme)
        try:
            if self._roster:
                self._students()
        except InputError as error:
            self.error_label.say(error.cause, self._theme)

    def accept(self) -> None:
        try:
            seed = self.seed.text().strip() or None
            settings = self._settings.changed(seed=seed or 0)
            require_workable(settings)
            recipe = Recipe.usual(PENCIL, points=self.points.text(), updates=self.updates.text())
            title = self.title.text().strip()
            assignment = Assignment(self._students(), recipe, settings, title, seed)
        except InputError as error:
            self.error_label.say(error.cause, self._theme)
            return
        super().accept()
        self._chosen(assignment, self._roster)
