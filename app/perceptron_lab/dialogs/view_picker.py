"""The one place in which to choose the stage's main view and its companion."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QDialog, QFrame, QGridLayout, QToolButton, QWidget

from perceptron_core.base.job import Job
from perceptron_core.base.language import _
from perceptron_core.learning.settings.settings import Settings
from perceptron_core.runs.cursor import Cursor
from perceptron_core.runs.moment import Moment, Shown, ViewName

from ..export.figure import Figure, Sheet
from ..export.stills import image
from ..graphics.text import rich
from ..graphics.theme import Theme
from ..state import staging
from ..state.frame import Frame
from ..state.results import Results
from ..state.runner import Channel
from ..state.session import Session
from ..views.table import VIEWS
from ..widgets import button, column, row, text_label
from ..workspace.sources import example_source, open_source
from .details import DetailBoxes

_COLUMNS = 4
_THUMBNAIL = QSize(176, 104)
_DRAWN_SIZE = QSize(610, 360)
_SAMPLE_RUNS = 150


def sample_sheet(name: ViewName, theme: Theme, job: Job) -> Sheet:
    """Return the view with its own sample run. This may run on any thread."""
    sample = VIEWS[name].sample
    lab = open_source(example_source(sample.example), job).lab
    lab = replace(lab, settings=Settings(**sample.settings))
    moment = Moment(lab, Cursor(sample.step), Shown(runs=_SAMPLE_RUNS))
    frame = Frame.of(moment, Results.compute(lab, job), theme)
    figure = Figure((name,), _DRAWN_SIZE)
    return figure.sheet(figure.completed(frame, job))


class Card(QWidget):
    """A card has one view's picture, and a button for each of its two places."""

    def __init__(self, session: Session, name: ViewName) -> None:
        super().__init__()
        self._session = session
        self._name = name
        title = _(VIEWS[name].title)
        self.picture = QToolButton(autoRaise=True)
        self.picture.setText(title)
        self.picture.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        self.picture.setIconSize(_THUMBNAIL)
        self.picture.clicked.connect(partial(staging.put_main, session, name))
        self.main = button(_("Main"), partial(staging.put_main, session, name))
        self.main.setAccessibleName(_("{view} as the main view").format(view=title))
        self.beside = button(_("Beside"), partial(staging.toggle_beside, session, name))
        self.beside.setAccessibleName(_("{view} beside the main view").format(view=title))
        for each in (self.main, self.beside):
            each.setCheckable(True)
            each.setFixedHeight(24)
            each.clicked.connect(self.refresh)
        self.setLayout(column(self.picture, row(self.main, self.beside, spacing=2), spacing=0))
        blank = QPixmap(_THUMBNAIL)
        blank.fill(Qt.GlobalColor.transparent)
        self.picture.setIcon(QIcon(blank))

    def show_sample(self, sheet: Sheet) -> None:
        smooth = Qt.TransformationMode.SmoothTransformation
        small = image(sheet, 1.0).scaledToWidth(2 * _THUMBNAIL.width(), smooth)
        self.picture.setIcon(QIcon(QPixmap.fromImage(small)))

    def refresh(self) -> None:
        session = self._session
        view = VIEWS[self._name]
        self.main.setChecked(session.shown.stage[0] == self._name)
        self.beside.setChecked(self._name in session.shown.stage[1:])
        obstacle = session.results and view.obstacle(session.results.run)
        said = [_(view.about), f"«unfinished|{obstacle.reason}»"] if obstacle else [_(view.about)]
        self.picture.setToolTip("".join(f"<p>{rich(each, session.theme)}</p>" for each in said))


class ViewPicker(QDialog):
    """The stage changes behind it at once. A click on a picture also closes it."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setAccessibleName(_("Views"))
        self._session = session
        self._drawn_in: Theme | None = None
        self.cards = {name: Card(session, name) for name in VIEWS}
        grid = QGridLayout()
        for place, card in enumerate(self.cards.values()):
            grid.addWidget(card, *divmod(place, _COLUMNS))
            card.picture.clicked.connect(self.accept)
        self.details = DetailBoxes(session.shown.hidden)
        self.details.clicked.connect(lambda: session.show(hidden=self.details.unticked))
        self.done_button = button(_("Done"), self.accept)
        foot = row(text_label(_("Show:"), wrap=False), self.details, None, self.done_button)
        frame = QFrame(frameShape=QFrame.Shape.StyledPanel)
        frame.setLayout(column(grid, foot, margin=8))
        self.setLayout(column(frame))
        session.view_changed.connect(self._refresh)

    def pop_up(self, top_right: QPoint) -> None:
        self.adjustSize()
        room = self.screen().availableGeometry()
        left = max(room.left(), min(top_right.x(), room.right()) - self.width())
        top = max(room.top(), min(top_right.y(), room.bottom() - self.height()))
        self.move(left, top)
        self.show()
        self._refresh()
        self.cards[self._session.shown.stage[0]].picture.setFocus()
        self._draw_samples()

    def _refresh(self) -> None:
        if self.isVisible():
            colour = self._session.theme.hex("positive")
            paper = self._session.theme.hex("paper")
            rules = f"background: {colour}; color: {paper}; border: none; border-radius: 3px"
            self.setStyleSheet(f"QPushButton:checked {{ {rules} }}")
            self.details.tick_all_but(self._session.shown.hidden)
            for card in self.cards.values():
                card.refresh()

    def _draw_samples(self) -> None:
        session = self._session
        theme = Theme(session.theme.is_dark)
        if theme == self._drawn_in:
            return
        self._drawn_in = theme
        session.runner.drop(Channel.THUMBNAILS)
        for name, card in self.cards.items():
            session.runner.submit(
                Channel.THUMBNAILS,
                partial(sample_sheet, name, theme),
                card.show_sample,
                session.report,
                supersede=False,
                quiet=True,
            )
