"""The key to the canvas's marks."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_core.base.language import _
from perceptron_core.base.phrases import with_colon
from perceptron_core.data.dataset import Classes
from perceptron_core.explain.narration import unsettled_name
from perceptron_core.learning.spaces.classes import ClassRule
from perceptron_core.runs.moment import Asked, Detail

from ...graphics.items import Symbol
from ...graphics.scene_items import SceneItems
from ...graphics.text import shortened_to, text_width
from ...state.frame import Frame
from ..markers import marker
from .cloud import CROWD
from .marks import has_alpha

_WIDEST_NAME = 120
_TYPE = 11
_MOST_CLASSES = 10


@dataclass(frozen=True)
class _Entry:
    symbol: Symbol
    text: str
    widest: float = math.inf


def class_text(classes: Classes, label: int) -> str:
    """Name a class. One of two also has its sign, unless that is its name."""
    name = classes.name(label)
    if classes.names:
        return name
    sign = "+1" if label > 0 else "−1"
    return sign if name.replace("-", "−") in (sign, sign.lstrip("+")) else with_colon(sign, name)


def show_legend(board: SceneItems, frame: Frame, axis_name: str) -> QRectF:
    """Return its place. One row along the top edge hides the fewest points."""
    theme = board.theme
    scale = theme.scale
    rect = board.rect
    entries = _entries(frame)
    texts = [shortened_to(each.widest * scale, each.text, _TYPE, theme) for each in entries]
    widths = [text_width(text, _TYPE, theme) + 28 * scale for text in texts]
    room = rect.width() - min(rect.width() / 2, text_width(axis_name, 13, theme)) - 24
    while len(widths) > 2 and sum(widths) > room:  # the last entries give way to the axis's name
        widths.pop()
    card = QRectF(rect.right() - sum(widths) - 8, rect.top() + 3, sum(widths) + 4, 20 * scale)

    with board.still("legend", (entries, card)) as is_needed:
        if is_needed:
            board.card("legend", card)
            y = card.center().y()
            for place, entry in enumerate(entries[: len(widths)]):
                x = card.left() + sum(widths[:place]) + 12 * scale
                board.marks(f"key {place}", np.array([[x, y]]), entry.symbol)
                board.text(f"text {place}", (x + 11 * scale, y), texts[place], "ink", _TYPE)
    return card


def _entries(frame: Frame) -> list[_Entry]:
    lab = frame.lab
    data = lab.data
    labels = data.class_labels.tolist()[:_MOST_CLASSES] if data.classes.names else [1, -1]
    entries = [
        _Entry(marker(label, 5), class_text(data.classes, label), _WIDEST_NAME) for label in labels
    ]

    if not frame.hides(Detail.RINGS):
        entries += _rings(frame)
    if lab.test:
        entries.append(_Entry(marker(0, 5, is_hollow=True), _("test point")))
    if has_alpha(frame):
        entries.append(_Entry(marker(0, 7), _("size shows α")))
    return entries


def _rings(frame: Frame) -> list[_Entry]:
    lab = frame.lab
    snapshot = frame.snapshot
    entries = []
    if frame.asks is not Asked.ROW:
        has_two_classes = lab.settings.multiclass is ClassRule.OFF
        is_cloud = len(lab.data) > CROWD and has_two_classes and lab.data.features <= 2
        ring = Symbol(3, "bad", "bad", 1.6) if is_cloud else Symbol(5.5, "", "bad", 1.6)
        entries.append(_Entry(ring, _("mistake")))
        if snapshot and snapshot.unsettled is not None:
            ring = Symbol(5.5, "", "unfinished", 1.6, is_dashed=True)
            entries.append(_Entry(ring, unsettled_name(snapshot)))
    if lab.settings.max_updates != 0:
        entries.append(_Entry(Symbol(6, "step", "step", 1.2, opacity=0.22), _chosen_text(frame)))
    if snapshot and snapshot.kept_mistakes is not None:
        text = _("{algorithm}'s mistake").format(algorithm=snapshot.run.name)
        entries.append(_Entry(Symbol(6.5, "", "kept", 1.6, is_dashed=True), text))
    return entries


def _chosen_text(frame: Frame) -> str:
    if frame.asks is Asked.WEIGHTS:
        return _("next")
    return _("looked at") if frame.snapshot and frame.snapshot.counts_visits else _("updated on")
