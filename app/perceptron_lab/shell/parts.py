"""The window's parts, built and laid out. The menus and the arrangement work on these."""

from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QMainWindow, QWidget

from perceptron_core.teaching.lesson import Page

from ..commands.exports import Exports
from ..commands.opening import Files
from ..commands.own_rule import RuleWatcher
from ..commands.saving import Saving
from ..dialogs.basic import present
from ..dialogs.forms import FeaturesDialog
from ..dialogs.page import PageDialog
from ..state.editor import Editor
from ..state.lessons import Lessons
from ..state.pinning import Pinning
from ..state.quiz import Quiz
from ..state.repeating import Repeating
from ..state.session import Session
from ..views.bars.banner import Banner
from ..views.bars.lesson import LessonBar
from ..views.bars.question import QuestionBar
from ..views.bars.step import StepBar
from ..views.bars.transport import Transport
from ..views.bars.verdict import VerdictBar
from ..views.canvas.view import Canvas
from ..views.plots.view import Plots
from ..views.widgets import column
from .docks import Docks
from .stage import Stage


class Parts(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        session = self.session = Session(self)
        self.editor, self.quiz = Editor(session), Quiz(session)
        self.lessons, self.pinning = Lessons(session, self.quiz), Pinning(session)
        Repeating(session)
        self.canvas, self.plots = Canvas(session, self.editor, self.quiz), Plots(session)
        self.verdict, self.step = VerdictBar(session), StepBar(session)
        views: dict[str, QWidget] = {"canvas": self.canvas, "plots": self.plots}
        self.stage = Stage(session, views, self.verdict, self.step)
        self.lesson, self.question = (
            LessonBar(session, self.lessons),
            QuestionBar(session, self.quiz),
        )
        self.transport, centre = Transport(session), QWidget()
        self.banner = Banner(session, centre, self._room_for_notes)
        self.docks = Docks(self, session)
        self.saving = Saving(self, session)
        self.files = Files(self, session, self.banner, self.saving)
        self.own_rule = RuleWatcher(self, session)
        self.exports = Exports(
            self, session, lambda: self.canvas.box if self.canvas.isVisible() else None
        )

        layout = column(self.lesson, self.question, self.stage, self.transport, spacing=0)
        layout.setStretchFactor(self.stage, 1)
        centre.setLayout(layout)
        self.setCentralWidget(centre)
        self.setFocusProxy(self.stage)
        self.question.asking.connect(lambda is_asking: self.verdict.setVisible(not is_asking))

    def _room_for_notes(self) -> QRect:
        """Over the companion, or else the main view: clear of the step's text either way."""
        view = self.stage.view(self.session.stage[-1])
        if self.session.stage[-1] == "canvas" and len(self.session.stage) > 1:
            view = self.stage.view(self.session.stage[0])
        return QRect(self.stage.mapToParent(view.mapTo(self.stage, QPoint())), view.size())

    def ask_page(self, is_new: bool) -> None:
        session, work = self.session, self.session.document.work
        session.playback.pause()
        run = session.results.run if session.results else None
        if is_new:
            page = Page(session.moment(), question=session.view.asks)
            present(PageDialog(self, "Add the page", work.lesson.title, page, run, self._add_page))
        elif work.page:
            title, rewrite = work.lesson.title, self.lessons.rewrite
            present(PageDialog(self, "Change the page", title, work.page, run, rewrite))

    def _add_page(self, page: Page, title: str) -> None:
        if not (self.session.document.work.lesson.pages or self.session.view.is_presenting):
            self.docks.show("pages")
        self.lessons.add(page, title)

    def ask_features(self) -> None:
        def view(axes: tuple[int, int] | None) -> None:
            self.session.set_view(axes=axes)

        present(
            FeaturesDialog(self, self.session.document.lab.data, view, self.editor.keep_features)
        )
