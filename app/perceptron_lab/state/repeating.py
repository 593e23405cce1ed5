"""Keeps the trials in step with the lab on show."""

from functools import partial

from PySide6.QtCore import QObject

from perceptron_core.base import limits, parsers
from perceptron_core.base.errors import InputError
from perceptron_core.runs.lab import Lab
from perceptron_core.runs.trials import Trials, run_trials

from .session import Session


class Repeating(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._asked_of: Lab | None = None
        session.document.changed.connect(self._refresh)
        session.view_changed.connect(self._refresh)
        session.trials_wanted.connect(self.run_trials)

    def run_trials(self, runs: int | str) -> None:
        session = self._session
        try:
            count = parsers.named("runs", parsers.whole(1, limits.TRIALS), runs)
        except InputError as error:
            session.report(error)
            return
        lab = self._asked_of = session.document.lab
        session.set_view(runs=count, trials=None)
        session.runner.submit("trials", partial(run_trials, lab, count), self._show, session.report)

    def _show(self, trials: Trials) -> None:
        self._session.set_view(trials=trials)

    def _refresh(self) -> None:
        """Trials hold for as long as nothing but the seed changes, which is what a replay does."""
        session, lab = self._session, self._session.document.lab
        trials = session.view.trials
        is_other_count = trials is not None and len(trials) != session.view.runs
        if self._asked_of and (is_other_count or not lab.differs_at_most_in_seed(self._asked_of)):
            self._asked_of = None
            session.runner.drop("trials")
            session.set_view(trials=None)
        is_on_stage = "histogram" in session.stage and not session.document.has_draft
        if is_on_stage and len(lab.data) and not self._asked_of:
            self.run_trials(session.view.runs)
