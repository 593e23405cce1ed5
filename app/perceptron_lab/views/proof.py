"""The convergence proof in four steps, each with the values of the current snapshot."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFocusEvent, QHideEvent, QKeyEvent, QMouseEvent

from perceptron_core.base.language import N_
from perceptron_core.base.phrases import as_sentences, joined
from perceptron_core.explain.claims import Inequality, ProofStep, claims
from perceptron_core.explain.live_proof import checks, why_no_bound
from perceptron_core.runs.run import Run
from perceptron_core.runs.snapshot import Snapshot

from ..graphics.formulas import formula
from ..graphics.scene_items import SceneItems, Z
from ..graphics.shapes import TOP_LEFT
from ..graphics.text import label_size
from ..graphics.theme import Theme
from ..state.frame import Frame
from ..state.model import Model
from .view import Obstacle, View

_STEPS = list(ProofStep)
_TITLE_TYPE = 13
_REASON_TYPE = 11
_TWO_COLUMNS_FROM = 600  # pixels
_LABEL_PAD = 4  # pixels of its available width that a label uses as padding


@dataclass(frozen=True)
class _Style:
    """One layout for the proof steps. The first of _STYLES that fits is used."""

    formula: float
    has_reasons: bool = True
    numbers: int = 13
    is_compact: bool = False
    """Whether the formula is placed beside the title."""


_STYLES = (
    _Style(1.15),
    _Style(0.95),
    _Style(0.8, numbers=12),
    _Style(0.9, has_reasons=False, numbers=12),
    _Style(0.75, has_reasons=False, numbers=11),
    _Style(0.7, has_reasons=False, numbers=11, is_compact=True),
)


class _Card:
    """One step of the proof, laid out for a given width."""

    def __init__(
        self, claim: Inequality, check: str, width: float, style: _Style, theme: Theme
    ) -> None:
        self._claim = claim
        self._check = check
        self._style = style
        self._title = f"«title|{_STEPS.index(claim.step) + 1}. {claim.title}»"
        self._reason = f"«quiet|{claim.reason}»"
        title = label_size(self._title, _TITLE_TYPE, theme, width)
        self._title_height = title.height()

        natural = QSizeF(formula(claim.latex, theme.hex("ink")).defaultSize())
        room = width - title.width() - 8 if style.is_compact else width
        self._formula = natural * min(style.formula * theme.scale, max(1, room) / natural.width())
        self._head = 0.0 if style.is_compact else title.height()
        if style.has_reasons:
            self._head += label_size(self._reason, _REASON_TYPE, theme, width).height()
        self._foot = label_size(check, style.numbers, theme, width).height()
        self.height = self._head + max(self._formula.height(), title.height()) + self._foot

    def show(self, board: SceneItems, rect: QRectF) -> None:
        name = self._claim.step.name
        style = self._style
        inside = board.rect.adjusted(0, -1e4, 0, 1e4)
        inside.setLeft(rect.left() - _LABEL_PAD / 2)
        inside.setWidth(rect.width() + _LABEL_PAD)

        def write(part: str, top: float, marked: str, size: int) -> None:
            board.label(f"{name} {part}", (rect.left(), top), marked, size, TOP_LEFT, inside)

        write("title", rect.top(), self._title, _TITLE_TYPE)
        if style.has_reasons:
            write("reason", rect.top() + self._title_height, self._reason, _REASON_TYPE)
        write("numbers", rect.bottom() - self._foot, self._check, style.numbers)
        target = QRectF(QPointF(), self._formula)
        target.moveCenter(rect.adjusted(0, self._head, 0, -self._foot).center())
        if style.is_compact:
            target.moveRight(rect.right())
        board.formula(f"{name} formula", self._claim.latex, target)


class ProofSteps(View):
    """A view of the four steps of the convergence proof, with their current values."""

    title = N_("Proof")
    about = N_(
        "The four steps of the proof, with the current values. Point at a step, or press "
        "Up and Down, to highlight it."
    )
    height_on_a_phone = 520

    def __init__(self) -> None:
        super().__init__()
        self._places: dict[ProofStep, QRectF] = {}

    @classmethod
    def obstacle(cls, run: Run) -> Obstacle | None:
        return None if run.proof else Obstacle(why_no_bound(run))

    @classmethod
    def in_words(cls, snapshot: Snapshot, frame: Frame) -> list[str]:
        steps = zip(claims(snapshot), checks(snapshot), strict=True)
        return [
            joined(as_sentences(claim.title), claim.reason, check.text) for claim, check in steps
        ]

    def draw_snapshot(self, snapshot: Snapshot, frame: Frame) -> None:
        board = self.board
        theme = self.theme
        pad = 5 * theme.scale
        is_wide = self.width() > max(_TWO_COLUMNS_FROM * theme.scale, 1.1 * self.height())
        columns = 2 if is_wide else 1
        width = self.width() / columns
        now = frame.standing or snapshot
        steps = list(zip(claims(now), checks(now), strict=True))
        for style in _STYLES:
            cards = [_Card(each, it.text, width - 4 * pad, style, theme) for each, it in steps]
            needs = [card.height + 2.4 * pad for card in cards]
            heights = np.reshape(needs, (-1, columns)).max(axis=1)
            if heights.sum() <= self.height():
                break
        heights += max(0, self.height() - heights.sum()) / len(heights)
        tops = heights.cumsum() - heights

        for number, (step, card) in enumerate(zip(_STEPS, cards, strict=True)):
            down, across = divmod(number, columns)
            place = QRectF(across * width, tops[down], width, heights[down])
            self._places[step] = place
            if step is frame.lit:
                board.block("lit", place, "margin", 0.1, Z.GRID)
            board.block(
                f"rule {number}", QRectF(place.left(), place.bottom() - 1, width, 1), "border"
            )
            card.show(board, place.adjusted(2 * pad, pad, -2 * pad, -pad))

    # In the window.

    def follow(self, model: Model) -> None:
        super().follow(model)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        under = (step for step, at in self._places.items() if at.contains(event.position()))
        self.session.adjust(lit=next(under, None))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        by = {int(Qt.Key.Key_Down): 1, int(Qt.Key.Key_Up): -1}.get(event.key())
        if by is None:
            super().keyPressEvent(event)
            return
        lit = self.session.frame.lit
        place = _STEPS.index(lit) + by if isinstance(lit, ProofStep) else 0
        self.session.adjust(lit=_STEPS[place % len(_STEPS)])

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.session.adjust(lit=_STEPS[0])

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._unlight()

    def hideEvent(self, event: QHideEvent) -> None:
        self._unlight()

    def leaveEvent(self, event: QEvent) -> None:
        self._unlight()

    def _unlight(self) -> None:
        if self.is_in_window:
            self.session.adjust(lit=None)
