"""The convergence proof in four steps, each with this snapshot's numbers under it."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from PySide6.QtCore import QByteArray, QEvent, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFocusEvent, QHideEvent, QKeyEvent, QMouseEvent
from PySide6.QtSvg import QSvgRenderer

from perceptron_core.runs.run import Run
from perceptron_core.runs.snapshot import Snapshot
from perceptron_core.teaching.claims import Claim, ProofStep, claims
from perceptron_core.teaching.live_proof import checks, why_no_bound

from ...graphics.sketch import Layer, Sketch, rich
from ...state.frame import Frame
from ...state.session import Session
from ...state.view_options import ViewOptions
from .base import Illustration, IllustrationView

FORMULA_SIZE = 19
_STEPS = list(ProofStep)


@cache
def _formula(latex: str, colour: str) -> QSvgRenderer:
    import ziamath

    ziamath.config.svg2 = False  # QtSvg does not know SVG 2's <symbol>
    drawing = ziamath.Latex(latex, size=FORMULA_SIZE, color=colour).svg()
    # Where no stroke is named, Qt's SVG writer would make it a black one.
    drawing = drawing.replace("<svg ", '<svg stroke="#000" stroke-opacity="0" ', 1)
    return QSvgRenderer(QByteArray(drawing.encode()))


@dataclass(frozen=True)
class _Style:
    """One way to set the steps. The first of _STYLES that fits is used."""

    formula: float
    has_reasons: bool = True
    numbers: int = 13
    is_compact: bool = False
    """With the formula beside the title."""


_STYLES = (
    _Style(1.15),
    _Style(0.95),
    _Style(0.8, numbers=12),
    _Style(0.9, has_reasons=False, numbers=12),
    _Style(0.75, has_reasons=False, numbers=11),
    _Style(0.7, has_reasons=False, numbers=11, is_compact=True),
)


class _Card:
    """One step, typeset for a width."""

    def __init__(
        self, sketch: Sketch, number: int, claim: Claim, width: float, style: _Style
    ) -> None:
        theme, self.style = sketch.theme, style
        self.title = sketch.typeset(rich(f"«title|{number}. {claim.title}»", theme), 13)
        self.reason = sketch.typeset(rich(f"«quiet|{claim.reason}»", theme), 11, width)
        self.formula = _formula(claim.latex, theme.hex("ink"))
        size = QSizeF(self.formula.defaultSize())
        room = width - (self.title.idealWidth() + 8) * style.is_compact
        self.size = size * min(style.formula * sketch.scale, max(1, room) / size.width())
        self.head = self.title.size().height() + self.reason.size().height() * style.has_reasons
        self.head *= not style.is_compact
        self.height = self.head + max(self.size.height(), self.title.size().height())

    def draw(self, sketch: Sketch, rect: QRectF) -> None:
        target = QRectF(QPointF(), self.size)
        target.moveCenter(rect.adjusted(0, self.head, 0, 0).center())
        if self.style.is_compact:
            target.moveRight(rect.right())
        sketch.place(self.title, rect.left(), rect.top())
        if self.style.has_reasons:
            sketch.place(self.reason, rect.left(), rect.top() + self.title.size().height())
        draw_formula(sketch, self.formula, target)


def draw_formula(sketch: Sketch, formula: QSvgRenderer, target: QRectF) -> None:
    formula.render(sketch.painter, target)


class ProofSteps(Illustration):
    name = "The proof. Up and Down light up each step"

    def __init__(self) -> None:
        self._claims = Layer()
        self._cards: dict[object, list[_Card]] = {}
        self.places: list[QRectF] = []
        """Of the steps, as they were last drawn."""

    def obstacle(self, run: Run) -> tuple[str, bool]:
        return "" if run.proof else why_no_bound(run), False

    def draw_snapshot(
        self, sketch: Sketch, rect: QRectF, snapshot: Snapshot, frame: Frame, options: ViewOptions
    ) -> None:
        pad = 5 * sketch.scale
        stated = tuple(claims(snapshot))
        columns = 2 if rect.width() > max(600 * sketch.scale, 1.1 * rect.height()) else 1
        width = rect.width() / columns
        texts = [rich(check.text, sketch.theme) for check in checks(snapshot)]
        for style in _STYLES:
            cards = self._typeset(sketch, stated, width - 4 * pad, style)
            numbers = [sketch.typeset(text, style.numbers, width - 4 * pad) for text in texts]
            needs = [
                c.height + n.size().height() + 2.4 * pad
                for c, n in zip(cards, numbers, strict=True)
            ]
            heights = np.reshape(needs, (-1, columns)).max(axis=1)
            if (spare := rect.height() - heights.sum()) >= 0:
                break
        heights += max(0, spare) / len(heights)
        tops = rect.top() + heights.cumsum() - heights
        self.places = [
            QRectF(
                rect.left() + k % columns * width, tops[k // columns], width, heights[k // columns]
            )
            for k in range(len(cards))
        ]
        rooms = [
            place.adjusted(2 * pad, pad, -2 * pad, -pad - each.size().height())
            for place, each in zip(self.places, numbers, strict=True)
        ]

        def draw_claims(sketch: Sketch) -> None:
            for claim, card, place, room in zip(stated, cards, self.places, rooms, strict=True):
                sketch.background(place, "margin", 0.1 * (claim.step is options.lit))
                sketch.background(QRectF(place.left(), place.bottom() - 1, width, 1), "border")
                card.draw(sketch, room)

        key = (stated, options.lit, style, tuple(room.getRect() for room in rooms))
        self._claims.paint(sketch, rect, key, draw_claims)
        for room, document in zip(rooms, numbers, strict=True):
            sketch.place(document, room.left(), room.bottom())

    def _typeset(
        self, sketch: Sketch, claims: tuple[Claim, ...], width: float, style: _Style
    ) -> list[_Card]:
        if (key := (claims, width, style, sketch.theme)) not in self._cards:
            if len(self._cards) >= len(_STYLES):
                self._cards.clear()
            self._cards[key] = [
                _Card(sketch, k, claim, width, style) for k, claim in enumerate(claims, 1)
            ]
        return self._cards[key]


class ProofView(IllustrationView):
    def __init__(self, session: Session) -> None:
        super().__init__(session, steps := ProofSteps())
        self._steps = steps
        self.setMinimumSize(320, 280)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        places = zip(_STEPS, self._steps.places, strict=False)
        self.session.set_view(
            lit=next((k for k, at in places if at.contains(event.position())), None)
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        by = {int(Qt.Key.Key_Down): 1, int(Qt.Key.Key_Up): -1}.get(event.key())
        if by is None:
            super().keyPressEvent(event)
            return
        lit = self.session.view.lit
        self.session.set_view(lit=_STEPS[(_STEPS.index(lit) + by) % len(_STEPS) if lit else 0])

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.session.set_view(lit=_STEPS[0])

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.session.set_view(lit=None)

    def hideEvent(self, event: QHideEvent) -> None:
        self.session.set_view(lit=None)

    def leaveEvent(self, event: QEvent) -> None:
        self.session.set_view(lit=None)
