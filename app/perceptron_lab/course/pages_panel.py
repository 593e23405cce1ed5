"""The pages of the lesson that is open: to show, reword, reorder and delete."""

from collections.abc import Callable
from functools import partial
from itertools import zip_longest

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QDropEvent, QKeyEvent
from PySide6.QtWidgets import QListWidget

from perceptron_core.base.language import _
from perceptron_core.course.captions import filled
from perceptron_core.course.lesson import Page
from perceptron_core.runs.cursor import LAST, Stride

from ..views.table import VIEWS
from ..widgets import Tool, arrow_button, button, column, row, text_label
from .course import Course

_ERASERS = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)


def _start_text(place: int, stride: Stride) -> str:
    if place >= LAST:
        return _("starts at the end")
    sentence = (
        _("starts at visit {number:,}") if stride.counts_visits else _("starts at t = {number:,}")
    )
    return sentence.format(number=place)


def _summary(number: int, page: Page) -> str:
    facts = []
    if place := page.moment.cursor.place:
        facts.append(_start_text(place, page.moment.cursor.stride))
    if page.question:
        facts.append(_("question"))
    if page.moment.pinned:
        facts.append(_("pinned run"))
    if page.task:
        facts.append(_("task"))
    if not page.has_a_stage:
        facts.append(_("text alone"))
    elif shown := page.moment.shown:
        facts += [_(VIEWS[name].title) for name in shown.stage]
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
    """The list of pages, with the buttons that edit the lesson."""

    def __init__(self, course: Course, present: Callable[[], None]) -> None:
        super().__init__()
        editor = course.editor
        self._workspace = course.workspace
        self._editor = editor
        self._listed: list[Page] = []
        self.list = PageList()
        self.add = button(_("Add a page…"), editor.ask_new, _("It starts as a copy of this scene"))
        self.edit = button(
            _("Edit words…"), editor.ask_change, _("Change the page's caption and question")
        )
        self.start_here = button(
            _("Start at this step"), editor.start_here, _("Open the page at the step that is shown")
        )
        self.up = arrow_button("↑", lambda: self._move_by(-1), _("Move the page up"))
        self.down = arrow_button("↓", lambda: self._move_by(1), _("Move the page down"))
        self.delete = button(_("Delete"), editor.delete, _("Delete the page"))
        self.present = button(_("Present from page 1"), partial(self._present, present))
        self.present.setToolTip(_("F5 presents from the page on show"))
        hint = text_label(_("Add a page, and then change its points and views."))
        moves = row(self.up, self.down, self.delete, spacing=3)
        parts = (self.add, hint, self.list, self.edit, self.start_here, moves, self.present)
        self.setLayout(column(*parts, margin=4, spacing=3))
        self.list.currentRowChanged.connect(self._turn_to)
        self.list.activated.connect(self.edit.click)
        self.list.delete_wanted.connect(editor.delete)
        self.list.move_wanted.connect(self._move_to)
        self._workspace.changed.connect(self._refresh)
        self._refresh()

    def take_keyboard(self) -> None:
        with QSignalBlocker(self.list):  # with no current row, Qt would choose the first
            self.list.setFocus()
        self._refresh()

    def _turn_to(self, row: int) -> None:
        if row >= 0:
            self._workspace.turn_to(row)

    def _present(self, present: Callable[[], None]) -> None:
        self._workspace.turn_to(0)
        present()

    def _move_by(self, places: int) -> None:
        self._move_to(self.list.currentRow() + places)

    def _move_to(self, place: int) -> None:
        self._editor.move(self.list.currentRow(), place)

    def _refresh(self) -> None:
        workspace = self._workspace
        pages = workspace.lesson.pages
        with QSignalBlocker(self.list):
            if len(pages) != self.list.count():
                self.list.clear()
                self.list.addItems([""] * len(pages))
                self._listed = []
            for place, (page, listed) in enumerate(zip_longest(pages, self._listed)):
                if page is not listed:
                    self.list.item(place).setText(_summary(place + 1, page))
            self._listed = list(pages)
            self.list.setCurrentRow(-1 if workspace.number is None else workspace.number)
        for each in (self.edit, self.up, self.down, self.present):
            each.setEnabled(bool(pages))
        self.start_here.setEnabled(bool(workspace.page and workspace.page.has_a_stage))
        self.delete.setEnabled(self._editor.can_delete)
