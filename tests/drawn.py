"""Reads back what a view has drawn."""

import math

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QTextDocument

from layout import inks_of
from perceptron_lab.graphics.maths import FROM_ITALIC


def tip_of(app, name):
    return drawn(app, name).pos().toTuple()


def words_on(widget, monkeypatch):
    return in_one_line(inks_of(widget, monkeypatch))


def in_one_line(inks):
    """Each change of font starts a new piece of ink, so spaces are put in and evened out."""
    return " ".join(" ".join(ink.text for ink in inks).split())


def drawn(app, name):
    item = app.canvas.parts.named.get(name)
    return item if item and item.isVisible() else None


def ends_of(app, arrow):
    """Tail and tip, in the plane."""
    tip, box = arrow.pos(), app.canvas.plane.view_box
    angle, length = math.radians(arrow.opts["angle"]), arrow.opts["headLen"] + arrow.opts["tailLen"]
    tail = box.mapViewToScene(tip) + QPointF(math.cos(angle), math.sin(angle)) * length
    return np.array([box.mapSceneToView(tail).toTuple(), tip.toTuple()])


def read(label):
    """A label's text in ordinary letters. A typeset formula counts as one character."""
    document = QTextDocument()
    document.setHtml(label.text())
    return document.toPlainText().translate(FROM_ITALIC)
