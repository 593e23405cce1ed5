"""The key to the canvas's marks."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetricsF

from ..drawing import Sketch
from ..state.frame import Frame
from .cloud import CROWD


def _class_text(sign: str, name: str) -> str:
    return sign if name.replace("-", "−") in (sign, sign.lstrip("+")) else f"{sign}: {name}"


def draw_legend(sketch: Sketch, rect: QRectF, frame: Frame, axis_name: str) -> None:
    lab, scale, theme = frame.stage.lab, sketch.scale, sketch.theme
    entries = {
        "positive": _class_text("+1", lab.data.classes.positive),
        "negative": _class_text("−1", lab.data.classes.negative),
        "mistake": "mistake",
        "chosen": "updated on",
    }
    if lab.test:
        entries["test"] = "test point"
    if lab.settings.form.is_dual:
        entries["alpha"] = "size shows α"
    metrics, most = QFontMetricsF(theme.font(11)), 110 * scale
    widths = [min(most, metrics.horizontalAdvance(text)) + 28 * scale for text in entries.values()]
    name_width = min(rect.width() / 2, QFontMetricsF(theme.font(13)).horizontalAdvance(axis_name))
    # One row along the top edge hides the fewest points. The last entries give way to the axis.
    while len(widths) > 2 and sum(widths) > rect.width() - name_width - 24:
        widths.pop()
    card = QRectF(rect.right() - sum(widths) - 8, rect.top() + 3, sum(widths) + 4, 20 * scale)
    sketch.card(card)
    for index, (kind, text) in enumerate(list(entries.items())[: len(widths)]):
        at = np.array([card.left() + sum(widths[:index]) + 12 * scale, card.center().y()])
        if kind == "mistake":
            is_cloud = len(lab.data) > CROWD and lab.data.features <= 2
            sketch.circle(
                at,
                (3 if is_cloud else 5.5) * scale,
                theme.pen("bad", 1.6),
                ("bad" if is_cloud else ""),
            )
        elif kind == "chosen":
            sketch.circle(at, 6 * scale, theme.pen("step", 1.2), "step", 0.22)
        else:
            label = {"positive": 1, "negative": -1}.get(kind, 0)
            sketch.marker(at, label, 7 if kind == "alpha" else 5, hollow=kind == "test")
        sketch.text(at[0] + 11 * scale, at[1], text, "ink", most=most + 1)
