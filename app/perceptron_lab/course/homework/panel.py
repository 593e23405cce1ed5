"""The class's marks: which slips were the most common, and each student at their step."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QTreeWidget, QTreeWidgetItem

from perceptron_core.base.language import _
from perceptron_core.base.phrases import with_colon
from perceptron_core.course.homework.marking import Mark, Marks

from ...widgets import Tool, button, column, row, text_label

_LONGEST_DETAIL = 700


@dataclass(frozen=True)
class HomeworkCommands:
    make_sheets: Callable[[], None]
    mark_answers: Callable[[], None]
    export_marks: Callable[[], None]
    look_at: Callable[[Mark], None]


class HomeworkPanel(Tool):
    def __init__(self, commands: HomeworkCommands) -> None:
        super().__init__()
        self._commands = commands
        self._marks = Marks(())
        self._listed: list[Mark] = []
        self.make = button(_("Make sheets…"), commands.make_sheets, _("A problem for each student"))
        self.mark = button(_("Mark answers…"), commands.mark_answers, _("From a spreadsheet"))
        self.export = button(_("Export the marks…"), commands.export_marks)
        self.summary = text_label()
        self.summary.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.slips = QListWidget()
        self.slips.setWordWrap(True)
        self.slips.setAccessibleName(_("The most common slips"))
        self.students = QTreeWidget()
        self.students.setRootIsDecorated(False)
        self.students.setAccessibleName(_("Students"))
        self.students.setHeaderLabels([_("Student"), _("Verdict")])
        self.detail = text_label()
        layout = column(
            row(self.make, self.mark),
            self.summary,
            self.slips,
            self.students,
            self.detail,
            self.export,
            margin=8,
        )
        layout.setStretchFactor(self.slips, 1)
        layout.setStretchFactor(self.students, 2)
        self.setLayout(layout)
        self.setMinimumWidth(280)
        self.slips.currentRowChanged.connect(self._list_students)
        self.students.currentItemChanged.connect(self._look)
        self.show_marks(self._marks)

    def take_keyboard(self) -> None:
        (self.students if self._marks.each else self.make).setFocus()

    def show_marks(self, marks: Marks) -> None:
        self._marks = marks
        counts = (
            with_colon(_(name), f"{count:,}") for name, count in marks.verdicts.items() if count
        )
        invitation = _(
            "Make sheets from a roster. Later, open their set.plab, or one problem that all "
            "have worked, and mark the class's answers."
        )
        self.summary.setText(" · ".join(counts) or invitation)
        self.slips.clear()
        if marks.each:
            self.slips.addItem(_("Everyone"))
            self.slips.addItems([f"{count:,} × {slip.words}" for slip, count in marks.slips])
        self.slips.setCurrentRow(0)
        for part in (self.slips, self.students):
            part.setVisible(bool(marks.each))
        self.export.setEnabled(bool(marks.each))
        self._list_students()

    def _list_students(self) -> None:
        """Those who made the slip that is chosen, or else everyone."""
        chosen = self.slips.currentRow() - 1
        slip = self._marks.slips[chosen][0] if 0 <= chosen < len(self._marks.slips) else None
        self.students.clear()
        self._listed = [mark for mark in self._marks.each if slip in (None, mark.slip)]
        self.students.addTopLevelItems(
            [QTreeWidgetItem([mark.student, _(mark.verdict.value)]) for mark in self._listed]
        )
        self.detail.clear()
        self.detail.hide()

    def _look(self, item: QTreeWidgetItem | None) -> None:
        if item:
            mark = self._listed[self.students.indexOfTopLevelItem(item)]
            self.detail.setText(f"{mark.answer[:_LONGEST_DETAIL]}\n{mark.explanation}".strip())
            self.detail.show()
            self._commands.look_at(mark)
