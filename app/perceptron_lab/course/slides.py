"""A lesson as a PDF of slides: one for each click, laid out as in a presentation."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPainter, QTextDocument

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
from .page_words import PageWords
from .prose import MARGIN_OF_TEXT, Composer, fit_for
from .typesetter import Typesetter

SLIDE = QSize(1280, 720)
_SCALE = 4 / 3  # as a presentation has on a screen of this size
_FORMULA_RATIO = 4
_MARGIN = 14


@dataclass(frozen=True)
class Slide:
    """One click of a page."""

    lesson: Lesson
    number: int
    """This is its page's place in the lesson."""
    frame: Frame | None
    """A page of text has none."""
    revealed: str | None
    """The computed answer, once the question has been closed."""
    theme: Theme

    @property
    def page(self) -> Page:
        return self.lesson.pages[self.number]

    @property
    def sheet(self) -> Sheet:
        return Sheet(SLIDE, self.theme, self._draw)

    def _words(self, setter: Typesetter) -> PageWords:
        return PageWords(self.page, self.frame, setter, is_in_the_app=False)

    def _caption(self, setter: Typesetter) -> str:
        return self._words(setter).with_heading(self.lesson, self.number, is_compact=True)

    def _question(self, setter: Typesetter) -> str:
        return self._words(setter).question(self.revealed)

    def _draw(self, painter: QPainter) -> None:
        frame = self.frame
        margin = _MARGIN if frame else _MARGIN + MARGIN_OF_TEXT * _SCALE
        texts = [self._caption, self._question] if self.page.question else [self._caption]
        documents = [self._document(each, SLIDE.width() - 2 * margin) for each in texts]
        gap = margin / 2
        bottom = round(sum(each.size().height() + gap for each in documents) + gap)
        if frame:
            painter.fillRect(QRectF(0, 0, SLIDE.width(), bottom), self.theme.colour("panel"))
        top = gap
        for document in documents:
            paint_document(document, painter, QPointF(margin, top), self.theme)
            top += document.size().height() + gap
        if frame:
            if (
                self.page.question and frame.shown.hides_future
            ):  # the question has the headline's place
                frame = frame.showing(hidden=frame.shown.hidden | {Detail.HEADLINE})
            stage = QRectF(0, bottom, SLIDE.width(), SLIDE.height() - bottom)
            figure = Figure(frame.shown.stage, stage.size().toSize(), has_words=True)
            figure.draw(painter, stage, replace(frame, is_presenting=True))

    def _document(self, compose: Composer, width: float) -> QTextDocument:
        fit = fit_for(self.frame is not None, bool(self.page.question))
        document = QTextDocument()
        document.setDocumentMargin(0)
        document.setTextWidth(width)
        for size in fit.sizes:
            document.setDefaultFont(self.theme.font(size))
            document.setHtml(compose(Typesetter(self.theme, size, _FORMULA_RATIO, width)))
            if document.size().height() <= fit.share * SLIDE.height():
                break
        return document


def slides_of(lesson: Lesson, number: int, theme: Theme, job: Job) -> list[Slide]:
    """Return those of one page. This may run on any thread."""
    theme = Theme(theme.is_dark, _SCALE)
    page = lesson.pages[number]
    slides = []
    try:
        frames = None
        if len(page.lab.data):
            frames = PageFrames(page, Results.compute(page.lab, job), theme, job)
        script = frames.script if frames else Script(page, None)
        answer = script.answer
        for click in script:
            frame = frames.at(click) if frames else None
            slides.append(Slide(lesson, number, frame, None if click.is_asking else answer, theme))
            limits.SLIDES.require(len(slides))
    except InputError as error:
        raise error.within(_("Page {number}").format(number=number + 1)) from None
    return slides


def write_slides(
    lesson: Lesson, theme: Theme, path: Path, job: Job, call: OnWindowThread = draw_here
) -> None:
    def each_slide() -> Iterator[list[Sheet]]:
        count = 0
        for number in range(len(lesson.pages)):
            for slide in slides_of(lesson, number, theme, job):
                count += 1
                limits.SLIDES.require(count)
                job.tick(_("Drawing the slides"), number, len(lesson.pages))
                yield [slide.sheet]

    content = booklet_of(each_slide(), SLIDE, lesson.title, job, call)
    with whole_file(path) as file:
        file.write(content)
