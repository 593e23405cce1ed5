"""The list of languages, in the View menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu, QWidget

from perceptron_core.base.catalogues import languages
from perceptron_core.base.language import _, language_in_use

from ..languages import AS_THE_SYSTEM, chosen_language, code_for, name_of


class LanguageMenu(QObject):
    """The submenu for choosing the language of the interface."""

    def __init__(self, window: QWidget, choose: Callable[[str], object]) -> None:
        super().__init__(window)
        self._choose = choose
        self.menu = QMenu(_("Lan&guage"), window)
        self.menu.aboutToShow.connect(self._fill)  # looking for fonts now would slow startup

    def _fill(self) -> None:
        self.menu.clear()
        names = {AS_THE_SYSTEM: _("System default")} | {code: name_of(code) for code in languages()}
        follows = (
            chosen_language() == AS_THE_SYSTEM and code_for(AS_THE_SYSTEM) == language_in_use()
        )
        for choice, name in names.items():
            action = self.menu.addAction(name, partial(self._choose, choice))
            action.setCheckable(True)
            action.setChecked(choice == (AS_THE_SYSTEM if follows else language_in_use()))
