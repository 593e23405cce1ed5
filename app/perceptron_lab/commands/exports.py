"""The export commands: ask where, then write in the background."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QWidget

from perceptron_core.base.disk import require_unused
from perceptron_core.base.errors import InputError
from perceptron_core.base.job import Job
from perceptron_core.base.marks import plain
from perceptron_core.files.points_csv import points_csv, predictions_csv
from perceptron_core.geometry.plane import Box
from perceptron_core.runs.run import Run
from perceptron_core.runs.trace_csv import estimated_bytes, trace_csv
from perceptron_core.runs.visit_table import visit_bytes, visits_csv
from perceptron_core.teaching.lesson import VIEWS

from ..dialogs.basic import ask_to_go_on, ask_to_save, present
from ..dialogs.forms import GifDialog, LongTraceDialog
from ..export.animation import Animation
from ..export.figure import WHOLE, Figure, Sheet
from ..export.player import Player, write_page
from ..export.stills import WRITERS, image, write_still
from ..state.frame import Frame
from ..state.session import Session

_LONG_TRACE_BYTES = 50_000_000
Writer = Callable[[Path, Job], None]


class Exports(QObject):
    def __init__(self, window: QWidget, session: Session, box: Callable[[], Box | None]) -> None:
        super().__init__(window)
        self._window, self._session, self._box = window, session, box

    def trace(self) -> None:
        if not (frame := self._frame()) or not frame.results:
            return
        run = frame.results.run

        def ask_where(every: int) -> None:
            self._csv("trace", lambda path, job: trace_csv(run.trace, every, job=job).write(path))

        if (size := estimated_bytes(run.trace)) > _LONG_TRACE_BYTES:
            present(LongTraceDialog(self._window, run.updates + 1, size, ask_where))
        else:
            ask_where(1)

    def visits(self) -> None:
        if not (frame := self._frame()) or not frame.results:
            return
        run = frame.results.run
        ask_where = partial(self._csv, "visits", lambda path, job: visits_csv(run, job).write(path))
        if (size := visit_bytes(run)) > _LONG_TRACE_BYTES:
            text = f"The table has {run.trace.visit_total:,} rows, about {size / 1e6:,.0f} MB."
            ask_to_go_on(self._window, "A long table", f"{text} Export it?", ask_where)
        else:
            ask_where()

    def copy_visits(self, write: Callable[[Run], str]) -> None:
        if (frame := self._frame()) and frame.results:
            try:
                QApplication.clipboard().setText(write(frame.results.run))
            except InputError as error:
                self._session.report(error)
            else:
                self._session.noted.emit("The table of visits is on the clipboard.")

    def points(self) -> None:
        self._csv(
            "points", lambda path, job: points_csv(self._session.document.lab.data, job).write(path)
        )

    def predictions(self) -> None:
        if (frame := self._frame()) and frame.results:
            run = frame.results.run
            self._csv("predictions", lambda path, job: predictions_csv(run, job).write(path))

    def trials(self) -> None:
        if trials := self._session.view.trials:
            self._csv("trials", trials.write_csv)
        else:
            self._session.panel_wanted.emit("histogram")
            self._session.noted.emit("Run some trials first.")

    def figure(self, part: str) -> None:
        self._with_figure(part, lambda figure, frame: self._ask_still(part, figure.sheet(frame)))

    def copy(self, part: str) -> None:
        def copy(figure: Figure, frame: Frame) -> None:
            QApplication.clipboard().setImage(image(figure.sheet(frame)))
            self._session.noted.emit("The picture is on the clipboard.")

        self._with_figure(part, copy)

    def gif(self) -> None:
        def ask_where(width: int, speed: float | None, figure: Figure, frame: Frame) -> None:
            animation = Animation(figure, frame, width, speed, self._session.runner.call)
            self._ask_where(
                "Export the run as a GIF", "run", [".gif"], partial(self._write, animation.write)
            )

        def chosen(part: str, width: int, speed: float | None) -> None:
            self._with_figure(part, partial(ask_where, width, speed))

        if (frame := self._frame()) and (results := frame.results):
            views = {WHOLE: "All that is on stage", **VIEWS}
            suited = {
                name: title
                for name, title in views.items()
                if name != "histogram"
                and not Figure(name, self._session.view).obstacle(results.run)
            }
            present(GifDialog(self._window, suited, chosen))

    def web_page(self) -> None:
        """Of the lesson, if there are pages, and otherwise of the run."""
        session = self._session
        lesson = session.document.work.lesson
        if not (lesson.pages or self._frame()):
            return
        moment, results, theme = session.moment(), session.results, session.view.theme

        def write(path: Path, job: Job) -> None:
            player = Player(theme, job, session.runner.call)
            write_page(
                player.of_lesson(lesson) if lesson.pages else player.of_run(moment, results), path
            )

        name = "lesson" if lesson.pages else "run"
        self._ask_where(
            f"Export the {name} as a web page", name, [".html"], partial(self._write, write)
        )

    def _frame(self) -> Frame | None:
        session = self._session
        session.playback.pause()
        if not session.results:
            why = (
                "It is still being computed." if session.runner.is_busy("run") else session.trouble
            )
            session.noted.emit(f"There is no run to export. {why or 'Add some points first.'}")
        return session.frame if session.results else None

    def _with_figure(self, part: str, then: Callable[[Figure, Frame], None]) -> None:
        session = self._session
        if not ((frame := self._frame()) and frame.results):
            return
        figure = Figure(part, session.view, self._box())
        if obstacle := figure.obstacle(frame.results.run):
            session.noted.emit(plain(obstacle))
            return
        prepare = partial(figure.prepare, frame)
        session.runner.submit(
            "figure", prepare, partial(then, figure), session.report, patience=0.1
        )

    def _ask_still(self, part: str, sheet: Sheet) -> None:
        def write(path: Path) -> None:
            write_still(sheet, path)
            self._session.noted.emit(f"Wrote {path.name}.")

        name = "figure" if part == WHOLE else part
        self._ask_where(f"Export the {name}", name, list(WRITERS), write)

    def _ask_where(
        self, title: str, name: str, suffixes: list[str], write: Callable[[Path], None]
    ) -> None:
        def write_unless_in_use(path: Path) -> None:
            try:
                require_unused(path, self._session.document.files_in_use())
                write(path)
            except InputError as error:
                self._session.report(error)

        ask_to_save(self._window, title, name, suffixes, write_unless_in_use)

    def _csv(self, name: str, writer: Writer) -> None:
        self._ask_where(f"Export {name}", name, [".csv"], partial(self._write, writer))

    def _write(self, writer: Writer, path: Path) -> None:
        session = self._session
        session.runner.submit(
            "export",
            partial(writer, path),
            lambda _: session.noted.emit(f"Wrote {path.name}."),
            session.report,
            supersede=False,
            patience=0.1,
        )
