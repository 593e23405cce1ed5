"""Notes and errors, in a corner of the stage. Work can go on while one is up."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QRect, QTimer
from PySide6.QtWidgets import QFrame, QPushButton, QToolButton, QWidget

from ...state.session import Session
from ..widgets import button, column, row, text_label

_NOTE_MS = 3_000
_MS_PER_LETTER = 45

Choices = dict[str, Callable[[], object]]


class Banner(QFrame):
    def __init__(self, session: Session, over: QWidget, room: Callable[[], QRect]) -> None:
        super().__init__(over)
        self._session, self._room = session, room
        self.label = text_label()
        self.label.setAccessibleName("Message")
        self._close = QToolButton(autoRaise=True)
        self._close.setAccessibleName("Dismiss the message")
        self._close.clicked.connect(self.dismiss)
        self.buttons: dict[str, QPushButton] = {}
        self._offer: tuple[str, Choices] | None = None
        self._choices, top = row(), row(self.label, self._close)
        top.setStretchFactor(self.label, 1)
        self.setLayout(column(top, row(self._choices, None), margin=8, spacing=2))
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._outdate)
        self.hide()
        over.installEventFilter(self)
        session.noted.connect(self.note)
        session.failed.connect(self.error)
        session.document.changed.connect(self._outdate)

    def note(self, text: str, choices: Choices | None = None) -> None:
        self._show(text, choices or {}, "positive")
        self._timer.start(_NOTE_MS + _MS_PER_LETTER * len(text))

    def error(self, text: str, choices: Choices | None = None) -> None:
        self._show(text, choices or {}, "bad")

    def offer(self, text: str, choices: Choices) -> None:
        """This comes back after other messages, until it is answered or dismissed."""
        self._offer = text, choices
        self._show(text, choices, "positive")

    def dismiss(self) -> None:
        if self._offer and self._offer[0] == self.label.text():
            self._offer = None
        self._outdate()

    def _show(self, text: str, choices: Choices, role: str) -> None:
        theme = self._session.view.theme
        self._timer.stop()
        self.setStyleSheet(
            f"Banner {{ background: {theme.hex('panel')}; border: 1px solid {theme.hex(role)};"
            f" border-radius: 6px }} QLabel {{ color: {theme.hex('ink')} }}"
        )
        self._close.setIcon(theme.icon("close"))
        self.label.setText(text if len(text) < 900 else text[:900] + "…")
        for old in self.buttons.values():
            old.hide()
            old.deleteLater()
        self.buttons = {
            name: button(name, partial(self._choose, do)) for name, do in choices.items()
        }
        for each in self.buttons.values():
            self._choices.addWidget(each)
        self.show()
        self._place()

    def _outdate(self) -> None:
        if not self._offer:
            self.hide()
        elif self._offer[0] != self.label.text():
            self.offer(*self._offer)

    def _choose(self, choice: Callable[[], object]) -> None:
        self.dismiss()
        choice()

    def _place(self) -> None:
        self.label.setFont(self._session.view.theme.font(13))  # in F5 it grows with the window
        one_line, room = self.label.fontMetrics().horizontalAdvance(self.label.text()), self._room()
        most = min(620 * self._session.view.theme.scale, room.width() - 16)
        width = round(max(min(one_line + 60, most), self._choices.sizeHint().width() + 24))
        height = max(40, self.heightForWidth(width))
        self.setGeometry(
            max(0, room.right() - width - 8), max(0, room.bottom() - height - 8), width, height
        )
        self.raise_()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if self.isVisible() and event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            QTimer.singleShot(0, self, self._place)
        return False
