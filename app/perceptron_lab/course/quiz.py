"""While the future is hidden: the question that is open, the guess, and what is said to it."""

from PySide6.QtCore import QObject, Signal

from perceptron_core.base.errors import InputError
from perceptron_core.course.clicks import with_answer
from perceptron_core.course.lesson import Page
from perceptron_core.course.questions.choices import place_of
from perceptron_core.course.questions.new_weights import mark_drag
from perceptron_core.course.questions.question import Marking
from perceptron_core.course.questions.table import QUESTIONS, kind_for
from perceptron_core.exact.arrays import Floats
from perceptron_core.runs.moment import Asked

from ..state.model import Model
from ..state.runner import Channel
from ..workspace.workspace import Workspace
from .clicker import go_to, position


class Quiz(QObject):
    """The open question and the reader's answer to it."""

    changed = Signal()

    def __init__(self, model: Model, workspace: Workspace) -> None:
        session = model.session
        super().__init__(session)
        self._session = session
        self._workspace = workspace
        self.chosen = next(iter(QUESTIONS))
        """What to ask where no page says."""
        self.marking: Marking | None = None
        self.revealed: str | None = None
        """The engine's answer to a page's question, once that has been shown."""
        self.picked: set[int] = set()
        """The choices in these places have been tried."""
        self.unchecked = ""
        """This guess has been typed, but not yet marked."""
        self._asked_at: object = None
        model.editor.row_guessed.connect(self._answer_with_row)
        model.editor.weights_guessed.connect(self._answer_with_arrow)
        session.document.opened.connect(self._begin)
        for signal in (session.frame_changed, session.view_changed):
            signal.connect(self._refresh)

    @property
    def page(self) -> Page | None:
        """The one on show, if it has a question."""
        page = self._workspace.page
        return page if page and page.question else None

    @property
    def is_waiting(self) -> bool:
        return bool(self.page) and self.revealed is None

    @property
    def kind(self) -> Asked:
        """Of the question that the engine can mark now; or else empty."""
        session, page = self._session, self.page
        kind = self.chosen
        if page:
            kind = page.question if self.is_waiting else Asked.NOTHING
        if not (kind in QUESTIONS and session.results and session.shown.hides_future):
            return Asked.NOTHING
        return kind_for(session.results.run, kind)

    def choose(self, kind: Asked) -> None:
        self.chosen = kind
        self._refresh()

    @property
    def offers_choices(self) -> bool:
        return bool(self.page and self.page.choices and self.is_waiting)

    def answer(self, guess: str) -> None:
        now = self._session.frame.snapshot
        self.unchecked = ""
        if not guess.strip():
            return
        if self.page and self.offers_choices:
            self._pick(guess, len(self.page.choices))
        elif now and self.kind:
            self._tell(QUESTIONS[self.kind].reply_to(now, guess))

    def _pick(self, guess: str, count: int) -> None:
        try:
            self.picked.add(place_of(guess, count))
        except InputError as error:
            self._tell(Marking(False, error.cause))
        else:
            self._tell(None)

    def _answer_with_row(self, row: int) -> None:
        self.answer(str(row))

    def _answer_with_arrow(self, normal: Floats) -> None:
        if (now := self._session.frame.snapshot) and self.kind is Asked.WEIGHTS:
            self._tell(mark_drag(now, normal))

    def reveal(self) -> None:
        session = self._session
        kind = self.kind
        now = session.frame.snapshot
        if session.runner.is_busy(Channel.RUN):
            return
        if self.page:
            self.revealed = QUESTIONS[kind].answer(now) if kind and now else ""
        go_to(session, with_answer(position(session, True), kind, now.run if now else None))
        self._refresh()
        self.changed.emit()

    def _tell(self, marking: Marking | None) -> None:
        self.marking = marking
        self.changed.emit()

    def _begin(self) -> None:
        self.revealed = None
        self.picked = set()
        self._asked_at = None
        self._refresh()

    def _refresh(self) -> None:
        session, kind = self._session, self.kind
        # While an update is being drawn, it is too early to ask about the next.
        asks = kind if session.frame.phase == 1 else Asked.NOTHING
        asked_at = (kind and (session.frame.snapshot, asks), self.page and self.page.key)
        if asked_at != self._asked_at:
            self._asked_at = asked_at
            self.marking = None
            self.unchecked = ""
            session.adjust(asks=asks, guess=None)
            self.changed.emit()
