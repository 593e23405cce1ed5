"""Reads back what a view has drawn."""

from layout import inks_of


def tip_of(app, name):
    return drawn(app, name).pos().toTuple()


def words_on(widget, monkeypatch):
    return " ".join(ink.text for ink in inks_of(widget, monkeypatch))


def drawn(app, name):
    item = app.canvas.parts.named.get(name)
    return item if item and item.isVisible() else None
