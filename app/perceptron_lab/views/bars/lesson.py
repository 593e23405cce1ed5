"""The strip that leads through a lesson. The user's own lab waits until the lesson ends."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from perceptron_core.runs.lab import Lab

from ...graphics.sketch import rich
from ...state.lessons import Lesson
from ...state.session import Session
from ...state.sources import Opened
from ..widgets import button, column, row


class LessonBar(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._lesson: Lesson | None = None
        self._page, self._marked, self._lab = 0, "", Lab()
        self._own_overlays: frozenset[str] = frozenset()
        self.text = QLabel(wordWrap=True)
        self.text.setTextFormat(Qt.TextFormat.RichText)
        self.text.setAccessibleName("Lesson")
        self.back = button("Back", lambda: self.turn(-1))
        self.next = button("Next", lambda: self.turn(1))
        self.end = button("End lesson", self._end, "Return to your own points")
        self.reset = button("Reset page", self._reset, "Bring back the page's points and settings")
        # On the left, the buttons stay put when a page opens a panel.
        buttons = column(row(self.back, self.next), row(self.end, self.reset), None, spacing=3)
        layout = row(buttons, self.text, margin=8, spacing=16)
        layout.setStretchFactor(self.text, 1)
        self.setLayout(layout)
        self.hide()
        session.document.opened.connect(self._on_opened)
        session.document.changed.connect(self._offer_reset)
        session.view_changed.connect(self._paint_text)

    def start(self, lesson: Lesson) -> None:
        if not self._lesson:
            self._own_overlays = self._session.view.overlays
        self._lesson = lesson
        self._show(0)

    @property
    def panel(self) -> str:
        """The panel that this page is about."""
        return self._lesson.pages[self._page].panel if self._lesson else ""

    def turn(self, by: int) -> None:
        if self._lesson and 0 <= self._page + by < len(self._lesson.pages):
            self._show(self._page + by)

    def _show(self, number: int) -> None:
        assert self._lesson
        pages, session = self._lesson.pages, self._session
        page, self._page = pages[number], number
        heading = f"«title|{self._lesson.title}»  «quiet|{number + 1} of {len(pages)}»"
        attempt = f" «positive|Try: {page.attempt}»" if page.attempt else ""
        self._marked = f"{heading}\n{' '.join(page.filled().split())}{attempt}"
        self.back.setEnabled(number > 0)
        self.next.setEnabled(number < len(pages) - 1)
        self._lab = page.lab()
        name = f"{self._lesson.title}, page {number + 1}"
        session.document.lend(name, Opened(self._lab, page.cursor), session.t)
        session.set_view(overlays=frozenset(page.overlays), shows_errors=False)
        session.panel_wanted.emit(page.panel)
        self._paint_text()
        self.show()

    def _offer_reset(self) -> None:
        shown = self._session.document.lab
        is_original = shown.settings == self._lab.settings and self._lab.data.has_rows_of(
            shown.data
        )
        self.reset.setEnabled(bool(self._lesson) and not is_original)

    def _reset(self) -> None:
        self._session.document.edit("Reset the page", self._lab)

    def _end(self) -> None:
        session, pages = self._session, self._session.document.pages
        session.document.take_back()
        if any(work.is_unsaved for work in pages.values()):
            session.noted.emit(
                "The points that you changed stay on their page of the lesson. "
                "Go back there to use or save them."
            )

    def _paint_text(self) -> None:
        theme = self._session.view.theme
        self.text.setFont(theme.font(14 / theme.scale**0.3))
        self.text.setText(rich(self._marked, theme).replace("\n", "<br>"))

    def _on_opened(self) -> None:
        if self._lesson and not self._session.document.is_lent:
            self._lesson = None
            self.hide()
            self._session.set_view(overlays=self._own_overlays)
            self._session.panel_wanted.emit("")
