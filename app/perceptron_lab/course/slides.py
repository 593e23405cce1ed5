"""A lesson as a PDF of slides: one for each click, laid out as in a presentation."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPainter

from perceptron_core.base import limits
from perceptron_core.base.disk import whole_file
from perceptron_core.base.errors import InputError
from perceptron_core.base.job import Job
from perceptron_core.base.language import _
from perceptron_core.course.clicks import Script
from perceptron_core.course.lesson import Lesson, Page
from perceptron_core.runs.moment import Detail

from ..export.figure import Figure, Sheet
from ..export.stills import OnWindowThread, booklet_of, draw_here
from ..graphics.text import paint_document
from ..graphics.theme import Theme
from ..state.frame import Frame
from ..state.results import Results
from .page_frames import PageFrames
from .page_layout import MARGIN, column_width, document_of, largest_that_fits, side_margin
from .page_words import Medium, PageWords
from .typesetter import Typesetter

SLIDE = QSize(1280, 720)
_SCALE = 4 / 3  # the scale of a presentation on a screen of this size
_FORMULA_RATIO = 4
_SMALLEST_TYPE = 9


@dataclass(frozen=True)
class Slide:
    """The slide for one click of a page."""

    lesson: Lesson
    number: int
    """The index of the slide's page in the lesson."""
    script: Script
    frame: Frame | None
    """The frame to draw. None for a text-only page."""
    is_asking: bool
    theme: Theme
    medium: Medium = Medium.SLIDES

    @property
    def page(self) -> Page:
        return self.lesson.pages[self.number]

    @property
    def sheet(self) -> Sheet:
        return Sheet(SLIDE, self.theme, self._draw)

    def _column(self, is_asking: bool, setter: Typesetter) -> str:
        words = PageWords(self.page, self.frame, setter, self.medium)
        return words.column(self.lesson, self.number, self.script, is_asking)

    def _draw(self, painter: QPainter) -> None:
        frame, theme = self.frame, self.theme
        width = column_width(SLIDE.width(), theme) if frame else SLIDE.width()
        margin = side_margin(width, bool(frame), theme)
        top = MARGIN * theme.scale * (1 if frame else 2)
        painter.fillRect(QRectF(0, 0, width, SLIDE.height()), theme.colour("panel"))
        # Fit the font to the answered question, so that its size is the same on every slide.
        smallest = Typesetter(theme, _SMALLEST_TYPE, _FORMULA_RATIO, width - 2 * margin)
        room = SLIDE.height() - top - MARGIN
        setter = largest_that_fits(partial(self._column, False), smallest, room, bool(frame))
        document = document_of(partial(self._column, self.is_asking), setter)
        paint_document(document, painter, QPointF(margin, top), theme)
        if frame:
            if self.page.question and frame.shown.hides_future:  # the headline reveals the answer
                frame = frame.showing(hidden=frame.shown.hidden | {Detail.HEADLINE})
            painter.fillRect(QRectF(width - 1, 0, 1, SLIDE.height()), theme.colour("border"))
            stage = QRectF(width, 0, SLIDE.width() - width, SLIDE.height())
            figure = Figure(frame.shown.stage, stage.size().toSize(), has_words=True)
            figure.draw(painter, stage, replace(frame, is_presenting=True))


def slides_of(
    lesson: Lesson, number: int, theme: Theme, job: Job, results: Results | None = None
) -> Iterator[Slide]:
    """Yield the slides of one page. This may run on any thread."""
    theme = Theme(theme.is_dark, _SCALE)
    page = lesson.pages[number]
    try:
        frames = None
        if len(page.lab.data):
            frames = PageFrames(page, results or Results.compute(page.lab, job), theme, job)
    except InputError as error:
        raise error.within(_("Page {number}").format(number=number + 1)) from None
    script = frames.script if frames else Script(page, None)
    for click in script:
        frame = frames.at(click) if frames else None
        yield Slide(lesson, number, script, frame, click.is_asking, theme)


def write_slides(
    lesson: Lesson, theme: Theme, path: Path, job: Job, call: OnWindowThread = draw_here
) -> None:
    def each_slide() -> Iterator[list[Sheet]]:
        count = 0
        for number in range(len(lesson.pages)):
            slides = list(islice(slides_of(lesson, number, theme, job), limits.SLIDES + 1))
            count += len(slides)
            limits.SLIDES.require(count)
            for slide in slides:
                job.tick(_("Drawing the slides"), number, len(lesson.pages))
                yield [slide.sheet]

    content = booklet_of(each_slide(), SLIDE, lesson.title, job, call)
    with whole_file(path) as file:
        file.write(content)
