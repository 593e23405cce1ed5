"""A set's sheets to print: one PDF for the students, and another with the solutions."""

import html
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPainter, QTextDocument

from perceptron_core.base.disk import FilePath, cause_of, require_unused, whole_file
from perceptron_core.base.errors import InputError
from perceptron_core.base.job import Job
from perceptron_core.base.language import _
from perceptron_core.base.phrases import joined
from perceptron_core.course.homework import wording
from perceptron_core.course.homework.class_lists import write_list
from perceptron_core.course.homework.problem_set import key_rows, problem_set, require_same_problems
from perceptron_core.course.homework.students import Student
from perceptron_core.course.lesson import Lesson
from perceptron_core.course.lesson_file import read_lab, write_lab
from perceptron_core.data.generators import PENCIL_REACH, Recipe
from perceptron_core.explain.verdict import ceiling_text
from perceptron_core.learning.forms.notation import Notation
from perceptron_core.learning.settings.settings import Settings
from perceptron_core.runs.cursor import LAST, Cursor
from perceptron_core.runs.moment import Detail, Moment, Shown, ViewName

from ...export.figure import Figure, Sheet
from ...export.stills import OnWindowThread, booklet_of, draw_here
from ...graphics.text import paint_document
from ...graphics.theme import LIGHT
from ...state.frame import Frame
from ...state.results import Results

FILES = ("problems.pdf", "solutions.pdf", "key.csv", "set.plab")
PAPER = QSize(794, 1123)  # A4
_MARGIN = 60
_BOTTOM = 1_010  # so that nothing is lost on US Letter
_WIDTH = PAPER.width() - 2 * _MARGIN
_PICTURE = QSize(330, 300)
_TYPE = 13
_GAP = 12
_SPARE_ROWS = 3
_ROW_HEIGHT = 27
_BOX = (-PENCIL_REACH - 0.9, -PENCIL_REACH - 0.9, PENCIL_REACH + 0.9, PENCIL_REACH + 1.5)
_LONGEST_NAME = 120


def _table_html(rows: list[list[str]], width: int) -> str:
    def line(cells: list[str], tag: str) -> str:
        texts = (html.escape(cell) or "&nbsp;" for cell in cells)
        share = 100 // len(cells)
        return "".join(f'<{tag} width="{share}%" align="center">{text}</{tag}>' for text in texts)

    lines = [line(rows[0], "th"), *(line(row, "td") for row in rows[1:])]
    return (
        f'<table width="{width}" border="1" cellpadding="4" '
        'style="border-collapse: collapse; border-color: gray">'
        f"{''.join(f'<tr>{each}</tr>' for each in lines)}</table>"
    )


def _document(html_text: str, width: int = _WIDTH) -> QTextDocument:
    document = QTextDocument()
    document.setDocumentMargin(0)
    document.setDefaultFont(LIGHT.font(_TYPE))
    document.setTextWidth(width)
    document.setHtml(html_text)
    return document


