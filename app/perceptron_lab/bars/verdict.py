"""The headline: the guarantee while the run is in progress, and the result when it ends."""

import math
from dataclasses import replace
from functools import lru_cache

from PySide6.QtCore import QEvent, QPointF, QRectF
from PySide6.QtGui import QMouseEvent, QResizeEvent

from perceptron_core.base.language import _
from perceptron_core.base.phrases import joined
from perceptron_core.exact.writing import rounded_text
from perceptron_core.explain.comparison import result_in_brief, what_differs
from perceptron_core.explain.derivation import Quantity
from perceptron_core.explain.verdict import Tone, Verdict

from ..graphics.scene_items import Z
from ..graphics.shapes import LEFT, RIGHT
from ..graphics.text import label_size, size_that_fits, text_width
from ..state.frame import Frame
from ..state.model import Model
from ..state.results import Pinned, SeenPoints
from ..views.picture import Picture
from ..widgets import column, holding, row
from .offers import BUTTON_HEIGHT, ManualSettingButtons, Offers

_HEIGHT = 52
_PRESENTED_HEIGHT = 42
_PIN_HEIGHT = 20
_TITLE_TYPES = (19, 17, 15, 13)
_SUMMARY_TYPES = (15, 14, 13, 12)
_CONSTANTS_TYPE = 13
_EDGE = 20
_GAP = 16
_ROOM_FOR_OFFERS = 560
_LONGEST_TROUBLE = 600
Constants = tuple[tuple[Quantity, str], ...]


def verdict_height(frame: Frame) -> int:
    """Return the height of the headline bar, with an extra line if a run is pinned."""
    height = _PRESENTED_HEIGHT if frame.is_presenting else _HEIGHT
    return round((height + (_PIN_HEIGHT if frame.pinned else 0)) * frame.theme.scale)


def trouble_text(frame: Frame) -> str:
    """Return the reason why there is no run.

    Markup characters are replaced, because an error may quote the user's text.
    """
    return frame.trouble[:_LONGEST_TROUBLE].translate(str.maketrans("«»{}⟦⟧", "‹›()[]"))


def verdict_of(frame: Frame) -> Verdict:
    if verdict := frame.verdict:
        return verdict
    if frame.trouble:
        return Verdict(Tone.BAD, _("No run"), trouble_text(frame))
    if len(frame.lab.data):
        return Verdict(Tone.QUIET, _("Computing…"))
    return Verdict(Tone.QUIET, _("No points yet"))


def constants_of(frame: Frame) -> Constants:
    """Return the labels for R and ρ, if the run's bound is computed from them."""
    run = frame.results.run if frame.results else None
    if not (run and run.proof and run.margin.rho and run.settings.max_updates != 0):
        return ()
    radius = _("radius R = {value}").format(value=rounded_text(math.sqrt(run.margin.r_squared)))
    margin = _("margin ρ = {value}").format(value=rounded_text(run.margin.rho))
    return (Quantity.RADIUS, f"«radius|{radius}»"), (Quantity.MARGIN, f"«margin|{margin}»")


@lru_cache(1)
def comparison(seen: SeenPoints, pinned: Pinned | None) -> tuple[str, str]:
    """Return a summary of the pinned run, and how the current run differs from it."""
    if not pinned:
        return "", ""
    result = result_in_brief(pinned.results.run) if pinned.results else "…"
    if pinned.lab.rule and pinned.lab.rule.is_missing:
        result = _("not drawn: rule file missing")
    then = what_differs(pinned.lab, seen.lab)
    now = what_differs(seen.lab, pinned.lab)
    return f"{_('Pinned')} · {then} · {result}", "" if now == then else now


