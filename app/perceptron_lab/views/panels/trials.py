"""Many runs with fresh seeds, and their histogram."""

from functools import partial
from typing import cast

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from perceptron_core.runs.trials import ALL_EQUAL, MEASURES, Trials, can_vary, run_trials

from ...state.playback import LAST
from ...state.session import Session
from ..plots.histogram import HistogramScene
from ..widgets import button, column, row, text_label


class HistogramView(HistogramScene):
    picked = Signal(int)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.setAccessibleName("Histogram. Click a bar, or press Up and Down, to replay a run")
        self.setMinimumSize(300, 200)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.trials: Trials | None = None
        self.measure, self.chosen = "", cast(int | None, None)
        session.view_changed.connect(self.lay_out)

    def lay_out(self) -> None:
        self.show_trials(self.trials, self.measure, self._session.view.theme, self.chosen)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (bar := self.bar_at(event.position().x())) is not None:
            self.picked.emit(bar)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.histogram or event.key() not in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            super().keyPressEvent(event)
            return
        bars = np.flatnonzero(self.histogram.counts).tolist()
        place = bars.index(self.chosen) if self.chosen in bars else -1
        self.picked.emit(bars[(place + (1 if event.key() == Qt.Key.Key_Up else -1)) % len(bars)])


class TrialsPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._document = session, session.document
        self._asked_of = self._document.lab
        self.trials: Trials | None = None
        self.runs = QLineEdit("1,000")  # a spin box would make 25 of 2.5
        self.runs.setMaximumWidth(90)
        self.runs.setAccessibleName("Number of runs")
        self.measure = QComboBox()
        self.measure.setAccessibleName("What to count")
        self.start = button("Run", self._start)
        self.export = button("Export CSV…", lambda: session.command_wanted.emit("export_trials"))
        self.histogram, self.notes = HistogramView(session), text_label()
        top = row(self.runs, text_label("runs"), self.start, self.export, None)
        layout = column(top, self.measure, self.histogram, self.notes, margin=8)
        layout.setStretchFactor(self.histogram, 1)
        self.setLayout(layout)
        self.runs.returnPressed.connect(self.start.click)
        self.measure.activated.connect(self._draw)
        self.histogram.picked.connect(self._replay)
        self._document.changed.connect(self._check)
        self._show(None)

    def _start(self) -> None:
        self._asked_of = self._document.lab
        self._show(None)
        work = partial(run_trials, self._asked_of, self.runs.text())
        self._session.runner.submit("trials", work, self._show, self._session.report)

    def _check(self) -> None:
        """Trials hold for as long as nothing but the seed changes, which is what a replay does."""
        if not self._document.lab.differs_at_most_in_seed(self._asked_of):
            self._session.runner.drop("trials")
            self._asked_of = self._document.lab
            self._show(None)

    def _show(self, trials: Trials | None) -> None:
        self.trials, lab = trials, self._document.lab
        self.measure.clear()
        for measure, title in MEASURES.items():
            if trials and trials.statistics(measure):
                self.measure.addItem(title, measure)
        if trials:
            self.measure.setCurrentIndex(self.measure.findData(trials.main_measure()))
        self.measure.setVisible(trials is not None)
        self.export.setEnabled(trials is not None)
        self.start.setEnabled(len(lab.data) > 0)
        if trials:
            opening = (
                f"From seed {trials.lab.settings.seed}. Click a bar to replay one of its runs."
            )
            self.notes.setText(" ".join([opening, *trials.notes()]))
        else:
            self.notes.setText("" if can_vary(lab) else ALL_EQUAL)
        self._draw()

    def _draw(self) -> None:
        view = self.histogram
        view.trials, view.measure, view.chosen = self.trials, self.measure.currentData(), None
        view.lay_out()

    def _replay(self, bar: int) -> None:
        assert self.trials and self.histogram.histogram
        runs = np.flatnonzero(self.histogram.histogram.bar_of_run == bar)
        # Another click on the same bar moves on to its next run.
        later = runs[self.trials.columns["seed"][runs] > self._document.lab.settings.seed]
        self.histogram.chosen = bar
        self.histogram.lay_out()
        self._session.playback.start_from(LAST)
        self._document.edit(
            "Replay a trial", self.trials.lab_of(int(later[0] if len(later) else runs[0]))
        )