@dataclass(frozen=True)
class _Paper:
    """This is one student's sheet, blank or worked. It is laid out on the window's thread."""

    title: str
    student: Student
    moment: Moment
    results: Results
    blank_rows: int | None
    """A worked sheet has none."""

    def _heading(self) -> str:
        title = self.title if self.blank_rows else _("{title}: solution").format(title=self.title)
        name = html.escape(_("For {student}").format(student=self.student.in_full[:_LONGEST_NAME]))
        return f'<div style="font-size: 20px"><b>{html.escape(title)}</b></div><div>{name}</div>'

    def _instructions(self) -> str:
        run = self.results.run
        steps = "".join(
            f"<li>{html.escape(each)}</li>" for each in wording.conventions_in_words(run)
        )
        if self.blank_rows:
            names = ",\xa0".join(Notation.of(run.space.conventions).names(run.data.features))
            closing = _(
                "Write one line for each update: its row, the score before it, and the weights "
                "after it. You may not need every line. Hand in your final ({names})."
            ).format(names=names)
        else:
            assert run.weights is not None
            closing = _("T = {count}, and the result is {weights}.").format(
                count=run.updates, weights=Notation.of(run.space.conventions).text(run.weights)
            )
            if run.bound is not None:
                sentence = _("By the proof, T ≤ {bound}.")
                closing = joined(closing, sentence.format(bound=ceiling_text(run)))
        return f"<ol>{steps}</ol><p><b>{html.escape(closing)}</b></p>"

    def _frame(self) -> Frame:
        hidden = set(Detail) if self.blank_rows else set(Detail) - {Detail.LINE}
        shown = Shown((ViewName.CANVAS,), hidden=frozenset(hidden), box=_BOX)
        moment = Moment(self.moment.lab, Cursor(0 if self.blank_rows else LAST), shown)
        return Frame.of(moment, self.results, LIGHT)

    def _rows(self) -> list[list[str]]:
        run = self.results.run
        if not self.blank_rows:
            return wording.worked_table(run)
        width = len(wording.table_heading(run))
        return [[str(t), *[""] * (width - 1)] for t in range(1, self.blank_rows + 1)]

    def sheets(self) -> Iterator[Sheet]:
        """A long table goes on, on further pages."""
        run = self.results.run
        heading = _document(self._heading())
        beside = _WIDTH - _PICTURE.width() - 2 * _GAP
        points = _document(_table_html(wording.table_of_points(run), beside), beside)
        instructions = _document(self._instructions())
        below_heading = _MARGIN + heading.size().height() + _GAP
        has_picture = run.data.features <= 2  # a projection would give the answer away
        picture = QRectF(
            QPointF(PAPER.width() - _MARGIN - _PICTURE.width(), below_heading), _PICTURE
        )
        top = below_heading + max(points.size().height(), picture.height() * has_picture) + _GAP
        placed = [(heading, _MARGIN + 0.0), (points, below_heading), (instructions, top)]
        top += instructions.size().height() + _GAP
        rows = self._rows()
        is_first = True
        while rows:
            count = max(0, int((_BOTTOM - top) / _ROW_HEIGHT) - 1)
            if count:
                table = _table_html([wording.table_heading(run), *rows[:count]], _WIDTH)
                placed.append((_document(table), top))
            shown = picture if is_first and has_picture else None
            yield Sheet(PAPER, LIGHT, partial(self._draw, placed, shown))
            rows = rows[count:]
            placed = [(heading, _MARGIN)]
            top = below_heading
            is_first = False

    def _draw(
        self, placed: list[tuple[QTextDocument, float]], picture: QRectF | None, painter: QPainter
    ) -> None:
        for document, top in placed:
            paint_document(document, painter, QPointF(_MARGIN, top), LIGHT)
        if picture:
            Figure((ViewName.CANVAS,), _PICTURE).draw(painter, picture, self._frame())


def _require_room(folder: Path, lesson: Lesson, in_use: list[FilePath]) -> None:
    for name in FILES:
        require_unused(folder / name, in_use)
    if (folder / "set.plab").exists():
        require_same_problems(read_lab(folder / "set.plab")[1], lesson)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        sentence = _("Cannot make the folder {path}: {cause}.")
        raise InputError(sentence.format(path=folder, cause=cause_of(error))) from None


@dataclass(frozen=True)
class Assignment:
    students: list[Student]
    recipe: Recipe
    settings: Settings
    title: str = ""

    @property
    def _heading(self) -> str:
        return self.title or _("The perceptron by hand")

    @property
    def words(self) -> str:
        """These are the user's own words on the sheets."""
        return self.title + "".join(student.in_full for student in self.students)

    def write(
        self, folder: Path, in_use: list[FilePath], job: Job, call: OnWindowThread = draw_here
    ) -> None:
        """Write the four FILES, once all of them are ready."""
        lesson = problem_set(self.students, self.recipe, self.settings, self.title, job)
        _require_room(folder, lesson, in_use)
        key = key_rows(lesson, job)
        assert self.recipe.updates
        blank_rows = self.recipe.updates[1] + _SPARE_ROWS
        contents = {
            name: booklet_of(self._papers(lesson, rows, job), PAPER, self._heading, job, call)
            for name, rows in (("problems.pdf", blank_rows), ("solutions.pdf", None))
        }
        write_lab(Moment(), folder / "set.plab", lesson, job)
        write_list(key, folder / "key.csv")
        for name, content in contents.items():
            with whole_file(folder / name) as file:
                file.write(content)

    def _papers(
        self, lesson: Lesson, blank_rows: int | None, job: Job
    ) -> Iterator[Iterator[Sheet]]:
        stage = _("Drawing the problems") if blank_rows else _("Drawing the solutions")
        for done, (student, page) in enumerate(zip(self.students, lesson.pages, strict=True)):
            job.tick(stage, done, len(lesson.pages))
            results = Results.compute(page.lab, job.silent_part())
            yield _Paper(self._heading, student, page.moment, results, blank_rows).sheets()
