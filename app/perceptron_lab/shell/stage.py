"""The stage: the main view and an optional second view. Each view is built when first shown."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QWidget

from perceptron_core.runs.moment import Detail, ViewName

from ..bars.step import StepBar
from ..bars.verdict import VerdictBar
from ..state.model import Model
from ..views.table import VIEWS, is_stacked, main_share
from ..views.view import View
from ..widgets import column, holding
from .keys import focus_by_tab_only

_WHOLE = 10_000  # only the ratio of the two widths counts


class Stage(QSplitter):
    """The main view between its two text bars, and the second view beside them."""

    def __init__(self, model: Model, welcome: QWidget) -> None:
        """Build the stage. `welcome` replaces the second view while there are no points."""
        super().__init__(childrenCollapsible=False, handleWidth=1)
        self._model = model
        self._views: dict[ViewName, View] = {}
        self._shown: tuple[ViewName, ...] = ()
        self._slots = column(), column()
        self.verdict = VerdictBar()
        self.step = StepBar()
        for bar in (self.verdict, self.step):
            bar.follow(model)
        layout = column(self.verdict, self._slots[0], self.step, spacing=0)
        layout.setStretchFactor(self._slots[0], 1)
        self.main = holding(layout)
        self.second_view = holding(self._slots[1])
        self.welcome = welcome
        self._slots[1].addWidget(welcome)
        self.addWidget(self.main)
        self.addWidget(self.second_view)
        self._is_asking = False
        session = model.session
        session.view_changed.connect(self._arrange)
        for signal in (session.view_changed, session.results_changed):
            signal.connect(self._show_bars)
        session.document.changed.connect(self._show_welcome)
        self._arrange()
        self._show_bars()

    def _show_welcome(self) -> None:
        document = self._model.session.document
        is_wanted = not (len(document.lab.data) or document.is_page)
        self.welcome.setVisible(is_wanted)
        for name in self._shown[1:]:
            self._views[name].setVisible(not is_wanted)

    def make_room_for_a_question(self, is_asking: bool) -> None:
        self._is_asking = is_asking
        self._show_bars()

    def _show_bars(self) -> None:
        """Show or hide the text bars. The reason why there is no run is never hidden."""
        frame = self._model.session.frame
        is_hidden = frame.hides(Detail.HEADLINE) or self._is_asking
        self.verdict.setHidden(is_hidden and not frame.trouble)
        has_step_text = VIEWS[frame.shown.stage[0]].has_step_text
        self.step.setVisible(has_step_text and not frame.hides(Detail.ARITHMETIC))

    def view(self, name: ViewName) -> View:
        if name not in self._views:
            view = VIEWS[name]()
            view.setParent(self.main)
            view.hide()
            self._views[name] = view
            view.follow(self._model)
            focus_by_tab_only(view)
        return self._views[name]

    def share_out(self) -> None:
        main = round(_WHOLE * main_share(self._shown))
        self.setSizes([main, _WHOLE - main])

    def _arrange(self) -> None:
        before = self._shown
        names = self._model.session.shown.stage
        if names == before:
            return
        self._shown = names
        had_keyboard = self.isAncestorOf(self.window().focusWidget() or self)
        for slot, name in zip(self._slots, before, strict=False):
            slot.removeWidget(self._views[name])
            self._views[name].hide()
        for slot, name in zip(self._slots, names, strict=False):
            slot.addWidget(self.view(name))
        self.second_view.setVisible(len(names) > 1)
        self.setOrientation(
            Qt.Orientation.Vertical if is_stacked(names) else Qt.Orientation.Horizontal
        )
        if not before or main_share(before) != main_share(names):
            self.share_out()
        self._views[names[0]].show()
        self._show_welcome()
        self.setFocusProxy(self._views[ViewName.CANVAS] if ViewName.CANVAS in names else self.main)
        if had_keyboard:
            self.setFocus()
