"""Notes and errors at the bottom of the main view. They do not block the user's work."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QRect, QTimer
from PySide6.QtWidgets import QFrame, QPushButton, QToolButton, QWidget

from perceptron_core.base.language import _

from ..state.session import Session
from ..widgets import NamedLabel, button, column, row

_LEAST_WIDTH = 240  # so that a file name is not cut off
_WIDTH_SHARES = (0.42, 0.7, 1.0)
_NOTE_MS = 3_000
_MS_PER_LETTER = 45
_MS_PER_CHOICE = 6_000

Buttons = Mapping[str, Callable[[], object]]


class _Message(NamedTuple):
    text: str
    choices: Buttons
    role: str


class Banner(QFrame):
    """A message with optional buttons, shown over the main view."""

    def __init__(self, session: Session, over: QWidget, room: Callable[[], QRect]) -> None:
        super().__init__(over)
        self._session = session
        self._room = room
        self.label = NamedLabel(_("Message"))
        self._close = QToolButton(autoRaise=True)
        self._close.setAccessibleName(_("Dismiss the message"))
        self._close.clicked.connect(self.dismiss)
        self.buttons: dict[str, QPushButton] = {}
        self._text = ""
        self._standing: dict[str, _Message] = {}
        """Messages by topic. Each reappears after other messages until answered or dismissed."""
        self._choices = row()
        top = row(self.label, self._close)
        top.setStretchFactor(self.label, 1)
        self.setLayout(column(top, row(self._choices, None), margin=6, spacing=2))
        self.label.setContentsMargins(4, 0, 0, 0)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._outdate)
        self.hide()
        over.installEventFilter(self)
        session.noted.connect(self.note)
        session.offered.connect(self.note)
        session.failed.connect(self.error)
        session.document.changed.connect(self._outdate)

    def note(self, text: str, choices: Buttons | None = None) -> None:
        self._show(text, choices or {}, "positive")
        self._timer.start(
            _NOTE_MS + _MS_PER_LETTER * len(text) + _MS_PER_CHOICE * len(self.buttons)
        )

    def error(self, text: str, choices: Buttons | None = None) -> None:
        self._show(text, choices or {}, "bad")

    def offer(self, text: str, choices: Buttons) -> None:
        """Show an offer that stays until it is answered. Empty text removes the offer."""
        self._standing.pop("offer", None)
        if text:
            self._standing["offer"] = _Message(text, choices, "positive")
        self._outdate()

    def warn(self, text: str) -> None:
        """Show a warning about an ongoing problem. Empty text removes the warning."""
        self._standing.pop("warning", None)
        if text:
            self._standing["warning"] = _Message(text, {}, "bad")
        self._outdate()

    def dismiss(self) -> None:
        self._standing = {
            topic: each for topic, each in self._standing.items() if each.text != self._text
        }
        self._outdate()

    def _show(self, text: str, choices: Buttons, role: str) -> None:
        theme = self._session.theme
        self._timer.stop()
        self.setStyleSheet(
            f"Banner {{ background: {theme.hex('panel')}; border: 1px solid {theme.hex(role)};"
            f" border-radius: 6px }} QLabel {{ color: {theme.hex('ink')} }}"
        )
        self._close.setIcon(theme.icon("close"))
        self._text = text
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
        self.label.announce()

    def _outdate(self) -> None:
        latest = next(reversed(self._standing.values()), None)
        if not latest:
            self.hide()
        elif latest.text != self._text or self.isHidden():
            self._show(*latest)

    def _choose(self, choice: Callable[[], object]) -> None:
        self.dismiss()
        choice()

    def _place(self) -> None:
        self.label.setFont(self._session.theme.font(13))  # it grows in a presentation
        one_line = self.label.fontMetrics().horizontalAdvance(self.label.text())
        room = self._room()
        least = max(self._choices.sizeHint().width() + 24, min(one_line + 64, _LEAST_WIDTH))
        for share in _WIDTH_SHARES:  # stay narrow, so that the calculation remains visible
            width = round(max(least, min(one_line + 64, share * room.width() - 12)))
            height = max(40, self.heightForWidth(width))
            if height <= room.height() - 8:
                break
        self.setGeometry(
            max(0, room.right() - width - 6), max(0, room.bottom() - height - 4), width, height
        )
        self.raise_()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if self.isVisible() and event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            QTimer.singleShot(0, self, self._place)
        return False
