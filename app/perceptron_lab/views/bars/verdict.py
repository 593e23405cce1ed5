"""The line that states the result, and what to try when no line will do."""

import html

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QWidget

from perceptron_core.explain.verdict import Verdict, kernel_to_try

from ...graphics.sketch import Layer, Sketch, rich
from ...state.session import CANCELLED, Session
from ..widgets import Picture, button, column, row

VERDICT_HEIGHT = 54


def paint_verdict(sketch: Sketch, rect: QRectF, verdict: Verdict, spare: float = 0) -> None:
    """`spare` is room to leave free on the right."""
    sketch.background(rect)
    sketch.background(QRectF(rect.left(), rect.bottom() - 1, rect.width(), 1), "border")
    sketch.background(QRectF(rect.left(), rect.top(), 4, rect.height()), verdict.tone)
    most, left = rect.width() - 24 - spare, rect.left() + 14
    headline = sketch.typeset(rich(f"«{verdict.tone}|{verdict.headline}»", sketch.theme), 18)
    if headline.idealWidth() > most:
        headline.setDefaultFont(sketch.theme.font(max(9, int(18 * most / headline.idealWidth()))))
    sketch.place(headline, left, rect.top() + 6)
    sketch.text(left, rect.top() + 40 * sketch.scale, verdict.detail, size=12, most=most + spare)


class VerdictBar(Picture):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Result")
        self.setFixedHeight(VERDICT_HEIGHT)  # the canvas must not move under a drag
        self._layer = Layer()
        change = session.change_settings
        self.pocket = button("Try pocket", lambda: change(algorithm="pocket"), "Keep the best line")
        self.kernel = button("Try a kernel", self._try_kernel, "Bend the boundary")
        self.standardize = button(
            "Standardize", lambda: change(standardize=True), "Give each feature mean 0, deviation 1"
        )
        self.again = button("Run again", session.recompute)
        self._offers, offers = QWidget(), (self.pocket, self.kernel, self.standardize, self.again)
        self._offers.setLayout(row(*offers))
        for each in offers:
            each.setFixedHeight(24)
        self.setLayout(column(row(None, self._offers), None, margin=6))
        session.results_changed.connect(self._refresh)
        self._refresh()

    @property
    def verdict(self) -> Verdict:
        session = self.session
        if session.results:
            return session.results.verdict
        if session.trouble:
            return Verdict("bad", "No run", session.trouble)
        if len(session.document.lab.data):
            return Verdict("quiet", "Computing…", "")
        return Verdict(
            "quiet", "No points yet", "Click on the canvas, pick an example, or open a file."
        )

    def _try_kernel(self) -> None:
        if results := self.session.results:
            self.session.change_settings(algorithm="dual", kernel=kernel_to_try(results.run))

    def _refresh(self) -> None:
        results, verdict = self.session.results, self.verdict
        is_stuck = bool(
            results
            and results.run.margin.separable is False
            and results.run.proof
            and results.run.space.is_binary
        )
        settings = self.session.document.lab.settings
        self.pocket.setVisible(is_stuck and not (results and results.run.kept))
        self.kernel.setVisible(is_stuck and settings.kernel != "rbf")
        self.standardize.setVisible(verdict.offers_standardizing)
        self.again.setVisible(self.session.trouble == CANCELLED)
        self.setAccessibleDescription(f"{verdict.headline}. {verdict.detail}")
        self.setToolTip(f"<p>{html.escape(verdict.detail)}</p>" if verdict.detail else "")

    def draw(self, sketch: Sketch, rect: QRectF) -> None:
        verdict, spare = self.verdict, self._offers.sizeHint().width()
        self._layer.paint(
            sketch, rect, (verdict, spare), lambda s: paint_verdict(s, rect, verdict, spare)
        )
