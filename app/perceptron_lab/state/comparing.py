"""Keeps the pinned run and the trials in step with what is on show."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject

from perceptron_core.base import limits, parsers
from perceptron_core.base.errors import InputError
from perceptron_core.base.job import Job
from perceptron_core.runs.lab import Lab
from perceptron_core.runs.trials import Trials, run_trials

from .frame import Results
from .session import Session
from .view_options import Pinned

_PATIENCE = 0.04


def completed(pinned: Pinned, runs: int, job: Job) -> Pinned:
    """With all its curves, and with trials unless `runs` is 0."""
    results = (pinned.results or Results.compute(pinned.lab, job)).with_errors(job)
    trials = pinned.trials or (run_trials(pinned.lab, runs, job) if runs else None)
    return replace(pinned, results=results, trials=trials)


class Comparing(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._asked_of: Lab | None = None
        self._completing: tuple[Lab, bool] | None = None
        session.document.changed.connect(self._refresh)
        session.view_changed.connect(self._refresh)
        session.trials_wanted.connect(self.run_trials)

    def toggle_pin(self) -> None:
        session = self._session
        if session.view.pinned:
            session.set_view(pinned=None)
        elif session.results:
            session.set_view(
                pinned=Pinned(session.document.lab, session.results, session.view.trials)
            )
            session.noted.emit("This run is pinned. Change something, and compare.")
        else:
            session.noted.emit("There is no run to pin.")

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
        self._refresh_trials()
        self._refresh_pin()

    def _refresh_trials(self) -> None:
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

    def _refresh_pin(self) -> None:
        session, view = self._session, self._session.view
        pinned, wanted = view.pinned, None
        if pinned and not (view.ghost and view.ghost.errors and (pinned.trials or not view.trials)):
            wanted = pinned.lab, view.trials is not None
        if wanted == self._completing:
            return
        self._completing = wanted
        session.runner.drop("pin")
        if wanted and pinned:
            session.runner.submit(
                "pin",
                partial(completed, pinned, view.runs * wanted[1]),
                lambda complete: session.set_view(pinned=complete),
                session.report,
                patience=_PATIENCE,
            )
