"""Every visit as on an exam sheet, with the passes marked, and the updates of each pass."""

from functools import partial
from itertools import islice
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QModelIndex, QRectF, Qt, QTimer
from PySide6.QtGui import QPen, QShowEvent
from PySide6.QtWidgets import QCheckBox, QTableView, QWidget

from perceptron_core.base.language import _
from perceptron_core.learning.engine.passes import updates_so_far
from perceptron_core.runs.run import Run
from perceptron_core.runs.visit_table import sheet_names, sheet_row, why_no_sheet

from ...graphics.scene_items import Z
from ...graphics.scene_view import SceneView
from ...graphics.sketch import LEFT
from ...state.session import Session
from ..plots.plot_item import PlainPlot
from ..widgets import Index, button, column, row, table_view, text_label
from .paged_model import BLOCK, PagedModel

_FOLLOW_MS = 120
_MOST_BARS = 200


class VisitsModel(PagedModel[list[list[str]]]):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session = session

    def _count(self, run: Run) -> int:
        return run.trace.visit_total

    def _column_names(self, run: Run) -> list[str]:
        return sheet_names(run)

    def _new_block(self, run: Run, start: int) -> list[list[str]]:
        return [sheet_row(visit) for visit in islice(run.trace.visits(start), BLOCK)]

    def _cells(self, row: int) -> list[str]:
        block, offset = self._block_at(row)
        return block[offset]

    def data(self, index: Index, role: int = 0) -> Any:
        roles, theme = Qt.ItemDataRole, self._session.view.theme
        if role == roles.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        if role == roles.DisplayRole:
            return self._cells(index.row())[index.column()]
        if role == roles.BackgroundRole and int(self._cells(index.row())[0]) % 2 == 0:
            return theme.colour("positive", 0.09)
        if role == roles.ForegroundRole and self._cells(index.row())[index.column()] == _("yes"):
            return theme.colour("step")
        return None


class PassesPlot(SceneView):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self.plot = session, PlainPlot()
        self.plot.across.is_whole = self.plot.up.is_whole = True
        self.addItem(self.plot)
        self.setAccessibleName("Updates in each pass")
        self.setFixedWidth(310)
        self.setMinimumHeight(90)

    def lay_out(self) -> None:
        now, theme, parts = self._session.frame.snapshot, self._session.view.theme, self.plot.parts
        self.use_theme(theme)
        self.plot.setVisible(now is not None)
        if not now:
            self.set_backdrop()
            return
        trace, is_hidden = now.run.trace, self._session.view.hides_future
        counts = updates_so_far(
            trace, now.visits_made if is_hidden else trace.visit_total, _MOST_BARS
        )
        passes = now.run.passes
        self.plot.place(QRectF(self.rect()), 28, theme)
        self.plot.show_ranges((0.4, max(1, len(counts)) + 0.6), (0, 1.1 * counts.max(initial=1)))
        parts.begin(theme)
        parts.item("bars", partial(pg.BarGraphItem, x=[], height=[], width=[]), Z.POINTS).setOpts(
            x=np.arange(len(counts)) + 1,
            height=counts,
            width=0.8,
            pen=QPen(Qt.PenStyle.NoPen),
            brush=theme.colour("step", 0.75),
        )
        some = f"first {_MOST_BARS} of " * (passes > _MOST_BARS)
        count = "so far" if is_hidden else f"{some}{passes:,} pass{'es' * (passes != 1)}"
        title = f"«title|Updates per pass»  «quiet|{count}»"
        corner = self.plot.room.topLeft()
        parts.label("title", (corner.x() + 8, corner.y() + 12 * theme.scale), title, 12, LEFT)
        parts.end()
        self.set_backdrop(self.plot.backdrop)


class VisitsPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self.model = session, VisitsModel(session, self)
        self.table, self.passes, self.note = table_view("Visits"), PassesPlot(session), text_label()
        self.table.setModel(self.model)
        self.table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.table.verticalHeader().hide()
        self.table.horizontalHeader().setDefaultSectionSize(68)
        self.by_visit = QCheckBox("Step visit by visit")
        self.by_visit.clicked.connect(lambda on: session.set_stride(visits=on))
        commands = {
            "Copy as Markdown": "copy_markdown",
            "Copy as LaTeX": "copy_latex",
            "Export CSV…": "export_visits",
        }
        self.buttons = {
            text: button(text, partial(session.command_wanted.emit, name))
            for text, name in commands.items()
        }
        side = column(self.by_visit, *self.buttons.values(), None, spacing=4)
        self.setLayout(row(column(self.note, self.table), self.passes, side, margin=4))
        self._is_following = False
        self.table.selectionModel().currentRowChanged.connect(self._seek)
        # Scrolling costs as much as a whole frame, so during playback the table lags a little.
        self._timer = QTimer(self, singleShot=True, interval=_FOLLOW_MS)
        self._timer.timeout.connect(self._follow)
        for signal in (session.results_changed, session.view_changed):
            signal.connect(self._refresh)
        session.frame_changed.connect(self._on_frame)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        self.by_visit.setChecked(self._session.cursor.stride.counts_visits)
        if self.isVisible():
            self.passes.lay_out()
        self._follow()

    def _on_frame(self) -> None:
        if not self._session.playback.is_playing:
            self._follow()
        elif not self._timer.isActive():
            self._timer.start()

    def _follow(self) -> None:
        snapshot = self._session.frame.snapshot if self.isVisible() else None
        self.note.setText(why_no_sheet(snapshot.run) if snapshot else "")
        self.note.setVisible(bool(self.note.text()))
        number = snapshot.visit.number if snapshot and snapshot.visit else 0
        self._is_following, is_new = True, bool(snapshot and snapshot.run is not self.model.run)
        run = snapshot.run if snapshot and not self.note.text() else None
        self.model.show(
            run, max(0, number - 1), number if self._session.view.hides_future else None
        )
        if snapshot and self._session.view.hides_future:
            self.passes.lay_out()
        place = number - 1 - self.model.first
        if self.table.currentIndex().row() != place:
            self.table.setCurrentIndex(self.model.index(place, 0))
            if is_new:  # the scroll bar still has the old run's range
                self.table.doItemsLayout()
            self.table.scrollTo(self.table.currentIndex())
        self._is_following = False

    def _seek(self, current: QModelIndex) -> None:
        if current.isValid() and not self._is_following:
            number = self.model.first + current.row() + 1
            self._session.set_stride(visits=True)
            self._session.playback.seek(number)
