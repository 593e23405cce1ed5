"""The line that states the result."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QResizeEvent

from perceptron_core.base.language import _
from perceptron_core.base.phrases import as_sentences, joined
from perceptron_core.explain.comparison import result_in_brief, what_differs
from perceptron_core.explain.verdict import Tone, Verdict

from ..graphics.text import size_that_fits, text_width
from ..state.frame import Frame
from ..state.model import Model
from ..state.results import Pinned, SeenPoints
from ..views.picture import Picture
from ..widgets import column, row
from .offers import HandMarks, Offers

_HEADLINE_HEIGHT = 30
_LINE_HEIGHT = 20
_HEADLINE_TYPES = range(18, 11, -1)
_DETAIL_TYPE = 12
_LEFT = 14
_RIGHT = 10
_NO_MARKS = str.maketrans("«»{}", "‹›()")  # an error may quote the user's own text
_ROOM_FOR_OFFERS = 440


def verdict_height(frame: Frame) -> int:
    """A presentation has no room for the detail. A pinned run has a line of its own."""
    lines = (0 if frame.is_presenting else 1) + (1 if frame.pinned else 0)
    height = round((_HEADLINE_HEIGHT + _LINE_HEIGHT * lines) * frame.theme.scale)
    return height + 4 if lines else height


def verdict_of(frame: Frame) -> Verdict:
    if verdict := frame.verdict:
        return verdict
    if frame.trouble:
        return Verdict(Tone.BAD, _("No run"), (frame.trouble,))
    if len(frame.lab.data):
        return Verdict(Tone.QUIET, _("Computing…"))
    invitation = _("Click on the canvas, or pick one of the Examples or Lessons.")
    return Verdict(Tone.QUIET, _("No points yet"), (invitation,))


@lru_cache(1)
def comparison(seen: SeenPoints, pinned: Pinned | None) -> tuple[str, str]:
    """Return the pinned run in brief, and how the one on show differs."""
    if not pinned:
        return "", ""
    result = result_in_brief(pinned.results.run) if pinned.results else "…"
    if pinned.lab.rule and pinned.lab.rule.is_missing:
        result = _("not drawn without its rule")
    then = what_differs(pinned.lab, seen.lab)
    now = what_differs(seen.lab, pinned.lab)
    return f"{_('Pinned')} · {then} · {result}", "" if now == then else now


class VerdictBar(Picture):
    def draw(self, frame: Frame) -> None:
        verdict = verdict_of(frame)
        compared = comparison(frame.seen, frame.pinned)
        spare = self._room_for_buttons(frame)
        key = (verdict, compared, spare, frame.is_presenting)
        with self.board.still("words", key) as is_needed:
            if is_needed:
                self._write(verdict, *compared, spare, has_detail=not frame.is_presenting)
                self.setAccessibleDescription(
                    joined(as_sentences(verdict.headline), verdict.detail)
                )

    def _write(
        self, verdict: Verdict, pinned: str, differs: str, spare: tuple[int, int], has_detail: bool
    ) -> None:
        """`spare` is the room to leave free on the right of the first line, and of the second."""
        board = self.board
        theme = self.theme
        board.block("rule", QRectF(0, self.height() - 1, self.width(), 1), "border")
        board.block("tone", QRectF(0, 0, 4, self.height()), verdict.tone)
        most = self.width() - _LEFT - _RIGHT

        y = 16 * theme.scale
        room = most - spare[0]
        headline = verdict.headline
        if text_width(headline, _HEADLINE_TYPES[-1], theme) > room:
            headline = verdict.short_headline
        size = size_that_fits(room, headline, _HEADLINE_TYPES, theme)
        used = board.text("headline", (_LEFT, y), headline, verdict.tone, size, most=room)
        remark = f"  ·  {differs}"
        if differs and used.width() + text_width(remark, 13, theme) <= room:
            board.text("differs", (used.right(), y), remark, "ink", 13)

        y += (4 + _LINE_HEIGHT) * theme.scale
        if has_detail:
            room = most - spare[1]
            detail = self._detail_that_fits(verdict, room)
            board.text("detail", (_LEFT, y), detail, "quiet", _DETAIL_TYPE, most=room)
            y += _LINE_HEIGHT * theme.scale
        if pinned:
            size = size_that_fits(most, pinned, (13, 11), theme)
            board.text("pinned", (_LEFT, y), pinned, "pinned", size, most=most)

    def _detail_that_fits(self, verdict: Verdict, room: float) -> str:
        """Whole sentences are left out, and the tooltip has them."""
        counts = range(len(verdict.sentences) - 1, 0, -1)
        starts = [joined(*verdict.sentences[:count], "…") for count in counts]
        texts = [verdict.detail, *starts]
        fitting = (each for each in texts if text_width(each, _DETAIL_TYPE, self.theme) <= room)
        return next(fitting, texts[-1])

    # In the window.

    def follow(self, model: Model) -> None:
        self.offers = Offers(model)
        self.hand_marks = HandMarks(model)
        self._top_row = row(None, self.offers)
        self._second_row = row(None, self.hand_marks)
        self.viewport().setLayout(
            column(self._top_row, self._second_row, None, margin=3, spacing=1)
        )
        session = model.session
        for signal in (session.results_changed, session.view_changed):
            signal.connect(self._refresh)
        super().follow(model)
        self.setAccessibleName(_("Result"))
        self.setMinimumWidth(200)
        self._refresh()

    @property
    def verdict(self) -> Verdict:
        return verdict_of(self.session.frame.visible)

    def tip_at(self, place: QPointF) -> list[str]:
        detail = self.verdict.detail
        said = [detail.translate(_NO_MARKS)] if detail else []
        return [*said, *super().tip_at(place)]

    def _refresh(self) -> None:
        frame = self.session.frame
        self.setFixedHeight(verdict_height(frame))  # the canvas must not move under a drag
        self.offers.refresh(has_room=self.width() > _ROOM_FOR_OFFERS)
        needed = text_width(self.verdict.short_headline, _HEADLINE_TYPES[-1], frame.theme)
        if needed > self.width() - _LEFT - _RIGHT - self.offers.sizeHint().width():
            self.offers.refresh(has_room=False)  # the result matters more than what is offered
        self.hand_marks.refresh()
        wanted = self._top_row if frame.is_presenting else self._second_row
        if wanted.indexOf(self.hand_marks) < 0:
            wanted.addWidget(self.hand_marks)

    def _room_for_buttons(self, frame: Frame) -> tuple[int, int]:
        if not self.is_in_window:
            return 0, 0
        offers = self.offers.sizeHint().width()
        marks = self.hand_marks.sizeHint().width()
        return (offers + marks, 0) if frame.is_presenting else (offers, marks)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        if event and self.is_in_window:
            self._refresh()
        super().resizeEvent(event)
