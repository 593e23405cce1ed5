"""Commands for making problem sheets, marking a class and generating a practice problem."""

import secrets
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Protocol

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from perceptron_core.base.disk import FilePath
from perceptron_core.base.errors import ChoiceError, InputError
from perceptron_core.base.job import Job
from perceptron_core.base.language import _
from perceptron_core.base.notes import Note
from perceptron_core.base.phrases import joined
from perceptron_core.course.homework.decisions import Decision
from perceptron_core.course.homework.marking import ClassMarker, MarkingOptions
from perceptron_core.course.homework.marks import ClassMarks, Mark
from perceptron_core.course.homework.outputs import Outputs
from perceptron_core.course.homework.problem_set import pages_by_student
from perceptron_core.course.homework.students import key_of
from perceptron_core.course.homework.wording import workable
from perceptron_core.course.lesson import Lesson
from perceptron_core.data.generators import PENCIL, Recipe
from perceptron_core.files.tables.options import ReadOptions
from perceptron_core.runs.cursor import LAST
from perceptron_core.runs.lab import Lab
from perceptron_core.runs.moment import Moment, Panel, Shown, ViewName

from ...dialogs.basic import ask_for_folder, ask_to_open, ask_to_save, present
from ...graphics.fonts import about_missing_font
from ...state.model import Model
from ...state.runner import Channel
from ...workspace.sources import Opened
from ..course import LessonTools
from .check_panel import CheckPanel
from .marking_dialogs import AnswersDialog, FeedbackDialog, GradebookDialog
from .panel import HomeworkCommands, HomeworkPanel
from .sheets import HANDING_OUT, SET_FILE, Assignment
from .sheets_dialog import SheetsDialog

_PRACTICE_SEEDS = 1_000_000
_PRACTICE_WAIT = 0.2
_DECISION_WAIT = 2.0  # so that the next key applies to the next student


class Opener(Protocol):
    """The commands that open a lab in the window."""

    def show(self, opened: Opened) -> None: ...

    def open_path(self, path: Path) -> None: ...


@dataclass(frozen=True)
class _MarkingRequest:
    """A file of answers, and what it is marked against."""

    answers: Path
    lab: Lab
    lesson: Lesson
    options: MarkingOptions


@dataclass(frozen=True)
class _Marking:
    request: _MarkingRequest
    marker: ClassMarker
    marks: ClassMarks


