"""The convergence proof in four steps, each with this snapshot's numbers under it."""

from functools import cache

from PySide6.QtCore import QByteArray, QEvent, QRectF, QSizeF, Qt
from PySide6.QtGui import QFocusEvent, QHideEvent, QKeyEvent, QMouseEvent
from PySide6.QtSvg import QSvgRenderer

from perceptron_core.base.marks import plain
from perceptron_core.explain.live_proof import checks, why_no_bound
from perceptron_core.runs.run import Run
from perceptron_core.runs.snapshot import Snapshot
from perceptron_core.theory.proof import Claim

from ...graphics.sketch import Layer, Sketch, rich
from ...state.session import Session
from ..widgets import RunPicture

_KEYS = ("alignment", "norm", "cosine", "bound")


@cache
def _formula(latex: str, colour: str) -> QSvgRenderer:
    import ziamath

    ziamath.config.svg2 = False  # QtSvg does not know SVG 2's <symbol>
    return QSvgRenderer(QByteArray(ziamath.Latex(latex, size=19, color=colour).svg().encode()))


class ProofPanel(RunPicture):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "The proof. Up and Down light up each step")
        self.setMinimumSize(320, 400)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._claims, self._numbers = Layer(), Layer()

    def obstacle(self, run: Run) -> tuple[str, bool]:
        return "" if run.proof else why_no_bound(run), False

    def _cards(self) -> list[QRectF]:
        height = min(165, self.height() / len(_KEYS))
        return [
            QRectF(0, round(i * height), self.width(), round(height)) for i in range(len(_KEYS))
        ]

    def draw_snapshot(self, sketch: Sketch, rect: QRectF, snapshot: Snapshot) -> None:
        assert snapshot.run.proof
        lit, steps = (
            self.session.view.lit,
            tuple(snapshot.run.proof.claims(bool(snapshot.run.problem.kernel_settings))),
        )

        def draw_claims(sketch: Sketch) -> None:
            for number, (card, claim) in enumerate(zip(self._cards(), steps, strict=True), 1):
                _draw_claim(sketch, card, number, claim, claim.key == lit)

        def draw_numbers(sketch: Sketch) -> None:
            for card, check in zip(self._cards(), checks(snapshot), strict=True):
                text = rich(check.text, sketch.theme)
                size = 13 if len(plain(check.text)) * 7 < card.width() else 11
                document = sketch.typeset(text, size, card.width() - 24)
                sketch.place(document, 12, card.bottom() - 8 - document.size().height())

        self._claims.paint(sketch, rect, (steps, lit), draw_claims)
        self._numbers.paint(sketch, rect, snapshot, draw_numbers)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        cards = zip(_KEYS, self._cards(), strict=True)
        self.session.set_view(
            lit=next((k for k, card in cards if card.contains(event.position())), "")
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        by = {int(Qt.Key.Key_Down): 1, int(Qt.Key.Key_Up): -1}.get(event.key())
        if by is None:
            super().keyPressEvent(event)
            return
        lit = self.session.view.lit
        self.session.set_view(lit=_KEYS[(_KEYS.index(lit) + by) % len(_KEYS) if lit else 0])

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.session.set_view(lit=_KEYS[0])

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.session.set_view(lit="")

    def hideEvent(self, event: QHideEvent) -> None:
        self.session.set_view(lit="")

    def leaveEvent(self, event: QEvent) -> None:
        self.session.set_view(lit="")


def _draw_claim(sketch: Sketch, card: QRectF, number: int, claim: Claim, is_lit: bool) -> None:
    if is_lit:
        sketch.background(card, "margin", 0.1)
    sketch.background(QRectF(card.left(), card.bottom() - 1, card.width(), 1), "border")
    text = f"«title|{number}. {claim.title}»"
    top = sketch.label((12, card.top() + 7), text, 13, (0, 0)).bottom()
    reason = sketch.label(
        (12, top + 1), f"«quiet|{claim.reason}»", 11, (0, 0), card.adjusted(8, 0, -4, 0)
    )
    room = QRectF(12, reason.bottom() + 2, card.width() - 24, card.bottom() - 38 - reason.bottom())
    formula = _formula(claim.latex, sketch.theme.hex("ink"))
    size = QSizeF(formula.defaultSize())
    size *= max(0.3, min(1.1, room.width() / size.width(), room.height() / size.height()))
    target = QRectF(room.topLeft(), size)
    target.moveCenter(room.center())
    formula.render(sketch.painter, target)
