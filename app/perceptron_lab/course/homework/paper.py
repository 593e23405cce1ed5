"""The layout of one student's problem sheet, or of its solution."""

import html
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPainter, QTextDocument

from perceptron_core.base.language import _
from perceptron_core.base.phrases import joined
from perceptron_core.course.homework import wording
from perceptron_core.course.homework.students import Student
from perceptron_core.data.generators import PENCIL_REACH
from perceptron_core.exact.writing import number_text, vector_text
from perceptron_core.explain.verdict import ceiling_text
from perceptron_core.learning.forms.notation import Notation
from perceptron_core.runs.cursor import LAST, Cursor
from perceptron_core.runs.moment import Detail, Moment, Shown, ViewName

from ...export.figure import Figure, Sheet
from ...graphics.text import paint_document
from ...graphics.theme import LIGHT
from ...state.frame import Frame
from ...state.results import Results

PAPER = QSize(794, 1123)  # A4
_MARGIN = 60
_BOTTOM = 1_010  # so that nothing is lost on US Letter
_WIDTH = PAPER.width() - 2 * _MARGIN
_PICTURE = QSize(330, 300)
_TYPE = 13
_GAP = 12
_ROW_HEIGHT = 27
_GRAM_CELL = 48
_BOX = (-PENCIL_REACH - 0.9, -PENCIL_REACH - 0.9, PENCIL_REACH + 0.9, PENCIL_REACH + 1.5)
_LONGEST_NAME = 120


def _table_html(rows: list[list[str]], width: int, padding: int = 4) -> str:
    def line(cells: list[str], tag: str) -> str:
        texts = (html.escape(cell) or "&nbsp;" for cell in cells)
        share = 100 // len(cells)
        return "".join(f'<{tag} width="{share}%" align="center">{text}</{tag}>' for text in texts)

    lines = [line(rows[0], "th"), *(line(row, "td") for row in rows[1:])]
    return (
        f'<table width="{width}" border="1" cellpadding="{padding}" '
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
class Paper:
    """One student's problem sheet or its solution. It is laid out on the GUI thread."""

    title: str
    student: Student
    moment: Moment
    results: Results
    blank_rows: int | None
    """The number of empty rows in the table. None for a solution."""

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
            closing = wording.task_in_words(run)
        else:
            assert run.weights is not None
            result = Notation.of(run.space.conventions).text(run.weights)
            if run.alpha is not None:
                result = f"α = {vector_text(run.alpha, len(run.alpha), number_text)}, {result}"
            sentence = _("T = {count}, and the result is {weights}.")
            closing = sentence.format(count=run.updates, weights=result)
            if run.bound is not None:
                sentence = _("By the perceptron convergence theorem, T ≤ {bound}.")
                closing = joined(closing, sentence.format(bound=ceiling_text(run)))
        return f"<ol>{steps}</ol><p><b>{html.escape(closing)}</b></p>"

    def _gram_matrix(self) -> str:
        if self.results.run.alpha is None:
            return ""
        rows = wording.gram_table(self.results.run)
        table = _table_html(rows, min(_WIDTH, _GRAM_CELL * len(rows)), padding=1)
        return f'<div style="font-size: 6px">&nbsp;</div>{table}'

    @property
    def _has_picture(self) -> bool:
        return self.results.run.data.features <= 2  # a projection would give the answer away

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
        """Yield the pages. A long table continues on further pages."""
        run = self.results.run
        heading = _document(self._heading())
        beside = _WIDTH - _PICTURE.width() - 2 * _GAP
        gram = self._gram_matrix()
        has_gram_beside = _GRAM_CELL * (len(run.data) + 1) <= beside
        points_html = _table_html(wording.table_of_points(run), beside)
        points = _document(points_html + gram * has_gram_beside, beside)
        blocks = [_document(gram)] if gram and not has_gram_beside else []
        instructions = _document(self._instructions())
        below_heading = _MARGIN + heading.size().height() + _GAP
        picture = QRectF(
            QPointF(PAPER.width() - _MARGIN - _PICTURE.width(), below_heading), _PICTURE
        )
        top = (
            below_heading + max(points.size().height(), picture.height() * self._has_picture) + _GAP
        )
        placed = [(heading, _MARGIN + 0.0), (points, below_heading)]
        is_first = True
        for block in (*blocks, instructions):
            if top + block.size().height() > _BOTTOM:
                yield Sheet(
                    PAPER, LIGHT, partial(self._draw, placed, picture if is_first else None)
                )
                placed = [(heading, _MARGIN)]
                top = below_heading
                is_first = False
            placed.append((block, top))
            top += block.size().height() + _GAP
        rows = self._rows()
        while rows:
            count = max(0, int((_BOTTOM - top) / _ROW_HEIGHT) - 1)
            if count:
                table = _table_html([wording.table_heading(run), *rows[:count]], _WIDTH)
                placed.append((_document(table), top))
            shown = picture if is_first else None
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
        if picture and self._has_picture:
            Figure((ViewName.CANVAS,), _PICTURE).draw(painter, picture, self._frame())