class Homework(QObject):
    """The commands of the Homework panel, and the marks that it shows."""

    marked = Signal(object, bool)
    """Emitted with the marks, and whether only a teacher's decision has changed them."""

    def __init__(self, window: QWidget, course: LessonTools, files: Opener) -> None:
        super().__init__(window)
        self._window = window
        self._session = course.session
        self._document = course.session.document
        self._lessons = course.lessons
        self._workspace = course.workspace
        self._files = files
        self._marking: _Marking | None = None

    @property
    def marks(self) -> ClassMarks:
        return self._marking.marks if self._marking else ClassMarks(())

    def panel(self) -> HomeworkPanel:
        commands = HomeworkCommands(
            self.ask_for_sheets,
            self.ask_for_answers,
            self._change_options,
            self._export_marks,
            self._export_gradebook,
            self._export_feedback,
            self._look_at,
            self._decide,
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
        """Open a practice problem that uses the user's conventions, with the future hidden."""
        seed = secrets.randbelow(_PRACTICE_SEEDS)
        settings = workable(self._document.lab.settings.without_steering()).changed(seed=seed)

        def make(job: Job) -> Opened:
            lab = Lab.generated(Recipe.usual(PENCIL), settings)
            shown = Shown((ViewName.CANVAS,), panel=Panel.CHECK, hides_future=True)
            return Opened(lab, Moment(lab, shown=shown))

        session = self._session
        session.runner.submit(
            Channel.OPEN, make, self._files.show, session.report, wait_seconds=_PRACTICE_WAIT
        )

    # Making problem sheets.

    def ask_for_sheets(self) -> None:
        def ask_where(assignment: Assignment, roster: Path | None) -> None:
            write = partial(self._write_sheets, assignment, roster)
            ask_for_folder(self._window, _("A folder for the problem sheets"), write)

        settings = self._document.lab.settings
        present(SheetsDialog(self._window, settings, self._session.theme, ask_where))

    def _write_sheets(self, assignment: Assignment, roster: Path | None, folder: Path) -> None:
        session = self._session

        def announce(notes: list[Note]) -> None:
            text = joined(
                _("The problem sheets were saved in {folder}.").format(folder=folder.name),
                _(HANDING_OUT),
                *(note.text for note in notes),
                about_missing_font(assignment.words),
            )
            choices = {
                _("Open the problem sheets"): partial(self._files.open_path, folder / SET_FILE)
            }
            session.offered.emit(text, choices)

        in_use: list[FilePath] = [roster] if roster else []
        write = partial(assignment.write, folder, in_use, call=session.runner.call)
        session.runner.submit(Channel.EXPORT, write, announce, session.report, supersede=False)

    # Marking.

    def ask_for_answers(self) -> None:
        if len(self._document.lab.data) or self._workspace.as_written.is_homework:
            ask_to_open(self._window, _("The class's answers"), self.mark_file)
        else:
            self._session.noted.emit(
                _("First open the file “set.plab”, or the problem that all students were given.")
            )

    def mark_file(self, path: Path) -> None:
        self._run(
            _MarkingRequest(path, self._document.lab, self._workspace.as_written, MarkingOptions())
        )

    def _run(self, request: _MarkingRequest) -> None:
        def work(job: Job) -> _Marking:
            marker = ClassMarker(request.answers, request.lab, request.lesson, request.options)
            return _Marking(request, marker, marker.marks(job))

        def show(marking: _Marking) -> None:
            self._show(marking, is_update=False)
            self._session.noted.emit(joined(*(note.text for note in marking.marker.notes)))

        def refuse(error: InputError) -> None:
            if isinstance(error, ChoiceError):
                self._ask_for_options(request, error.cause)
            else:
                self._session.report(error)

        self._session.runner.submit(Channel.MARKS, work, show, refuse)

    def _show(self, marking: _Marking | None, is_update: bool) -> None:
        self._marking = marking
        self.marked.emit(self.marks, is_update)

    def _ask_for_options(self, request: _MarkingRequest, question: str = "") -> None:
        def mark_again(options: MarkingOptions) -> None:
            self._run(replace(request, options=options))

        theme = self._session.theme
        present(AnswersDialog(self._window, theme, request.options, question, mark_again))

    def _change_options(self) -> None:
        if self._marking:
            self._ask_for_options(self._marking.request)

    def take_over(self, other: "Homework") -> None:
        self._show(other._marking, is_update=False)

    def _look_at(self, mark: Mark) -> None:
        """Show the student's problem, at the step where their answer goes wrong.

        If no such step is known, show the end of the run, which has the right answer.
        """
        assert self._marking
        request = self._marking.request
        step = LAST if mark.step is None else mark.step
        page = pages_by_student(self._workspace.lesson).get(key_of(mark.student))
        if request.lesson.is_homework and page is not None:
            self._lessons.look_at(page, step)
        elif not request.lesson.is_homework and request.lab.is_same_as(self._document.lab):
            self._session.seek_update(step)
        elif mark.step is not None:
            self._session.noted.emit(_("The problem that was marked is no longer open."))

    def _decide(self, mark: Mark, decision: Decision | None) -> None:
        marking, entry = self._marking, mark.entry
        assert marking and entry

        def work(job: Job) -> _Marking:
            marking.marker.decide(entry, decision)
            return replace(marking, marks=marking.marker.marks(job))

        show = partial(self._show, is_update=True)
        session = self._session
        session.runner.submit(
            Channel.MARKS, work, show, session.report, supersede=False, wait_seconds=_DECISION_WAIT
        )

    # Exporting.

    def _export_marks(self) -> None:
        def write(path: Path) -> None:
            self._write(Outputs(csv=path), path)

        ask_to_save(self._window, _("Export the marks"), "marks", ".csv", write)

    def _export_gradebook(self) -> None:
        def ask_where(outputs: Outputs) -> None:
            def write(path: Path) -> None:
                self._write(replace(outputs, gradebook=path), path)

            ask_to_save(self._window, _("Export a gradebook"), "gradebook", ".csv", write)

        present(GradebookDialog(self._window, self._session.theme, ask_where))

    def _export_feedback(self) -> None:
        def ask_where(outputs: Outputs) -> None:
            def write(folder: Path) -> None:
                self._write(replace(outputs, feedback=folder), folder)

            ask_for_folder(self._window, _("Export feedback"), write)

        present(FeedbackDialog(self._window, self._session.theme, ask_where))

    def _write(self, outputs: Outputs, path: Path) -> None:
        marking = self._marking
        assert marking
        request = marking.request
        in_use = [*self._workspace.files_in_use(), request.answers]

        def work(job: Job) -> list[Note]:
            outputs.require_safe(in_use)
            if not outputs.roster or request.lesson.is_homework:
                return outputs.write(marking.marker, marking.marks, job)
            reading = ReadOptions(encoding=outputs.encoding or request.options.reading.encoding)
            options = replace(request.options, roster=outputs.roster, reading=reading)
            marker = ClassMarker(request.answers, request.lab, request.lesson, options)
            return outputs.write(marker, marker.marks(job), job)

        def announce(notes: list[Note]) -> None:
            wrote = _("Wrote {name}.").format(name=path.name)
            self._session.noted.emit(joined(wrote, *(note.text for note in notes)))

        self._session.runner.submit(
            Channel.MARKS, work, announce, self._session.report, supersede=False
        )
