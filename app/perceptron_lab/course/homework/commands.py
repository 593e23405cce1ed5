"""Making sheets, marking a class, and fetching a problem to practise on."""

import secrets
from functools import partial
from pathlib import Path
from typing import Protocol

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from perceptron_core.base.disk import FilePath, require_unused
from perceptron_core.base.errors import InputError
from perceptron_core.base.job import Job
from perceptron_core.base.language import _
from perceptron_core.base.notes import Note
from perceptron_core.base.phrases import joined
from perceptron_core.course.homework.class_lists import marks_from, write_list
from perceptron_core.course.homework.marking import Mark, Marks
from perceptron_core.course.homework.problem_set import pages_by_student
from perceptron_core.course.homework.students import key_of
from perceptron_core.course.homework.wording import workable
from perceptron_core.data.generators import PENCIL, Recipe
from perceptron_core.runs.lab import Lab
from perceptron_core.runs.moment import Moment, Panel, Shown, ViewName

from ...dialogs.basic import ask_for_folder, ask_to_open, ask_to_save, present
from ...graphics.fonts import about_missing_font
from ...state.model import Model
from ...state.runner import Channel
from ...workspace.sources import Opened
from ..course import Course
from .check_panel import CheckPanel
from .panel import HomeworkCommands, HomeworkPanel
from .sheets import Assignment
from .sheets_dialog import SheetsDialog

_PRACTICE_SEEDS = 1_000_000
_PATIENCE = 0.2


class Opener(Protocol):
    """The commands that open a lab in the window."""

    def show(self, opened: Opened) -> None: ...

    def open_path(self, path: Path) -> None: ...


class Homework(QObject):
    """The commands of the Homework panel, and the marks that it shows."""

    marked = Signal(object)

    def __init__(self, window: QWidget, course: Course, files: Opener) -> None:
        super().__init__(window)
        self._window = window
        self._session = course.session
        self._document = course.session.document
        self._lessons = course.lessons
        self._workspace = course.workspace
        self._files = files
        self.marks = Marks(())
        self._answers: Path | None = None
        self._shared: Lab | None = None
        """The class was marked on this problem, unless it was on a set."""

    def panel(self) -> HomeworkPanel:
        commands = HomeworkCommands(
            self.ask_for_sheets, self.ask_for_answers, self.export_marks, self.look_at
        )
        panel = HomeworkPanel(commands)
        self.marked.connect(panel.show_marks)
        panel.show_marks(self.marks)
        return panel

    def check_panel(self, model: Model) -> CheckPanel:
        return CheckPanel(model, self.practise)

    @property
    def typed_answer(self) -> str:
        """The text in the Check panel, if that has been built."""
        panel = self._window.findChild(CheckPanel)
        return panel.answer.toPlainText() if panel else ""

    @typed_answer.setter
    def typed_answer(self, text: str) -> None:
        if panel := self._window.findChild(CheckPanel):
            panel.answer.setPlainText(text)

    def practise(self) -> None:
        """The problem follows the user's conventions, and the future is hidden."""
        seed = secrets.randbelow(_PRACTICE_SEEDS)
        settings = workable(self._document.lab.settings.without_steering()).changed(seed=seed)

        def make(job: Job) -> Opened:
            lab = Lab.generated(Recipe.usual(PENCIL), settings)
            shown = Shown((ViewName.CANVAS,), panel=Panel.CHECK, hides_future=True)
            return Opened(lab, Moment(lab, shown=shown))

        session = self._session
        session.runner.submit(
            Channel.OPEN, make, self._files.show, session.report, patience=_PATIENCE
        )

    # Setting.

    def ask_for_sheets(self) -> None:
        def ask_where(assignment: Assignment, roster: Path | None) -> None:
            write = partial(self._write_sheets, assignment, roster)
            ask_for_folder(self._window, _("A folder for the sheets"), write)

        settings = self._document.lab.settings
        present(SheetsDialog(self._window, settings, self._session.theme, ask_where))

    def _write_sheets(self, assignment: Assignment, roster: Path | None, folder: Path) -> None:
        session = self._session

        def tell(_nothing: None) -> None:
            sentence = _(
                "The sheets are in {folder}. Hand out problems.pdf alone: "
                "the other three files hold the answers."
            )
            remark = about_missing_font(assignment.words)
            choices = {_("Open the set"): partial(self._files.open_path, folder / "set.plab")}
            session.offered.emit(joined(sentence.format(folder=folder.name), remark), choices)

        in_use: list[FilePath] = [roster] if roster else []
        write = partial(assignment.write, folder, in_use, call=session.runner.call)
        session.runner.submit(Channel.EXPORT, write, tell, session.report, supersede=False)

    # Marking.

    def ask_for_answers(self) -> None:
        if len(self._document.lab.data) or self._workspace.as_written.is_homework:
            ask_to_open(self._window, _("The class's answers"), self._mark)
        else:
            self._session.noted.emit(_("Open the set.plab first, or the problem that all worked."))

    def _mark(self, path: Path) -> None:
        lab = self._document.lab
        lesson = self._workspace.as_written

        def show(found: tuple[Marks, list[Note]]) -> None:
            self.marks, notes = found
            self._answers = path
            self._shared = None if lesson.is_homework else lab
            self.marked.emit(self.marks)
            self._session.noted.emit(joined(*(note.text for note in notes)))

        work = partial(marks_from, path, lab, lesson)
        self._session.runner.submit(Channel.MARKS, work, show, self._session.report)

    def take_over(self, other: "Homework") -> None:
        self.marks = other.marks
        self._answers = other._answers
        self._shared = other._shared
        self.marked.emit(self.marks)

    def look_at(self, mark: Mark) -> None:
        """Show the student's problem, at the step where their answer goes wrong."""
        page = pages_by_student(self._workspace.lesson).get(key_of(mark.student))
        if page is not None and not self._shared:
            self._lessons.look_at(page, mark.step or 0)
        elif self._shared and self._shared.is_same_as(self._document.lab):
            self._session.seek_update(mark.step or 0)
        elif mark.step is not None:
            self._session.noted.emit(_("The problem that was marked is no longer open."))

    def export_marks(self) -> None:
        def write(path: Path) -> None:
            try:
                require_unused(
                    path, [*self._workspace.files_in_use(), *filter(None, [self._answers])]
                )
                write_list(self.marks.rows, path)
            except InputError as error:
                self._session.report(error)
            else:
                self._session.noted.emit(_("Wrote {name}.").format(name=path.name))

        ask_to_save(self._window, _("Export the marks"), "marks", ".csv", write)
