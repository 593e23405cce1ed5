"""Making sheets, marking a class, and fetching a problem to practise on."""

import secrets
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from perceptron_core.base.disk import FilePath, require_unused
from perceptron_core.base.errors import InputError
from perceptron_core.base.job import Job
from perceptron_core.base.language import _
from perceptron_core.base.notes import Note
from perceptron_core.base.phrases import joined
from perceptron_core.data.generators import PENCIL, Recipe
from perceptron_core.files.class_lists import marks_from, write_list
from perceptron_core.runs.lab import Lab
from perceptron_core.teaching.homework.marking import Mark, Marks
from perceptron_core.teaching.homework.problem_set import pages_by_student
from perceptron_core.teaching.homework.students import key_of
from perceptron_core.teaching.homework.wording import workable
from perceptron_core.teaching.lesson import Moment, Panel, Shown

from ..dialogs.basic import ask_for_folder, ask_to_open, ask_to_save, present
from ..dialogs.sheets import SheetsDialog
from ..export.sheets import Assignment
from ..graphics.fonts import about_missing_font
from ..state.model import Model
from ..state.runner import Channel
from ..state.sources import Opened
from .opening import Files

_PRACTICE_SEEDS = 1_000_000
_PATIENCE = 0.2


class Homework(QObject):
    marked = Signal(object)

    def __init__(self, window: QWidget, model: Model, files: Files) -> None:
        super().__init__(window)
        self._window = window
        self._session = model.session
        self._document = model.session.document
        self._lessons = model.lessons
        self._files = files
        self.marks = Marks(())
        self._answers: Path | None = None
        self._shared: Lab | None = None
        """The class was marked on this problem, unless it was on a set."""

    def practise(self) -> None:
        """The problem follows the user's conventions, and the future is hidden."""
        seed = secrets.randbelow(_PRACTICE_SEEDS)
        settings = workable(self._document.lab.settings.without_steering()).changed(seed=seed)

        def make(job: Job) -> Opened:
            lab = Lab.generated(Recipe.usual(PENCIL), settings)
            shown = Shown(("canvas",), panel=Panel.CHECK, hides_future=True)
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
        work = self._document.work
        if len(self._document.lab.data) or pages_by_student(work.lesson):
            ask_to_open(self._window, _("The class's answers"), self._mark)
        else:
            self._session.noted.emit(_("Open the set.plab first, or the problem that all worked."))

    def _mark(self, path: Path) -> None:
        lab = self._document.lab
        lesson = self._document.work.lesson

        def show(found: tuple[Marks, list[Note]]) -> None:
            self.marks, notes = found
            self._answers = path
            self._shared = None if pages_by_student(lesson) else lab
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
        page = pages_by_student(self._document.work.lesson).get(key_of(mark.student))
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
                    path, [*self._document.files_in_use(), *filter(None, [self._answers])]
                )
                write_list(self.marks.rows, path)
            except InputError as error:
                self._session.report(error)
            else:
                self._session.noted.emit(_("Wrote {name}.").format(name=path.name))

        ask_to_save(self._window, _("Export the marks"), "marks", ".csv", write)
