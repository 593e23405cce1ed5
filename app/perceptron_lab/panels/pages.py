"""The pages of the lesson that is open: to show, reword, reorder and delete."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QDropEvent, QKeyEvent
from PySide6.QtWidgets import QListWidget

from perceptron_core.base.language import _
from perceptron_core.teaching.captions import filled
from perceptron_core.teaching.lesson import Page

from ..state.model import Model
from ..views.table import view_named
from ..widgets import Tool, arrow_button, button, column, row, text_label

_ERASERS = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)


def _summary(number: int, page: Page) -> str:
    facts = []
    if page.edited:
        facts.append(_("changed"))
    if page.question:
        facts.append(_("question"))
    if page.current.pinned:
        facts.append(_("pinned run"))
    if page.task:
        facts.append(_("task"))
    if not page.has_a_stage:
        facts.append(_("text alone"))
    elif shown := page.current.shown:
        facts += [_(view_named(name).title) for name in shown.stage]
    words = " ".join(filled(page.title or page.caption or page.prompt, None).split())
    return f"{number}. {words}\n{' · '.join(facts)}"


class PageList(QListWidget):
    """The list only asks for changes. It is filled again from the lesson."""

    delete_wanted = Signal()
    move_wanted = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Pages"))
        self.setAlternatingRowColors(True)
        self.setSpacing(2)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setDragDropMode(QListWidget.DragDropMode.InternalMove)

    def event(self, event: QEvent) -> bool:
        """Delete is meant for the page here, and not for a point."""
        is_offered = event.type() == QEvent.Type.ShortcutOverride
        if is_offered and isinstance(event, QKeyEvent) and event.key() in _ERASERS:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ERASERS:
            self.delete_wanted.emit()
        else:
            super().keyPressEvent(event)

    def dropEvent(self, event: QDropEvent) -> None:
        """The page goes after all the others whose middle lies above the drop."""
        others = (self.item(k) for k in range(self.count()) if k != self.currentRow())
        y = event.position().y()
        place = sum(self.visualItemRect(item).center().y() < y for item in others)
        event.setDropAction(Qt.DropAction.IgnoreAction)  # or Qt would remove the row as well
        event.accept()
        self.setState(QListWidget.State.NoState)
        self.move_wanted.emit(place)


class PagesPanel(Tool):
    def __init__(
        self,
        model: Model,
        add: Callable[[], None],
        edit: Callable[[], None],
        present: Callable[[], None],
    ) -> None:
        super().__init__()
        self._document = model.session.document
        self._lessons = model.lessons
        self.list = PageList()
        self.add = button(_("Add this as a page…"), add, _("Keep what is on show"))
        self.edit = button(_("Edit words…"), edit, _("Change the page's caption and question"))
        self.up = arrow_button("↑", lambda: self._move_by(-1), _("Move the page up"))
        self.down = arrow_button("↓", lambda: self._move_by(1), _("Move the page down"))
        self.delete = button(_("Delete"), model.lessons.delete, _("Delete the page"))
        self.present = button(_("Present from page 1"), partial(self._present, present))
        self.present.setToolTip(_("F5 presents from the page on show"))
        hint = text_label(_("Set the scene, add it as a page, and repeat."))
        moves = row(self.up, self.down, self.delete, spacing=3)
        parts = (self.add, hint, self.list, self.edit, moves, self.present)
        self.setLayout(column(*parts, margin=4, spacing=3))
        self.list.currentRowChanged.connect(self._turn_to)
        self.list.activated.connect(self.edit.click)
        self.list.delete_wanted.connect(model.lessons.delete)
        self.list.move_wanted.connect(self._move_to)
        self._document.changed.connect(self._refresh)
        self._document.unsaved_changed.connect(self._refresh)
        self._refresh()

    def take_keyboard(self) -> None:
        with QSignalBlocker(self.list):  # with no current row, Qt would choose the first
            self.list.setFocus()
        self._refresh()

    def _turn_to(self, row: int) -> None:
        self._document.turn_to(None if row < 0 else row)

    def _present(self, present: Callable[[], None]) -> None:
        self._document.turn_to(0)
        present()

    def _move_by(self, places: int) -> None:
        self._move_to(self.list.currentRow() + places)

    def _move_to(self, place: int) -> None:
        self._lessons.move(self.list.currentRow(), place)

    def _refresh(self) -> None:
        work = self._document.work
        texts = [_summary(number, page) for number, page in enumerate(work.lesson.pages, 1)]
        with QSignalBlocker(self.list):
            if len(texts) != self.list.count():
                self.list.clear()
                self.list.addItems(texts)
            for place, text in enumerate(texts):
                self.list.item(place).setText(text)
            self.list.setCurrentRow(-1 if work.number is None else work.number)
        self.present.setEnabled(bool(texts))
        for each in (self.edit, self.up, self.down, self.delete):
            each.setEnabled(work.page is not None)
