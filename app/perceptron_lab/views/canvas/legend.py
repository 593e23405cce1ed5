"""The key to the canvas's marks."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetricsF

from perceptron_core.learning.spaces.classes import ClassRule
from perceptron_core.teaching.narration import unsettled_name
from perceptron_core.teaching.questions.table import Asked

from ...graphics.scene_items import SceneItems
from ...graphics.sketch import Sketch
from ...graphics.theme import Theme
from ...state.frame import Frame
from .cloud import CROWD
from .marks import has_alpha

_WIDEST = 120


def _class_text(sign: str, name: str) -> str:
    return sign if name.replace("-", "−") in (sign, sign.lstrip("+")) else f"{sign}: {name}"


def show_legend(parts: SceneItems, frame: Frame, axis_name: str, asks: Asked) -> None:
    lab = frame.shown.lab
    classes = lab.data.classes
    entries: dict[int | str, str] = {
        1: _class_text("+1", classes.positive),
        -1: _class_text("−1", classes.negative),
    }
    if classes.names:
        entries = {label: classes.name(label) for label in lab.data.class_labels.tolist()[:10]}
    snapshot = frame.snapshot
    if asks is not Asked.ROW:
        entries["mistake"] = "mistake"
        if snapshot and snapshot.unsettled is not None:
            entries["unsettled"] = unsettled_name(snapshot)
    entries["chosen"] = "looked at" if snapshot and snapshot.counts_visits else "updated on"
    if asks is Asked.WEIGHTS:
        entries["chosen"] = "next"
    if frame.snapshot and frame.snapshot.kept_mistakes is not None:
        entries["kept"] = f"{frame.snapshot.run.name}'s mistake"
    if lab.test:
        entries["test"] = "test point"
    if has_alpha(frame):
        entries["alpha"] = "size shows α"
    is_cloud = (
        len(lab.data) > CROWD
        and lab.settings.multiclass is ClassRule.OFF
        and lab.data.features <= 2
    )
    with parts.still(
        "legend", (entries, is_cloud, axis_name, parts.rect), moves=False
    ) as is_needed:
        if is_needed:
            card, widths = _measure(parts.rect, parts.theme, entries, axis_name)
            rect = card.adjusted(-1, -1, 1, 1)
            parts.drawing("legend", rect, lambda s: _draw(s, card, widths, entries, is_cloud))


def _measure(
    rect: QRectF, theme: Theme, entries: dict[int | str, str], axis_name: str
) -> tuple[QRectF, list[float]]:
    metrics, scale, most = QFontMetricsF(theme.font(11)), theme.scale, _WIDEST * theme.scale
    widths = [min(most, metrics.horizontalAdvance(text)) + 28 * scale for text in entries.values()]
    name_width = min(rect.width() / 2, QFontMetricsF(theme.font(13)).horizontalAdvance(axis_name))
    # One row along the top edge hides the fewest points. The last entries give way to the axis.
    while len(widths) > 2 and sum(widths) > rect.width() - name_width - 24:
        widths.pop()
    card = QRectF(rect.right() - sum(widths) - 8, rect.top() + 3, sum(widths) + 4, 20 * scale)
    return card, widths


def _draw(
    sketch: Sketch, card: QRectF, widths: list[float], entries: dict[int | str, str], is_cloud: bool
) -> None:
    scale, theme = sketch.scale, sketch.theme
    sketch.card(card)
    for index, (kind, text) in enumerate(list(entries.items())[: len(widths)]):
        at = np.array([card.left() + sum(widths[:index]) + 12 * scale, card.center().y()])
        if kind == "mistake":
            sketch.circle(
                at,
                (3 if is_cloud else 5.5) * scale,
                theme.pen("bad", 1.6),
                ("bad" if is_cloud else ""),
            )
        elif kind == "unsettled":
            sketch.circle(at, 5.5 * scale, theme.pen("unfinished", 1.6, dashed=True))
        elif kind == "kept":
            sketch.circle(at, 6.5 * scale, theme.pen("kept", 1.6, dashed=True))
        elif kind == "chosen":
            sketch.circle(at, 6 * scale, theme.pen("step", 1.2), "step", 0.22)
        else:
            label = kind if isinstance(kind, int) else 0
            sketch.marker(at, label, 7 if kind == "alpha" else 5, hollow=kind == "test")
        sketch.text(at[0] + 11 * scale, at[1], text, "ink", most=_WIDEST * scale + 1)
