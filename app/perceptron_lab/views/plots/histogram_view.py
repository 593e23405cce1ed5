"""The histogram on screen. A click on a bar replays one of its runs."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from perceptron_core.runs.cursor import LAST

from ...state.session import Session
from .histogram import HistogramScene


class HistogramView(HistogramScene):
    def __init__(self, session: Session, waiting: str = "Running trials…") -> None:
        super().__init__()
        self._session, self._waiting = session, waiting
        self.setAccessibleName("Histogram. Click a bar, or press Up and Down, to replay a run")
        self.setMinimumSize(300, 200)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._chosen: tuple[object, int] | None = None
        session.view_changed.connect(self.lay_out)
        session.results_changed.connect(self.lay_out)

    @property
    def _counted(self) -> object:
        view = self._session.view
        return view.trials, view.measure, view.pinned

    @property
    def chosen(self) -> int | None:
        return self._chosen[1] if self._chosen and self._chosen[0] == self._counted else None

    def lay_out(self) -> None:
        if self.isVisible():
            has_points = len(self._session.document.lab.data)
            waiting = self._waiting if has_points else "There is no run to repeat."
            self.show_trials(self._session.view, self.chosen, waiting)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (bar := self.bar_at(event.position().x())) is not None:
            self._replay(bar)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.histogram or event.key() not in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            super().keyPressEvent(event)
            return
        bars = np.flatnonzero(self.histogram.counts).tolist()
        place = bars.index(self.chosen) if self.chosen in bars else -1
        self._replay(bars[(place + (1 if event.key() == Qt.Key.Key_Up else -1)) % len(bars)])

    def _replay(self, bar: int) -> None:
        trials, document = self._session.view.trials, self._session.document
        assert trials and self.histogram
        runs = np.flatnonzero(self.histogram.bar_of_run == bar)
        # Another click on the same bar moves on to its next run.
        later = runs[trials.columns["seed"][runs] > document.lab.settings.seed]
        self._chosen = self._counted, bar
        self.lay_out()
        self._session.playback.start_from(LAST)
        document.edit("Replay a trial", trials.lab_of(int(later[0] if len(later) else runs[0])))
