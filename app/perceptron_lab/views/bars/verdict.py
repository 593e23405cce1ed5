"""The line that states the result, and what to try when no line will do."""

import html
import re
from functools import lru_cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetricsF, QResizeEvent
from PySide6.QtWidgets import QWidget

from perceptron_core.teaching.comparison import result_in_brief, what_differs
from perceptron_core.teaching.verdict import Tone, Verdict, kernel_to_try

from ...graphics.sketch import Layer, Sketch
from ...state.frame import Frame, ShownPoints
from ...state.session import CANCELLED, Session
from ...state.view_options import Pinned, ViewOptions
from ..widgets import Picture, button, column, row

_HEADLINE, _LINE = 30, 20
_ROOM_FOR_OFFERS = 520


def verdict_height(options: ViewOptions) -> int:
    """A presentation has no room for the detail. A pinned run has a line of its own."""
    lines = (not options.is_presenting) + bool(options.pinned)
    return round((_HEADLINE + _LINE * lines) * options.theme.scale) + 4 * bool(lines)


@lru_cache(1)
def comparison(shown: ShownPoints, pinned: Pinned | None) -> tuple[str, str]:
    """The pinned run in brief, and how the one on show differs."""
    if not pinned:
        return "", ""
    result = result_in_brief(pinned.results.run) if pinned.results else "…"
    if pinned.lab.rule and pinned.lab.rule.is_missing:
        result = "not drawn without its rule"
    then, now = (what_differs(*labs) for labs in ((pinned.lab, shown.lab), (shown.lab, pinned.lab)))
    return f"Pinned · {then} · {result}", now * (now != then)


def paint_verdict(
    sketch: Sketch,
    rect: QRectF,
    verdict: Verdict,
    frame: Frame,
    options: ViewOptions,
    spare: float = 0,
) -> None:
    """`spare` is room to leave free on the right of the headline."""
    sketch.background(rect)
    sketch.background(QRectF(rect.left(), rect.bottom() - 1, rect.width(), 1), "border")
    sketch.background(QRectF(rect.left(), rect.top(), 4, rect.height()), verdict.tone)
    scale, most, left = sketch.scale, rect.width() - 24, rect.left() + 14
    y, (pinned, differs) = (
        rect.top() + 16 * scale,
        comparison(frame.shown, options.beside(frame.shown.lab).pinned),
    )

    def width(text: str, size: int) -> float:
        return QFontMetricsF(sketch.theme.font(size)).horizontalAdvance(text)

    size = next((k for k in range(18, 12, -1) if width(verdict.headline, k) <= most - spare), 12)
    used = sketch.text(left, y, verdict.headline, verdict.tone, size, most=most - spare)
    if differs and used + width(differs := f"  ·  {differs}", 13) <= most - spare:
        sketch.text(left + used, y, differs, "ink", 13, most=most)
    y += 4 * scale
    if not options.is_presenting:
        # The tooltip has the sentences that do not fit.
        sentences = re.split(r"(?<=\.) ", verdict.detail)
        starts = (" ".join(sentences[:k]) + " …" for k in range(len(sentences) - 1, 0, -1))
        detail = next(
            (s for s in (verdict.detail, *starts) if width(s, 12) <= most), verdict.detail
        )
        sketch.text(left, y := y + _LINE * scale, detail, size=12, most=most)
    if pinned:
        size = 13 if width(pinned, 13) <= most else 11
        sketch.text(left, y + _LINE * scale, pinned, "pinned", size, most=most)


class VerdictBar(Picture):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Result")
        self._layer = Layer()
        change = session.change_settings
        self.pocket = button("Try pocket", lambda: change(algorithm="pocket"), "Keep the best line")
        self.kernel = button("Try a kernel", self._try_kernel, "Bend the boundary")
        self.standardize = button(
            "Standardize", lambda: change(standardize=True), "Give each feature mean 0, deviation 1"
        )
        self.again = button("Run again", session.recompute)
        ask = session.command_wanted.emit
        self.give_rule = button("Choose the rule…", lambda: ask("own_rule"), "Its Python file")
        self.drop_rule = button("Run without it", lambda: ask("no_own_rule"), "The usual rule")
        self._offers = QWidget()
        offers = (
            self.pocket,
            self.kernel,
            self.standardize,
            self.again,
            self.give_rule,
            self.drop_rule,
        )
        self._offers.setLayout(row(*offers))
        for each in offers:
            each.setFixedHeight(24)
        self.setLayout(column(row(None, self._offers), None, margin=6))
        for signal in (session.results_changed, session.view_changed):
            signal.connect(self._refresh)
        self._refresh()

    @property
    def verdict(self) -> Verdict:
        session = self.session
        if verdict := session.frame.verdict(session.view.hides_future):
            return verdict
        if session.trouble:
            return Verdict(Tone.BAD, "No run", (session.trouble,))
        if len(session.document.lab.data):
            return Verdict(Tone.QUIET, "Computing…")
        return Verdict(
            Tone.QUIET, "No points yet", ("Click on the canvas, pick an example, or open a file.",)
        )

    def _try_kernel(self) -> None:
        if results := self.session.results:
            self.session.change_settings(algorithm="dual", kernel=kernel_to_try(results.run))

    def _refresh(self) -> None:
        view = self.session.view
        self.setFixedHeight(verdict_height(view))  # the canvas must not move under a drag
        has_room = self.width() > _ROOM_FOR_OFFERS and not view.is_presenting
        results = self.session.results if has_room and not view.hides_future else None
        is_stuck = bool(
            results
            and results.run.margin.separable is False
            and results.run.errors
            and results.run.proof
            and results.run.space.is_binary
        )
        settings = self.session.document.lab.settings
        self.pocket.setVisible(is_stuck and not (results and results.run.kept))
        self.kernel.setVisible(is_stuck and settings.kernel != "rbf")
        self.standardize.setVisible(bool(results and results.verdict.offers_standardizing))
        self.again.setVisible(self.session.trouble == CANCELLED)
        lacks_rule, lacks_pinned_rule = (
            bool(lab and lab.rule and lab.rule.is_missing)
            for lab in (self.session.document.lab, view.pinned and view.pinned.lab)
        )
        self.give_rule.setVisible(lacks_rule or lacks_pinned_rule)
        self.drop_rule.setVisible(lacks_rule)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh()

    def draw(self, sketch: Sketch, rect: QRectF) -> None:
        verdict, spare = self.verdict, self._offers.sizeHint().width()
        frame, view = self.session.frame, self.session.view

        def paint(sketch: Sketch) -> None:
            paint_verdict(sketch, rect, verdict, frame, view, spare)
            self.setAccessibleDescription(f"{verdict.headline}. {verdict.detail}")
            self.setToolTip(f"<p>{html.escape(verdict.detail)}</p>" if verdict.detail else "")

        self._layer.paint(
            sketch, rect, (verdict, spare, comparison(frame.shown, view.pinned)), paint
        )
