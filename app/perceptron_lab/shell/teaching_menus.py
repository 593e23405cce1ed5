"""The commands of a lecture: the stage, predicting and comparing, and lessons."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from perceptron_core.teaching.lesson import VIEWS

from ..state.lessons import our_lessons
from .actions import Actions
from .parts import Parts
from .stage import next_companion, put_beside, put_on_stage, swap

_ABOUT_A_PAGE = ("edit_page", "retake_page", "page_up", "page_down", "delete_page")


class TeachingMenus(QObject):
    def __init__(self, window: Parts, actions: Actions) -> None:
        super().__init__(window)
        self._window, self._session, self._actions = window, window.session, actions

    def fill_views(self, menu: QMenu, on_toolbar: QMenu) -> None:
        session, add, first = self._session, self._actions.add, len(menu.actions())
        menu.addSeparator()
        main, beside = menu.addMenu("On &stage"), menu.addMenu("&Beside it")
        for place, (submenu, put, prefix) in enumerate(
            ((main, put_on_stage, "stage"), (beside, put_beside, "beside"))
        ):
            for name, title in [*[("", "Nothing")] * place, *VIEWS.items()]:
                is_there = partial(self._is_there, place, name)
                add(submenu, f"{prefix}_{name}", title, partial(put, session, name), on=is_there)
        beside.addSeparator()
        add(beside, "next_companion", "The next view", partial(next_companion, session), "C")
        add(beside, "swap", "Swap the two", partial(swap, session), "X")
        menu.addSeparator()
        self._actions.add_switch(menu, "hides_future", "&Hide the future, and predict", "H")
        pin = self._window.pinning.toggle
        add(
            menu, "pin", "Pi&n this run, to compare", pin, "P", on=lambda: bool(session.view.pinned)
        )
        on_toolbar.addActions(menu.actions()[first:])

    def fill_lessons(self, menu: QMenu) -> None:
        window, lessons, add = self._window, self._window.lessons, partial(self._actions.add, menu)
        for number, title in enumerate(our_lessons(), 1):
            add(
                f"lesson_{number}",
                f"{'&' * (number < 10)}{number}  {title}",
                partial(lessons.start, title),
            )
        menu.addSeparator()
        add("add_page", "&Add this as a page…", partial(window.ask_page, True), "Ctrl+Shift+A")
        add("edit_page", "&Edit this page…", partial(window.ask_page, False))
        add("retake_page", "&Retake this page", lessons.retake)
        add("page_up", "Move this page up", partial(lessons.move, -1))
        add("page_down", "Move this page down", partial(lessons.move, 1))
        add("delete_page", "Delete this page", lessons.delete)
        menu.addAction(self._actions.named["panel_pages"])
        self._session.document.changed.connect(self._refresh)
        self._refresh()

    def _is_there(self, place: int, name: str) -> bool:
        return (*self._session.stage, "")[place] == name

    def _refresh(self) -> None:
        for name in _ABOUT_A_PAGE:
            self._actions.named[name].setEnabled(self._session.document.work.page is not None)
