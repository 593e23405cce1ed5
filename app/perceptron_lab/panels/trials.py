"""Controls for repeating a run with new random seeds."""

from collections.abc import Callable

from PySide6.QtWidgets import QComboBox

from perceptron_core.base import limits, parsers
from perceptron_core.base.errors import InputError
from perceptron_core.base.language import _
from perceptron_core.base.phrases import joined
from perceptron_core.exact.writing import short_text
from perceptron_core.runs.moment import ViewName
from perceptron_core.runs.trials import ALL_EQUAL, MEASURES, Trials, can_vary

from ..state.model import Model
from ..widgets import ErrorLabel, Field, Tool, button, column, row, text_label


class TrialsPanel(Tool):
    """The panel for choosing the number of runs and the quantity in their histogram."""

    def __init__(self, model: Model, export: Callable[[], None]) -> None:
        super().__init__()
        session = model.session
        self._session = session
        self._trials = model.trials
        self._shown: object = None
        self.runs = Field(f"{session.shown.runs:,}")  # a spin box would read 2.5 as 25
        self.runs.setMaximumWidth(90)
        self.runs.setAccessibleName(_("Number of runs"))
        self.start = button(_("Run"), self._run)
        self.error_label = ErrorLabel()
        self.measure = QComboBox()
        self.measure.setAccessibleName(_("Quantity to plot"))
        self.figures = text_label()
        self.notes = text_label()
        self.export = button(_("Export…"), export)
        self.setLayout(
            column(
                text_label(_("Repeat this run with new random seeds.")),
                row(self.runs, text_label(_("runs")), self.start, None),
                self.error_label,
                self.measure,
                self.figures,
                self.notes,
                row(self.export, None),
                None,
                margin=8,
            )
        )
        self.runs.returnPressed.connect(self.start.click)
        self.measure.activated.connect(lambda: session.show(measure=self.measure.currentData()))
        for signal in (session.document.changed, session.view_changed):
            signal.connect(self._refresh)
        self._refresh()

    def take_keyboard(self) -> None:
        self.runs.setFocus()
        self.runs.selectAll()

    def _run(self) -> None:
        session = self._session
        try:
            runs = parsers.named(_("Runs"), parsers.whole(1, limits.TRIALS), self.runs.text())
        except InputError as error:
            self.error_label.say(error.cause, session.theme)
            self.runs.setFocus()
            return
        self.error_label.say("", session.theme)
        self._trials.run_trials(runs)
        if ViewName.HISTOGRAM not in session.shown.stage:
            session.show(stage=(session.shown.stage[0], ViewName.HISTOGRAM))

    def _refresh(self) -> None:
        frame = self._session.frame.visible
        trials = frame.trials
        shown = (trials, frame.lab, frame.shown.measure)
        if shown == self._shown:
            return
        self._shown = shown
        self.start.setEnabled(len(frame.lab.data) > 0)
        for part in (self.measure, self.figures, self.export):
            part.setVisible(trials is not None)
        if trials:
            self._show(trials, trials.measure_for(frame.shown.measure))
        else:
            self.notes.setText("" if can_vary(frame.lab) else _(ALL_EQUAL))

    def _show(self, trials: Trials, measure: str) -> None:
        self.measure.clear()
        for name, title in MEASURES.items():
            if trials.statistics(name):
                self.measure.addItem(_(title), name)
        self.measure.setCurrentIndex(self.measure.findData(measure))
        figures = trials.statistics(measure) or {}
        sentence = _("Mean {mean}, median {median}, standard deviation {std}, from {min} to {max}.")
        self.figures.setText(sentence.format(**{k: short_text(v) for k, v in figures.items()}))
        opening = _("Based on seed {seed}. Click a bar of the histogram to replay one of its runs.")
        self.notes.setText(joined(opening.format(seed=trials.lab.settings.seed), *trials.notes()))
