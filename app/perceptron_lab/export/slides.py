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
from perceptron_core.teaching.lesson import Detail, Lesson, Page

from ..bars.page_words import PageWords
from ..bars.prose import MARGIN_OF_TEXT, Composer, fit_for
from ..graphics.text import paint_document
from ..graphics.theme import Theme
from ..graphics.typesetter import Typesetter
from .figure import Figure, Sheet
from .reading import Click, clicks_of
from .stills import OnWindowThread, booklet_of, draw_here

SLIDE = QSize(1280, 720)
_SCALE = 4 / 3  # as a presentation has on a screen of this size
_FORMULA_RATIO = 4
_MARGIN = 14


@dataclass(frozen=True)
class Slide:
    lesson: Lesson
    number: int
    """This is its page's place in the lesson."""
    click: Click
    theme: Theme

    @property
    def page(self) -> Page:
        return self.lesson.pages[self.number]

    @property
    def sheet(self) -> Sheet:
        return Sheet(SLIDE, self.theme, self._draw)

    def _words(self, setter: Typesetter) -> PageWords:
        return PageWords(self.page, self.click.frame, setter, is_in_the_app=False)

    def _caption(self, setter: Typesetter) -> str:
        return self._words(setter).with_heading(self.lesson, self.number, is_compact=True)

    def _question(self, setter: Typesetter) -> str:
        return self._words(setter).question(self.click.revealed)

    def _draw(self, painter: QPainter) -> None:
        frame = self.click.frame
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
            if self.page.question and frame.hides_future:  # the question has the headline's place
                frame = frame.showing(hidden=frame.shown.hidden | {Detail.HEADLINE})
            stage = QRectF(0, bottom, SLIDE.width(), SLIDE.height() - bottom)
            figure = Figure(frame.shown.stage, stage.size().toSize(), has_words=True)
            figure.draw(painter, stage, replace(frame, is_presenting=True))

    def _document(self, compose: Composer, width: float) -> QTextDocument:
        fit = fit_for(self.click.frame is not None, bool(self.page.question))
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
    slides = []
    try:
        for click in clicks_of(lesson.pages[number], theme, job):
            slides.append(Slide(lesson, number, click, theme))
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
