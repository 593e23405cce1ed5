"""The export commands: ask what and where, then write in the background."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QWidget

from perceptron_core.base.disk import require_unused, write_text
from perceptron_core.base.errors import InputError
from perceptron_core.base.job import Job
from perceptron_core.base.language import _
from perceptron_core.course.lesson import Lesson
from perceptron_core.runs.trace_csv import estimated_bytes, trace_csv
from perceptron_core.runs.visit_table import require_single_rows, visit_bytes

from ..course.slides import slides_of, write_slides
from ..dialogs.basic import ask_to_go_on, ask_to_save, present
from ..dialogs.forms import LongTraceDialog
from ..export.animation import Animation
from ..export.figure import Figure, Sheet
from ..export.stills import image, write_still
from ..export.subjects import (
    AS_TEXT,
    LESSON,
    STAGE,
    TRACE,
    VISITS,
    ExportOptions,
    Format,
    Subject,
    run_of,
)
from ..graphics.theme import Theme
from ..state.frame import Frame
from ..state.runner import Channel
from ..state.session import Session
from ..workspace.workspace import Workspace

_LONG_TABLE_BYTES = 50_000_000
_WAIT_SECONDS = 0.1
Writer = Callable[[Path, Job], None]


class Exports(QObject):
    """The commands that export or copy figures, tables, slides and web pages."""

    def __init__(self, window: QWidget, session: Session, workspace: Workspace) -> None:
        super().__init__(window)
        self._window = window
        self._session = session
        self._workspace = workspace

    def ask(self, subject: Subject | None = None) -> None:
        from ..dialogs.export import ExportDialog, LessonPreview

        self._session.playback.pause()
        subject = subject or (LESSON if self._workspace.page else STAGE)
        lesson = self._workspace.lesson
        slides = LessonPreview(len(lesson.pages), partial(_first_slide, lesson))
        present(ExportDialog(self._window, self._session, subject, slides, self.save, self.copy))

    def trace(self) -> None:
        self.save(ExportOptions(TRACE, Format.CSV, self._session.theme))

    def copy_stage(self) -> None:
        self.copy(ExportOptions(STAGE, Format.PNG, Theme(self._session.theme.is_dark)))

    def copy(self, order: ExportOptions) -> None:
        session = self._session
        session.playback.pause()
        clipboard = QApplication.clipboard()

        def copy_text(text: str) -> None:
            clipboard.setText(text)
            session.noted.emit(_("The table is on the clipboard."))

        def copy_picture(figure: Figure, frame: Frame) -> None:
            clipboard.setImage(image(figure.sheet(frame)))
            session.noted.emit(_("The picture is on the clipboard."))

        if order.format in AS_TEXT:
            frame = session.frame
            session.runner.submit(
                Channel.FIGURE,
                lambda job: order.text(frame),
                copy_text,
                session.report,
                wait_seconds=_WAIT_SECONDS,
            )
        else:
            self._with_figure(order, copy_picture)

    def save(self, order: ExportOptions) -> None:
        self._session.playback.pause()
        try:
            if order.subject.csv:
                self._save_table(order)
            elif order.format is Format.WEB_PAGE:
                self._save_web_page(order)
            elif order.format is Format.SLIDES:
                self._save_slides(order)
            else:
                self._with_figure(order, partial(self._save_figure, order))
        except InputError as error:
            self._session.report(error)

    def _save_table(self, order: ExportOptions) -> None:
        frame = self._session.frame
        csv = order.subject.csv
        assert csv

        def write(path: Path, job: Job) -> None:
            if order.format in AS_TEXT:
                write_text(path, order.text(frame))
            else:
                csv(frame, job).write(path)

        def write_every(every: int) -> None:
            trace = run_of(frame).trace
            self._ask_where(order, lambda path, job: trace_csv(trace, every, job=job).write(path))

        ask_where = partial(self._ask_where, order, write)
        size = 0
        if order.subject is TRACE:
            size = estimated_bytes(run_of(frame).trace)
        elif order.subject is VISITS:
            require_single_rows(run_of(frame))
            size = visit_bytes(run_of(frame))
        if size <= _LONG_TABLE_BYTES:
            ask_where()
        elif order.subject is TRACE:
            present(LongTraceDialog(self._window, run_of(frame).updates + 1, size, write_every))
        else:
            sentence = _("The table has {rows:,} rows, about {megabytes:,.0f} MB. Export it?")
            question = sentence.format(rows=run_of(frame).trace.visit_total, megabytes=size / 1e6)
            ask_to_go_on(self._window, _("A long table"), question, ask_where)

    def _save_web_page(self, order: ExportOptions) -> None:
        from ..course.web.player import Player  # imported late, because it loads the grader

        session = self._session
        frame = order.applied_to(session.frame)
        lesson = self._workspace.lesson
        moment = replace(session.moment(), shown=frame.shown)
        if order.subject is not LESSON:
            run_of(frame)
        if order.subject.part:
            moment = replace(moment, shown=replace(frame.shown, stage=(order.subject.part,)))

        def write(path: Path, job: Job) -> None:
            player = Player(order.theme, job, session.runner.call)
            if order.subject is LESSON:
                write_text(path, player.of_lesson(lesson))
            else:
                write_text(path, player.of_run(moment, frame.results))

        self._ask_where(order, write)

    def _save_slides(self, order: ExportOptions) -> None:
        lesson = self._workspace.lesson
        call = self._session.runner.call
        self._ask_where(order, partial(write_slides, lesson, order.theme, call=call))

    def _save_figure(self, order: ExportOptions, figure: Figure, frame: Frame) -> None:
        call = self._session.runner.call
        if order.format is Format.GIF:
            self._ask_where(order, Animation(figure, frame, speed=order.speed, call=call).write)
        else:
            self._ask_where(order, partial(write_still, figure.sheet(frame), call=call))

    def _with_figure(self, order: ExportOptions, then: Callable[[Figure, Frame], None]) -> None:
        session = self._session
        session.runner.submit(
            Channel.FIGURE,
            partial(order.figure, session.frame),
            lambda prepared: then(*prepared),
            session.report,
            wait_seconds=_WAIT_SECONDS,
        )

    def _ask_where(self, order: ExportOptions, writer: Writer) -> None:
        session = self._session

        def write(path: Path) -> None:
            try:
                require_unused(path, self._workspace.files_in_use())
            except InputError as error:
                session.report(error)
                return
            session.runner.submit(
                Channel.EXPORT,
                partial(writer, path),
                lambda result: session.noted.emit(_("Wrote {name}.").format(name=path.name)),
                session.report,
                supersede=False,
                wait_seconds=_WAIT_SECONDS,
            )

        title = _("Export: {subject}").format(subject=_(order.subject.title))
        ask_to_save(self._window, title, order.subject.file_name, order.format.suffix, write)


def _first_slide(lesson: Lesson, theme: Theme, job: Job) -> Sheet:
    return next(slides_of(lesson, 0, theme, job)).sheet
