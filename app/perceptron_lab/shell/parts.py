"""The window's parts, built and laid out. The menus and the arrangement work on these."""

from PySide6.QtWidgets import QMainWindow, QSplitter, QWidget

from ..commands.exports import Exports
from ..commands.opening import Files
from ..commands.own_rule import RuleWatcher
from ..commands.saving import Saving
from ..dialogs.basic import present
from ..dialogs.forms import FeaturesDialog
from ..state.editor import Editor
from ..state.session import Session
from ..views.bars.banner import Banner
from ..views.bars.lesson import LessonBar
from ..views.bars.step import StepBar
from ..views.bars.transport import Transport
from ..views.bars.verdict import VerdictBar
from ..views.canvas.view import Canvas
from ..views.panels.trials import TrialsPanel
from ..views.plots.view import Plots
from ..views.widgets import column
from .docks import Docks


class Parts(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        session = self.session = Session(self)
        self.editor = Editor(session)
        self.canvas, self.plots = Canvas(session, self.editor), Plots(session)
        self.verdict, self.step = VerdictBar(session), StepBar(session)
        self.transport, left, centre = Transport(session), QWidget(), QWidget()
        self.banner, self.lesson = Banner(session, left), LessonBar(session)
        self.docks = Docks(self, session)
        self.saving = Saving(self, session)
        self.files = Files(self, session, self.banner, self.saving)
        self.own_rule = RuleWatcher(self, session)
        self.exports = Exports(self, session, lambda: self.canvas.box, self._trials_panel)

        left.setLayout(column(self.verdict, self.canvas, self.step, spacing=0))
        self.splitter = QSplitter(childrenCollapsible=False, handleWidth=2)
        for part in (left, self.plots):
            self.splitter.addWidget(part)
        layout = column(self.lesson, self.splitter, self.transport, spacing=0)
        layout.setStretchFactor(self.splitter, 1)
        centre.setLayout(layout)
        self.setCentralWidget(centre)
        self.setFocusProxy(self.canvas)

    def _trials_panel(self) -> TrialsPanel:
        panel = self.docks.panel("trials")
        assert isinstance(panel, TrialsPanel)
        return panel

    def ask_features(self) -> None:
        def view(axes: tuple[int, int] | None) -> None:
            self.session.set_view(axes=axes)

        present(
            FeaturesDialog(self, self.session.document.lab.data, view, self.editor.keep_features)
        )
