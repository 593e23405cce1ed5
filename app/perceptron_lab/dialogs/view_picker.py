"""The popup for choosing the main view and the second view."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import (
    QDialog,
    QFrame,
    QGridLayout,
    QSizePolicy,
    QTabBar,
    QToolButton,
    QWidget,
)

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
from ..widgets import column, row
from ..workspace.sources import example_source, open_source

_SECOND = 1
_COLUMNS = 4
_THUMBNAIL = QSize(176, 104)
_DRAWN_SIZE = QSize(610, 360)
_SAMPLE_RUNS = 150


def sample_sheet(name: ViewName, theme: Theme, job: Job) -> Sheet:
    """Return a thumbnail of the view, drawn from an example run. Can be called on any thread."""
    sample = VIEWS[name].sample
    lab = open_source(example_source(sample.example), job).lab
    lab = replace(lab, settings=Settings(**sample.settings))
    moment = Moment(lab, Cursor(sample.step), Shown(runs=_SAMPLE_RUNS))
    frame = Frame.of(moment, Results.compute(lab, job), theme)
    figure = Figure((name,), _DRAWN_SIZE)
    return figure.sheet(figure.completed(frame, job))


class Card(QToolButton):
    """A button with a view's thumbnail and name."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self.setText(title)
        self.setCheckable(True)
        self.setIconSize(_THUMBNAIL)
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        blank = QPixmap(_THUMBNAIL)
        blank.fill(Qt.GlobalColor.transparent)
        self.setIcon(QIcon(blank))

    def show_sample(self, sheet: Sheet) -> None:
        smooth = Qt.TransformationMode.SmoothTransformation
        small = image(sheet, 1.0).scaledToWidth(2 * _THUMBNAIL.width(), smooth)
        self.setIcon(QIcon(QPixmap.fromImage(small)))


class ViewPicker(QDialog):
    """A popup with a thumbnail of each view.

    Clicking one makes it the main or second view, depending on the tab, and closes the popup.
    """

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setAccessibleName(_("Views"))
        self._session = session
        self._drawn_in: Theme | None = None
        self.side = QTabBar(drawBase=False, expanding=False)
        self.side.addTab(_("Main view"))
        self.side.addTab(_("Second view"))
        self.side.setCurrentIndex(_SECOND)
        self.side.currentChanged.connect(self._refresh)
        self.cards = {name: Card(_(view.title)) for name, view in VIEWS.items()}
        self.none = Card(_("No second view"))
        self.none.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
        grid = QGridLayout()
        for place, (name, card) in enumerate([*self.cards.items(), (None, self.none)]):
            grid.addWidget(card, *divmod(place, _COLUMNS))
            card.clicked.connect(partial(self._choose, name))
        frame = QFrame(frameShape=QFrame.Shape.StyledPanel)
        frame.setLayout(column(row(self.side, None), grid, margin=10))
        self.setLayout(column(frame))

    def _choose(self, name: ViewName | None) -> None:
        if name and self.side.currentIndex() != _SECOND:
            staging.put_main(self._session, name)
        else:
            staging.put_second(self._session, name)
        self.accept()

    def pop_up(self, top_right: QPoint) -> None:
        self.adjustSize()
        room = self.screen().availableGeometry()
        left = max(room.left(), min(top_right.x(), room.right()) - self.width())
        top = max(room.top(), min(top_right.y(), room.bottom() - self.height()))
        self.move(left, top)
        self.show()
        self._refresh()
        self.side.setFocus()
        self.repaint()
        self._draw_samples()

    def _refresh(self) -> None:
        session = self._session
        stage = session.shown.stage
        chosen = stage[self.side.currentIndex() :][:1]
        self.none.setChecked(len(stage) == 1)
        for name, card in self.cards.items():
            view = VIEWS[name]
            card.setChecked(name in chosen)
            said = [_(view.about)]
            if obstacle := session.results and view.obstacle(session.results.run):
                said.append(f"«unfinished|{obstacle.reason}»")
            card.setToolTip("".join(f"<p>{rich(each, session.theme)}</p>" for each in said))

    def _draw_samples(self) -> None:
        session = self._session
        theme = Theme(session.theme.is_dark)
        if theme == self._drawn_in:
            return
        self._drawn_in = theme
        self._draw_in_turn(list(self.cards), theme)

    def _draw_in_turn(self, names: list[ViewName], theme: Theme) -> None:
        """Draw one thumbnail at a time, so that the picker stays responsive between them."""
        if not names:
            return
        name, *others = names

        def show(sheet: Sheet) -> None:
            self.cards[name].show_sample(sheet)
            self._draw_in_turn(others, theme)

        sample = partial(sample_sheet, name, theme)
        session = self._session
        session.runner.submit(Channel.THUMBNAILS, sample, show, session.report, quiet=True)
