"""Reads back what a view has drawn."""

from layout import inks_of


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