class VerdictBar(Picture):
    """The headline bar above the main view."""

    def __init__(self) -> None:
        super().__init__()
        self._constants: dict[Quantity, QRectF] = {}

    def draw(self, frame: Frame) -> None:
        verdict = verdict_of(frame)
        constants = constants_of(frame)
        compared = comparison(frame.seen, frame.pinned)
        spare = self._buttons.sizeHint().width() if self.is_in_window else 0
        with self.board.still("words", (verdict, constants, compared, spare)) as is_needed:
            if is_needed:
                self._write(verdict, constants, compared, spare)
                self.setAccessibleDescription(joined(verdict.in_words, verdict.detail))

    def _write(
        self, verdict: Verdict, constants: Constants, compared: tuple[str, str], spare: int
    ) -> None:
        """Draw the text, leaving a width of `spare` free on the right for the buttons."""
        board = self.board
        scale = self.theme.scale
        if verdict.tone is Tone.GOOD:
            board.block("finished", self.bounds, "good", 0.1, Z.GRID)
        board.block("rule", QRectF(0, self.height() - 1, self.width(), 1), "border")
        edge = (_EDGE if self.width() > _ROOM_FOR_OFFERS * scale else _EDGE / 2) * scale
        room = self.bounds.adjusted(edge, 0, -edge - spare, -1)
        if compared[0]:
            room.setBottom(room.bottom() - _PIN_HEIGHT * scale)
            self._show_pin(*compared, edge, room.bottom() + 6 * scale)
        room.setLeft(self._show_title(verdict, room) + _GAP * scale)
        self._constants = {}
        summary = verdict.summary if verdict.tone is Tone.GOOD else f"«quiet|{verdict.summary}»"
        if constants:
            room.setRight(self._show_constants(constants, summary, room))
        if size := self._type_for(summary, room):
            inside = room.adjusted(-2, 0, 2, 0)
            board.label("summary", (room.left(), room.center().y()), summary, size, LEFT, inside)

    def _show_title(self, verdict: Verdict, room: QRectF) -> float:
        """Draw the title and return its right edge.

        Most of the width is left for the summary if possible.
        """
        tick = "✓ " if verdict.tone is Tone.GOOD else ""
        text = f"«{verdict.tone}|«title|{tick}{verdict.title}»»"
        fitting = (
            size
            for size in _TITLE_TYPES
            if label_size(text, size, self.theme).width() <= 0.42 * room.width()
        )
        size = next(fitting, _TITLE_TYPES[-1])
        middle = (room.left(), room.center().y())
        return self.board.label(
            "title", middle, text, size, LEFT, room.adjusted(-2, 0, 2, 0)
        ).right()

    def _type_for(self, summary: str, room: QRectF) -> int | None:
        """Return the largest font size that fits the summary on one line, or else on two."""
        theme = self.theme
        for size in _SUMMARY_TYPES:
            if label_size(summary, size, theme).width() <= room.width():
                return size
        for size in _SUMMARY_TYPES[2:]:
            needed = label_size(summary, size, theme, room.width())
            if needed.height() <= room.height() and needed.width() <= room.width():
                return size
        return None

    def _show_constants(self, constants: Constants, summary: str, room: QRectF) -> float:
        """Draw R and ρ, and return the x coordinate at which the summary must end."""
        theme = self.theme
        gap = _GAP * theme.scale
        sizes = [label_size(text, _CONSTANTS_TYPE, theme) for _quantity, text in constants]
        right, y = room.right(), room.center().y()
        needed = sizes[0].width() + sizes[1].width() + 2 * gap
        places = [(right - sizes[1].width() - gap, y), (right, y)]
        if label_size(summary, _SUMMARY_TYPES[1], theme).width() + needed > room.width():
            needed = max(size.width() for size in sizes) + gap
            half = sizes[0].height() / 2
            places = [(right, y - half), (right, y + half)]
            if not self._type_for(summary, room.adjusted(0, 0, -needed, 0)):
                return right
        for (quantity, text), place in zip(constants, places, strict=True):
            self._constants[quantity] = self.board.label(
                quantity.name, place, text, _CONSTANTS_TYPE, RIGHT
            )
        return right - needed

    def _show_pin(self, pinned: str, differs: str, edge: float, y: float) -> None:
        most = self.width() - 2 * edge
        size = size_that_fits(most, pinned, (13, 11), self.theme)
        used = self.board.text("pinned", (edge, y), pinned, "pinned", size, most=most)
        remark = f"  ·  {_('This run')} · {differs}"
        if differs and used.width() + text_width(remark, size, self.theme) <= most:
            self.board.text("differs", (used.right(), y), remark, "ink", size)

    # In the window.

    def follow(self, model: Model) -> None:
        self.offers = Offers(model)
        self.manual_settings = ManualSettingButtons(model)
        self._buttons = holding(row(self.offers, self.manual_settings, spacing=4))
        self.viewport().setLayout(column(row(None, self._buttons), None, margin=0))
        session = model.session
        self._had_arrived = False
        for signal in (session.results_changed, session.view_changed):
            signal.connect(self._refresh)
        session.frame_changed.connect(self._on_frame)
        super().follow(model)
        self.setAccessibleName(_("Result"))
        self.setMinimumWidth(200)
        self._refresh()

    @property
    def verdict(self) -> Verdict:
        return verdict_of(self.session.frame.visible)

    def tip_at(self, place: QPointF) -> list[str]:
        if definitions := super().tip_at(place):
            return definitions
        verdict = self.verdict
        return [joined(verdict.in_words, verdict.detail)]

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        under = (each for each, at in self._constants.items() if at.contains(event.position()))
        self.session.adjust(lit=next(under, None))

    def leaveEvent(self, event: QEvent) -> None:
        if self.is_in_window:
            self.session.adjust(lit=None)

    def _on_frame(self) -> None:
        if self.session.frame.has_arrived != self._had_arrived:
            self._refresh()

    def _refresh(self) -> None:
        frame = self.session.frame
        self._had_arrived = frame.has_arrived
        scale = frame.theme.scale
        self.setFixedHeight(verdict_height(frame))  # the canvas must not move under a drag
        top = (verdict_height(replace(frame, pinned=None)) - BUTTON_HEIGHT * scale) / 2
        self._buttons.setContentsMargins(0, round(top), round(_GAP / 2 * scale), 0)
        self.offers.refresh(has_room=self.width() > _ROOM_FOR_OFFERS * scale)
        self.manual_settings.refresh()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        if event and self.is_in_window:
            self._refresh()
        super().resizeEvent(event)
