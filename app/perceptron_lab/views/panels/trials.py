"""Many runs with fresh seeds: how many, what to count, and their histogram."""

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from perceptron_core.base.language import _
from perceptron_core.runs.trials import ALL_EQUAL, MEASURES, can_vary

from ...state.session import Session
from ..plots.histogram_view import HistogramView
from ..widgets import button, column, row, text_label


class TrialsPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._shown: object = None
        self.runs = QLineEdit(f"{session.view.runs:,}")  # a spin box would make 25 of 2.5
        self.runs.setMaximumWidth(90)
        self.runs.setAccessibleName("Number of runs")
        self.measure = QComboBox()
        self.measure.setAccessibleName("What to count")
        self.start = button("Run", lambda: session.trials_wanted.emit(self.runs.text()))
        self.export = button("Export CSV…", lambda: session.command_wanted.emit("export_trials"))
        self.histogram = HistogramView(session, "Press Run to repeat this run with fresh seeds.")
        self.notes = text_label()
        top = row(self.runs, text_label("runs"), self.start, self.export, None)
        layout = column(top, self.measure, self.histogram, self.notes, margin=8)
        layout.setStretchFactor(self.histogram, 1)
        self.setLayout(layout)
        self.runs.returnPressed.connect(self.start.click)
        self.measure.activated.connect(lambda: session.set_view(measure=self.measure.currentData()))
        for signal in (session.document.changed, session.view_changed):
            signal.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        view, lab = self._session.view, self._session.document.lab
        trials = view.trials
        if (trials, lab, view.measure) == self._shown:
            return
        self._shown = trials, lab, view.measure
        self.measure.clear()
        for measure, title in MEASURES.items():
            if trials and trials.statistics(measure):
                self.measure.addItem(_(title), measure)
        self.measure.setVisible(trials is not None)
        self.export.setEnabled(trials is not None)
        self.start.setEnabled(len(lab.data) > 0)
        if trials:
            self.measure.setCurrentIndex(self.measure.findData(trials.measure_for(view.measure)))
            opening = (
                f"From seed {trials.lab.settings.seed}. Click a bar to replay one of its runs."
            )
            self.notes.setText(" ".join([opening, *trials.notes()]))
        else:
            self.notes.setText("" if can_vary(lab) else _(ALL_EQUAL))
