"""The current question, the reader's guess, and the feedback on it."""

from PySide6.QtCore import QObject, Signal

from perceptron_core.course.clicks import Script, with_answer
from perceptron_core.course.lesson import Page
from perceptron_core.course.questions.new_weights import mark_drag
from perceptron_core.course.questions.question import Marking, Question
from perceptron_core.course.questions.table import QUESTIONS, kind_for
from perceptron_core.exact.arrays import Floats
from perceptron_core.runs.moment import Asked
from perceptron_core.runs.snapshot import Snapshot

from ..state.model import Model
from ..state.runner import Channel
from ..workspace.workspace import Workspace
from .clicker import go_to, position


class Quiz(QObject):
    """The state of the current question.

    A page's question is about the step at which the page opens, wherever the cursor is now. Without
    a page, hiding the future asks a question about the current step.
    """

    changed = Signal()

    def __init__(self, model: Model, workspace: Workspace) -> None:
        session = model.session
        super().__init__(session)
        self._session = session
        self._workspace = workspace
        self.chosen = next(iter(QUESTIONS))
        """The kind of prediction to ask for when no page specifies one."""
        self.marking: Marking | None = None
        self.is_answered = False
        """Whether the page's question has been answered correctly, or its answer was shown."""
        self.picked: set[int] = set()
        """The indices of the choices that have been tried."""
        self.unchecked: list[str] = []
        """The text in the answer boxes that has been typed but not yet checked."""
        self.now: Snapshot | None = None
        """The step that the question is about."""
        self._asked_about: object = None
        model.editor.row_guessed.connect(lambda row: self.answer([str(row)]))
        model.editor.weights_guessed.connect(self._answer_with_arrow)
        session.document.opened.connect(self._begin)
        for signal in (session.frame_changed, session.view_changed):
            signal.connect(self._refresh)

    @property
    def page(self) -> Page | None:
        """The current page, if it has a question."""
        page = self._workspace.page
        return page if page and page.question else None

    @property
    def is_waiting(self) -> bool:
        return bool(self.page) and not self.is_answered

    @property
    def kind(self) -> Asked:
        """The kind of prediction that is or was asked for, if any."""
        session, page = self._session, self.page
        kind = page.question if page else self.chosen
        if not (kind in QUESTIONS and session.results and (page or session.shown.hides_future)):
            return Asked.NOTHING
        return kind_for(session.results.run, kind)

    @property
    def question(self) -> Question | None:
        return QUESTIONS.get(self.kind)

    @property
    def takes_numbers(self) -> bool:
        return bool(self.kind) and not (self.page and self.is_answered)

    def choose(self, kind: Asked) -> None:
        self.chosen = kind
        self._refresh()

    # Answers.

    def answer(self, texts: list[str]) -> None:
        self.unchecked = []
        if self.now and self.question and self.takes_numbers and any(map(str.strip, texts)):
            self._show_marking(self.question.reply_to(self.now, texts))

    def answer_without_a_number(self) -> None:
        if self.now and self.question and self.question.alternative:
            self._show_marking(self.question.alternative.mark(self.now))

    def pick(self, place: int) -> None:
        page = self.page
        if page and place < len(page.choices):
            self.picked.add(place)
            self.is_answered |= page.choices[place].is_right
            self.changed.emit()

    def _answer_with_arrow(self, normal: Floats) -> None:
        if self.now and self.kind is Asked.WEIGHTS:
            self._show_marking(mark_drag(self.now, normal))

    def _show_marking(self, marking: Marking) -> None:
        self.marking = marking
        if marking.is_right and self.page:
            self.reveal()
        self.changed.emit()

    def reveal(self) -> None:
        """Show the answer. For a prediction, the run advances to the predicted step."""
        session = self._session
        if session.runner.is_busy(Channel.RUN):
            return
        run = session.results.run if session.results else None
        click = with_answer(position(session, True), self.kind, run)
        if self.page:
            self.is_answered = True
            self.unchecked = []
            self.marking = self.marking if self.marking and self.marking.is_right else None
            click = Script(self.page, run).answered if self.kind else click
        go_to(session, click)
        self._refresh()
        self.changed.emit()

    # Following the session.

    def _begin(self) -> None:
        self.is_answered = False
        self.picked = set()
        self._asked_about = None
        self._refresh()

    def _refresh(self) -> None:
        session = self._session
        kind = self.kind
        page = self.page
        frame = session.frame
        start = page.moment.cursor if page else None
        run = frame.results.run if frame.results else None
        about = (page and page.key, kind, kind and (run, start or frame.snapshot))
        is_new = about != self._asked_about
        if is_new:
            self._asked_about = about
            self.marking = None
            self.unchecked = []
            self.now = start.snapshot(run) if start and run else frame.snapshot
        now = self.now
        is_there = now and frame.snapshot and frame.snapshot.visits_made == now.visits_made
        asks = kind if self.takes_numbers and is_there and frame.phase == 1 else Asked.NOTHING
        if is_new or asks is not frame.asks:
            session.adjust(asks=asks, guess=None)
        if is_new:
            self.changed.emit()
