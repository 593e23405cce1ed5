"""The pages of the lesson that is open: to show, reword, reorder and delete."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QWidget

from perceptron_core.teaching.lesson import VIEWS, Page

from ...state.session import Session
from ..widgets import button, column, row, text_label

_COMMANDS = {
    "add_page": ("Add this as a page…", "Keep what is on show"),
    "edit_page": ("Edit…", "Change the page's caption and question"),
    "retake_page": ("Retake", "Make what is on show now the page"),
    "page_up": ("↑", "Move the page up"),
    "page_down": ("↓", "Move the page down"),
    "delete_page": ("Delete", "Delete the page"),
}


def _summary(number: int, page: Page) -> str:
    shown = page.moment.shown
    has = {"edited": page.edited, "question": page.question, "pinned run": page.moment.pinned}
    facts = [*filter(has.get, has), *(VIEWS[name] for name in (shown.presented if shown else ()))]
    return f"{number}. {' '.join((page.caption or page.prompt).split())}\n{' · '.join(facts)}"


class PagesPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._document = session.document
        self.list = QListWidget()
        self.list.setAlternatingRowColors(True)
        self.list.setSpacing(2)
        self.list.setAccessibleName("Pages")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # Page Down stays the clicker's
        self.buttons = {
            name: button(text, partial(session.command_wanted.emit, name), tip)
            for name, (text, tip) in _COMMANDS.items()
        }
        for each in self.buttons.values():
            each.setMinimumWidth(34)
            each.setAccessibleName(each.toolTip())
        add, edit, retake, *others = self.buttons.values()
        self._hint = text_label(
            "Set the scene, add it as a page, and repeat. Saving the lab saves them."
        )
        rows = row(edit, retake, spacing=3), row(*others, spacing=3)
        self.setLayout(column(add, self._hint, self.list, *rows, margin=4, spacing=3))
        self.list.currentRowChanged.connect(
            lambda at: self._document.turn_to(None if at < 0 else at)
        )
        self.list.doubleClicked.connect(edit.click)
        self._document.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        work = self._document.work
        texts = [_summary(number, page) for number, page in enumerate(work.lesson.pages, 1)]
        with QSignalBlocker(self.list):
            if texts != [self.list.item(k).text() for k in range(self.list.count())]:
                self.list.clear()
                self.list.addItems(texts)
            self.list.setCurrentRow(-1 if work.number is None else work.number)
        self._hint.setVisible(not texts)
        for name, each in self.buttons.items():
            each.setEnabled(name == "add_page" or work.page is not None)
