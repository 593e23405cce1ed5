"""Pins a run, and computes what its ghost needs."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject

from perceptron_core.base.job import Job
from perceptron_core.runs.lab import Lab
from perceptron_core.runs.trials import run_trials

from .frame import Results
from .session import Session
from .view_options import Pinned

_PATIENCE = 0.04


def completed(pinned: Pinned, runs: int, job: Job) -> Pinned:
    """With all its curves, and with trials unless `runs` is 0."""
    results = (pinned.results or Results.compute(pinned.lab, job)).with_errors(job)
    trials = pinned.trials or (run_trials(pinned.lab, runs, job) if runs else None)
    return replace(pinned, results=results, trials=trials)


class Pinning(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._completing: tuple[Lab, bool] | None = None
        session.view_changed.connect(self._refresh)

    def toggle(self) -> None:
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

    def _refresh(self) -> None:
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
