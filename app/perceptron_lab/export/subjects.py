"""What can be exported, and in which formats."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum

from PySide6.QtCore import QSize

from perceptron_core.base.errors import InputError
from perceptron_core.base.job import Job
from perceptron_core.base.language import N_, _
from perceptron_core.base.phrases import joined
from perceptron_core.files.points_csv import points_csv, predictions_csv
from perceptron_core.runs.csv_out import Csv
from perceptron_core.runs.moment import Detail, ViewName
from perceptron_core.runs.run import Run
from perceptron_core.runs.trace_csv import trace_csv
from perceptron_core.runs.trials import run_trials
from perceptron_core.runs.visit_sheet import as_latex, as_markdown
from perceptron_core.runs.visit_table import visits_csv

from ..graphics.theme import Theme
from ..state.frame import Frame
from ..views.table import VIEWS
from .figure import Figure, for_print


class Format(Enum):
    """An export format, with its file suffix and its name in the dialog."""

    PNG = ".png", N_("PNG picture")
    PDF = ".pdf", N_("PDF, for print")
    SLIDES = ".pdf", N_("PDF of slides, one for each click")
    SVG = ".svg", N_("SVG drawing")
    GIF = ".gif", N_("GIF of the whole run")
    WEB_PAGE = ".html", N_("Interactive web page")
    CSV = ".csv", N_("CSV, for a spreadsheet")
    MARKDOWN = ".md", N_("Markdown")
    LATEX = ".tex", N_("LaTeX")

    def __init__(self, suffix: str, title: str) -> None:
        self.suffix = suffix
        self.title = title


STILLS = (Format.PNG, Format.PDF, Format.SVG)
AS_TEXT = {Format.MARKDOWN: as_markdown, Format.LATEX: as_latex}


@dataclass(frozen=True)
class Subject:
    """Something that can be exported: a table if it has a `csv`, and otherwise a picture."""

    title: str
    file_name: str
    formats: tuple[Format, ...]
    part: ViewName | None = None
    """The view to draw. None stands for the whole stage."""
    csv: Callable[[Frame, Job], Csv] | None = None


def run_of(frame: Frame) -> Run:
    if not frame.results:
        why = (
            _("It is still being computed.") if len(frame.lab.data) else _("Add some points first.")
        )
        raise InputError(joined(_("There is no run to export."), frame.trouble or why))
    return frame.results.run


def _trials_csv(frame: Frame, job: Job) -> Csv:
    run_of(frame)
    return (frame.trials or run_trials(frame.lab, frame.shown.runs, job)).csv(job)


_MOVING = (Format.GIF, Format.WEB_PAGE)
_ONLY_CSV = (Format.CSV,)

STAGE = Subject(N_("All visible views"), "figure", (*STILLS, *_MOVING))
LESSON = Subject(N_("The whole lesson"), "lesson", (Format.SLIDES, Format.WEB_PAGE))
PICTURES = {
    name: Subject(view.title, name, (*STILLS, *_MOVING) if view.has_step_text else STILLS, name)
    for name, view in VIEWS.items()
}
TRACE = Subject(
    N_("Trace"), "trace", _ONLY_CSV, csv=lambda frame, job: trace_csv(run_of(frame).trace, job=job)
)
VISITS = Subject(
    N_("Visits"),
    "visits",
    (Format.CSV, *AS_TEXT),
    csv=lambda frame, job: visits_csv(run_of(frame), job),
)
POINTS = Subject(
    N_("Points"), "points", _ONLY_CSV, csv=lambda frame, job: points_csv(frame.lab.data, job)
)
PREDICTIONS = Subject(
    N_("Predictions for test points"),
    "predictions",
    _ONLY_CSV,
    csv=lambda frame, job: predictions_csv(run_of(frame), job),
)
TRIALS = Subject(N_("Trials"), "trials", _ONLY_CSV, csv=_trials_csv)
TABLES = (TRACE, VISITS, POINTS, PREDICTIONS, TRIALS)


@dataclass(frozen=True)
class ExportOptions:
    """The options that the user has chosen for one export."""

    subject: Subject
    format: Format
    theme: Theme
    size: QSize | None = None
    speed: float | None = None
    """The speed of a GIF in updates per second. None chooses one to suit the run's length."""
    hidden: frozenset[Detail] | None = None
    """The details to hide. None hides the same details as the window."""

    def applied_to(self, frame: Frame) -> Frame:
        return frame if self.hidden is None else frame.showing(hidden=self.hidden)

    def figure(self, frame: Frame, job: Job) -> tuple[Figure, Frame]:
        """Return the figure and a frame that is ready to draw. Can run on any thread."""
        run_of(frame)
        figure = Figure.of(self.subject.part, frame.shown, self.size)
        figure.require_suited(frame)
        return figure, figure.completed(for_print(self.applied_to(frame), self.theme), job)

    def text(self, frame: Frame) -> str:
        return AS_TEXT[self.format](run_of(frame))
