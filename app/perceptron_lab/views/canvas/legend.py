"""The strip under the canvas, with the legend and notes. It never covers a point."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_core.base.language import _
from perceptron_core.base.phrases import with_colon
from perceptron_core.data.dataset import Classes
from perceptron_core.explain.narration import unsettled_name
from perceptron_core.learning.spaces.classes import ClassRule
from perceptron_core.runs.moment import Asked, Detail, Overlay

from ...graphics.items import Symbol
from ...graphics.scene_items import SceneItems, Z
from ...graphics.shapes import TOP_LEFT, TOP_RIGHT, Anchor
from ...graphics.text import label_size, shortened_to, text_width
from ...graphics.theme import Theme, tint_role
from ...state.frame import Frame
from ..markers import marker
from .cloud import CROWD
from .marks import has_alpha
from .regions import tint_of

_WIDEST_NAME = 120
_TYPE = 12
_LINE = 19
_EDGE = 20
_ONE_LINE_FROM = 820  # pixels. In a narrower strip, the notes go under the legend
_TWO_LINES_FROM = 520
_HEIGHT_PER_LINE = 110  # a low view gets fewer lines, to leave space for the points
_MOST_CLASSES = 10


@dataclass(frozen=True)
class _Entry:
    symbol: Symbol
    text: str
    widest: float = math.inf


def class_text(classes: Classes, label: int) -> str:
    """Return the name of a class. With two classes, add its sign unless that is the name."""
    name = classes.name(label)
    if classes.names:
        return name
    sign = "+1" if label > 0 else "−1"
    return sign if name.replace("-", "−") in (sign, sign.lstrip("+")) else with_colon(sign, name)


def _line_count(view: QRectF, theme: Theme) -> int:
    thresholds = (_ONE_LINE_FROM, _TWO_LINES_FROM)
    wanted = 1 + sum(view.width() < each * theme.scale for each in thresholds)
    return max(1, min(wanted, int(view.height() / (_HEIGHT_PER_LINE * theme.scale))))


def strip_height(view: QRectF, theme: Theme) -> int:
    """Return the strip's height. It ignores the text, so that the canvas does not jump."""
    return round((_LINE * _line_count(view, theme) + 8) * theme.scale)


def show_strip(board: SceneItems, frame: Frame, notes: list[str], readout: str) -> None:
    """Show the legend and the notes, or instead the readout for the pointer position."""
    theme = board.theme
    strip = QRectF(board.rect)
    strip.setTop(strip.bottom() - strip_height(board.rect, theme))
    with board.still("strip", strip) as is_needed:
        if is_needed:
            board.block("strip", strip, "paper", z=Z.GRID)
    is_one_line = _line_count(board.rect, theme) == 1
    edge = (_EDGE if is_one_line else _EDGE / 2) * theme.scale
    room = strip.adjusted(edge, 4 * theme.scale, -edge, 0)
    if readout:
        _show_text(board, readout.split("\n"), room, TOP_LEFT)
        return
    if not len(frame.lab.data):
        return
    key_width = _show_key(board, _entries(frame), room)
    if is_one_line:
        room.setLeft(room.left() + key_width)
    else:
        room.setTop(room.top() + _LINE * theme.scale)
    quiet = [f"«quiet|{note}»" for note in notes]
    _show_text(board, quiet, room, TOP_RIGHT if is_one_line else TOP_LEFT)


def _show_text(board: SceneItems, sentences: list[str], room: QRectF, anchor: Anchor) -> None:
    """Show as many of the first sentences as there is room for."""
    inside = room.adjusted(-2, -1, 2, 1e4)
    for count in range(len(sentences), 0, -1):
        text = "  ".join(sentences[:count])
        if label_size(text, _TYPE, board.theme, room.width()).height() <= room.height():
            corner = (room.left() + anchor[0] * room.width(), room.top())
            board.label("notes", corner, text, _TYPE, anchor, inside)
            return


def _show_key(board: SceneItems, entries: list[_Entry], room: QRectF) -> float:
    """Draw the legend, and return its width. The last entries are dropped if they do not fit."""
    theme = board.theme
    scale = theme.scale
    texts = [shortened_to(each.widest * scale, each.text, _TYPE, theme) for each in entries]
    widths = [text_width(text, _TYPE, theme) + 32 * scale for text in texts]
    while len(widths) > 1 and sum(widths) > room.width() + 12 * scale:
        widths.pop()
    with board.still("legend", (entries, QRectF(room))) as is_needed:
        if is_needed:
            y = room.top() + (_LINE / 2 - 1) * scale
            for place, entry in enumerate(entries[: len(widths)]):
                x = room.left() + sum(widths[:place]) + 6 * scale
                board.marks(f"key {place}", np.array([[x, y]]), entry.symbol, Z.POINTS)
                board.text(
                    f"text {place}", (x + 11 * scale, y), texts[place], "quiet", _TYPE, z=Z.POINTS
                )
    return sum(widths)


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
    if Overlay.DISAGREEMENT in frame.overlays and data.target:
        entries.append(_Entry(Symbol(5.5, "bad", opacity=0.35, corners=4), "g ≠ f"))
    if has_alpha(frame):
        entries.append(_Entry(marker(0, 7), _("size shows α")))
    if not data.classes.names and not frame.hides(Detail.LINE):
        for label in labels:
            swatch = Symbol(5.5, tint_role(label), opacity=2.5 * tint_of(frame.theme), corners=4)
            text = _("predicts {name}").format(name="+1" if label > 0 else "−1")
            entries.append(_Entry(swatch, text))
    if frame.snapshot and frame.snapshot.run.updates and not frame.hides(Detail.RINGS):
        entries.append(_Entry(Symbol(7, "step", opacity=0.2), _("current point")))
    return entries


def _rings(frame: Frame) -> list[_Entry]:
    lab = frame.lab
    snapshot = frame.snapshot
    entries = []
    if frame.asks is not Asked.ROW:
        has_two_classes = lab.settings.multiclass is ClassRule.OFF
        is_cloud = len(lab.data) > CROWD and has_two_classes and lab.data.features <= 2
        ring = Symbol(3, "bad", "bad", 1.6) if is_cloud else Symbol(5.5, "", "bad", 1.6)
        entries.append(_Entry(ring, _("misclassified")))
        if snapshot and snapshot.unsettled is not None:
            ring = Symbol(5.5, "", "unfinished", 1.6, is_dashed=True)
            entries.append(_Entry(ring, unsettled_name(snapshot)))
    if snapshot and snapshot.kept_mistakes is not None:
        text = _("{algorithm}'s mistake").format(algorithm=snapshot.run.name)
        entries.append(_Entry(Symbol(6.5, "", "kept", 1.6, is_dashed=True), text))
    return entries
