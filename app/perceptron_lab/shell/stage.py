"""The middle of the window: one view, alone or with a companion. Each is built when first shown."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QSplitter, QWidget

from perceptron_core.teaching.lesson import VIEWS

from ..state.session import Session
from ..state.view_options import has_step_text, main_share
from ..views.illustrations.catalogue import ILLUSTRATIONS, illustration_view
from ..views.plots.histogram_view import HistogramView
from ..views.widgets import column
from .keys import focus_by_tab_only


def put_on_stage(session: Session, name: str) -> None:
    session.set_view(stage=(name,), panel="" if session.view.is_presenting else session.view.panel)


def put_beside(session: Session, name: str) -> None:
    """Empty leaves the main view alone. The main view itself gives its place to another."""
    main = session.stage[0]
    if name == main:
        main = next(each for each in (*session.stage, *VIEWS) if each != name)
    put = {"panel": ""} if session.view.is_presenting else {}
    session.set_view(stage=(main, name) if name else (main,), **put)


def swap(session: Session) -> None:
    if len(session.stage) > 1:
        put_beside(session, session.stage[0])


def next_companion(session: Session) -> None:
    """Among the views that suit the run, and then none."""
    run, (main, *beside) = session.results and session.results.run, session.stage
    names = ["", *(name for name in VIEWS if name not in (main, "histogram"))]
    start = names.index(beside[0]) if beside and beside[0] in names else 0
    for name in names[start + 1 :]:
        if not (run and name in ILLUSTRATIONS and ILLUSTRATIONS[name]().obstacle(run)[0]):
            put_beside(session, name)
            return
    put_beside(session, "")


def offer_stage(session: Session, name: str, view: QWidget) -> None:
    """A right click on a view offers where to put it."""

    def offer(at: QPoint) -> None:
        menu = QMenu(view)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Fill the window", partial(put_on_stage, session, name))
        menu.addAction("Beside the canvas", lambda: session.set_view(stage=("canvas", name)))
        menu.addSeparator()
        menu.addAction(
            "Export picture…", partial(session.command_wanted.emit, f"export_{name}_picture")
        )
        menu.addAction("Copy picture", partial(session.command_wanted.emit, f"copy_{name}_picture"))
        menu.popup(view.mapToGlobal(at))

    view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
    view.customContextMenuRequested.connect(offer)


class Stage(QSplitter):
    def __init__(
        self, session: Session, views: dict[str, QWidget], verdict: QWidget, step: QWidget
    ) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=2)
        self._session, self._views, self._step = session, views, step
        self._shown: tuple[str, ...] = ()
        self._slots = column(), column()
        self.main, self.companion = QWidget(), QWidget()
        layout = column(verdict, self._slots[0], step, spacing=0)
        layout.setStretchFactor(self._slots[0], 1)
        self.main.setLayout(layout)
        self.companion.setLayout(self._slots[1])
        for part in (self.main, self.companion):
            self.addWidget(part)
        offer_stage(session, "plots", views["plots"])
        session.view_changed.connect(self._arrange)
        self._arrange()

    def view(self, name: str) -> QWidget:
        if name not in self._views:
            is_drawn, session = name in ILLUSTRATIONS, self._session
            view = illustration_view(name, session) if is_drawn else HistogramView(session)
            self._views[name] = view
            focus_by_tab_only(view)
            offer_stage(session, name, view)
        return self._views[name]

    def share_out(self) -> None:
        share = main_share(self._shown)
        self.setSizes([round(10_000 * share), round(10_000 * (1 - share))])  # only the ratio counts

    def _arrange(self) -> None:
        before, names = self._shown, self._session.stage
        if names == before:
            return
        self._shown = names
        for slot, name in zip(self._slots, before, strict=False):
            slot.removeWidget(self._views[name])
            self._views[name].hide()
        for slot, name in zip(self._slots, names, strict=False):
            slot.addWidget(self.view(name))
        self.companion.setVisible(len(names) > 1)
        self._step.setVisible(has_step_text(names))
        if not before or main_share(before) != main_share(names):
            self.share_out()
        for name in names:
            self._views[name].show()
        self.setFocusProxy(self._views["canvas"] if "canvas" in names else self.main)
        self.setFocus()
