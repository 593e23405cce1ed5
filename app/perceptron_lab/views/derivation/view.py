"""The derivation of the bound: one more line for each click, with this update's own numbers."""

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QMouseEvent

from perceptron_core.base.language import N_, _
from perceptron_core.explain.derivation import (
    FIRST_ABOUT_THE_LENGTH,
    Line,
    Quantity,
    derive,
    latest_update,
)
from perceptron_core.explain.live_proof import why_no_bound
from perceptron_core.runs.moment import LINES, ViewName
from perceptron_core.runs.run import Run
from perceptron_core.runs.snapshot import Snapshot

from ...graphics.scene_items import Z
from ...graphics.shapes import CENTRE, LEFT, RIGHT, TOP_LEFT, middle_of
from ...graphics.text import metrics
from ...state import staging
from ...state.frame import Frame
from ...state.model import Model
from ...widgets import button
from ..view import Obstacle, Sample, View
from .layout import REASON_TYPE, Layout, Row, lay_out, number_size
from .pictures import show_projections, show_triangle

_TITLE_HEIGHT = 28
_KEY_MOVES = {int(Qt.Key.Key_Down): 1, int(Qt.Key.Key_Up): -1}


class Derivation(View):
    """The lines of the proof, with their reasons and a picture of the update."""

    title = N_("Derivation")
    about = N_(
        "Why the bound holds, line by line, with this update's numbers. "
        "Click, or press Down, for the next line."
    )
    sample = Sample(step=4)
    figure_size = QSize(1000, 520)
    roomy_size = QSize(900, 420)
    height_on_a_phone = 520

    def __init__(self) -> None:
        super().__init__()
        self.term_places: list[tuple[QRectF, Quantity]] = []
        self._rows: tuple[Row, ...] = ()
        self._pointed_line: int | None = None

    @classmethod
    def obstacle(cls, run: Run) -> Obstacle | None:
        if reason := why_no_bound(run):
            return Obstacle(reason)
        return Obstacle(_("The bound is too large to write.")) if run.bound is None else None

    @classmethod
    def in_words(cls, snapshot: Snapshot, frame: Frame) -> list[str]:
        return [line.in_words for line in derive(snapshot)[: frame.shown.lines]]

    def draw(self, frame: Frame) -> None:
        self.term_places = []
        self._rows = ()
        super().draw(frame)
        if self.is_in_window:
            self._offer_the_way_on(frame)

    def draw_snapshot(self, snapshot: Snapshot, frame: Frame) -> None:
        now = latest_update(snapshot)
        lines = derive(now)
        count = frame.shown.lines
        top = _TITLE_HEIGHT * self.theme.scale
        layout = lay_out(lines, self.bounds.adjusted(10, top, -8, -3), self.theme)
        self._rows = layout.rows[:count]
        title = _("Update {t:,}").format(t=now.t) if now.t else _(self.title)
        self.board.label("title", (10, top / 2), f"«title|{title}»", 14, LEFT)
        for number, (line, row) in enumerate(zip(lines, self._rows, strict=False)):
            self._show_line(number, line, row, layout, frame)
        if layout.shows_every_reason:
            self._show_every_reason(lines[:count], layout)
        elif not layout.reasons.isEmpty():
            self._show_one_reason(lines[:count], layout)
        if layout.picture:
            self._show_picture(layout.picture, now, frame)

    def _show_line(self, number: int, line: Line, row: Row, layout: Layout, frame: Frame) -> None:
        board = self.board
        size = layout.size
        half = metrics(size, self.theme).height() / 2
        board.room.take(row.place)
        if number and not line.terms[0].sign:
            board.block(f"rule {number}", _top_edge(row.place, layout), "border")
        for place, (term, x, box) in enumerate(zip(line.terms, row.signs, row.terms, strict=True)):
            name = f"{number}.{place}"
            role = term.quantity.value
            y = box.top() + half
            self.term_places.append((box, term.quantity))
            if term.sign:
                board.text(f"sign {name}", (x, y), term.sign, "ink", size, CENTRE)
            board.label(f"term {name}", (box.center().x(), y), f"«{role}|{term.symbol}»", size)
            is_bounded = term.at_most and frame.shown.lines > FIRST_ABOUT_THE_LENGTH
            text = f"{term.number} ≤ {term.at_most}".strip() if is_bounded else term.number
            below = (box.center().x(), box.bottom())
            board.text(f"number {name}", below, text, role, number_size(size), (0.5, 1))
            if term.at_most or term.quantity is frame.lit:
                board.block(f"light {name}", box, role, 0.15, Z.GRID)

    def _show_every_reason(self, lines: list[Line], layout: Layout) -> None:
        place = layout.reasons
        self.board.room.take(place)
        for number, (line, row) in enumerate(zip(lines, layout.rows, strict=False)):
            reason = line.reason if line is lines[-1] else f"«quiet|{line.reason}»"
            at = (place.left(), row.place.center().y())
            self.board.label(f"reason {number}", at, reason, REASON_TYPE, LEFT, place)

    def _show_one_reason(self, lines: list[Line], layout: Layout) -> None:
        """Show the reason for the line under the pointer, or else for the latest line."""
        place = QRectF(layout.reasons)
        under_the_lines = self._rows[-1].place.bottom()
        is_above_the_picture = layout.picture and layout.picture.left() <= place.left()
        if (
            is_above_the_picture
            and under_the_lines + place.height() <= layout.rows[-1].place.bottom()
        ):
            place.moveTop(under_the_lines)
        self.board.room.take(place)
        pointed = self._pointed_line
        line = lines[-1] if pointed is None else lines[min(pointed, len(lines) - 1)]
        corner = (place.left(), place.top() + 3)
        self.board.label("reason", corner, line.reason, REASON_TYPE, TOP_LEFT, place)

    def _show_picture(self, area: QRectF, now: Snapshot, frame: Frame) -> None:
        if not now.step:
            text = f"«quiet|{_('Step forward to see the numbers of an update.')}»"
            self.board.label("no update", middle_of(area), text, REASON_TYPE, inside=area)
        elif frame.shown.lines < FIRST_ABOUT_THE_LENGTH:
            show_projections(self.board, area, now, frame.lit)
        else:
            show_triangle(self.board, area, now, frame.lit)

    # In the window.

    def follow(self, model: Model) -> None:
        self.to_the_squeeze = button(
            _("See the proof as one picture"),
            lambda: staging.exchange(self.session, ViewName.DERIVATION, ViewName.SQUEEZE),
        )
        self.to_the_squeeze.setParent(self.viewport())
        self.to_the_squeeze.hide()
        super().follow(model)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def _offer_the_way_on(self, frame: Frame) -> None:
        height = _TITLE_HEIGHT * self.theme.scale
        leads_on = len(self._rows) == LINES and ViewName.SQUEEZE not in frame.shown.stage
        self.to_the_squeeze.setVisible(leads_on)
        if leads_on:
            self.to_the_squeeze.setFont(self.theme.font(12))
            width = self.to_the_squeeze.sizeHint().width()
            self.to_the_squeeze.setGeometry(self.width() - width - 8, 2, width, round(height) - 4)
        elif 0 < len(self._rows) < LINES:
            hint = _("Click for the next line")
            self.board.text("hint", (self.width() - 10, height / 2), hint, "positive", 12, RIGHT)

    def _go_on(self, by: int) -> None:
        self._pointed_line = None
        self.session.show_for_now(lines=max(1, min(LINES, self.session.shown.lines + by)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._go_on(-1 if event.button() == Qt.MouseButton.RightButton else 1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _KEY_MOVES:
            self._go_on(_KEY_MOVES[event.key()])
        else:
            super().keyPressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(event.position())

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def hideEvent(self, event: QHideEvent) -> None:
        self._point_at(None)

    def _point_at(self, at: QPointF | None) -> None:
        if not self.is_in_window:
            return
        lines = (k for k, row in enumerate(self._rows) if at and row.place.contains(at))
        quantities = (each for box, each in self.term_places if at and box.contains(at))
        line = next(lines, None)
        lit = next(quantities, None)
        if line != self._pointed_line:
            self._pointed_line = line
            self.redraw()
        self.session.adjust(lit=lit)


def _top_edge(place: QRectF, layout: Layout) -> QRectF:
    right = max(row.place.right() for row in layout.rows)
    if layout.shows_every_reason:
        right = layout.reasons.right()
    return QRectF(place.left(), place.top(), right - place.left(), 1)
