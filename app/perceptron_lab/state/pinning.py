"""Pins a run, and computes what its ghost needs."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, QTimer

from perceptron_core.base.errors import InputError
from perceptron_core.base.job import Job
from perceptron_core.runs.lab import Lab
from perceptron_core.runs.trials import run_trials

from .frame import Results
from .session import Session
from .view_options import Pinned

_PATIENCE = 0.04


def completed(pinned: Pinned, runs: int, job: Job) -> Pinned:
    """With all its curves, and with trials unless `runs` is 0."""
    try:
        results = (pinned.results or Results.compute(pinned.lab, job)).with_errors(job)
    except InputError as error:
        raise error.within("The pinned run") from None
    trials = pinned.trials or (run_trials(pinned.lab, runs, job) if runs else None)
    return replace(pinned, results=results, trials=trials)


class Pinning(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._completing: tuple[Lab, bool] | None = None
        session.view_changed.connect(self._refresh)
        session.view_changed.connect(self._tell_of_a_lost_pin)

    def toggle(self) -> None:
        session = self._session
        if session.view.pinned:
            session.set_view(pinned=None)
        elif session.results:
            self._pin(Pinned(session.document.lab, session.results, session.view.trials))
            session.noted.emit("This run is pinned. Change something, and compare.")
        else:
            session.noted.emit("There is no run to pin.")

    def _pin(self, pinned: Pinned) -> None:
        self._session.set_view(pinned=pinned)
        self._session.document.note_pinned(pinned.lab)

    def _tell_of_a_lost_pin(self) -> None:
        """When a pin goes that had the only copy of its points, it can be had back."""
        session, work = self._session, self._session.document.work
        lab, pinned = work.unsaved_pin, session.view.pinned
        is_set_aside = work.page is not None and work.desk.pinned is lab
        if not lab or (pinned and pinned.lab is lab) or is_set_aside:
            return
        was_the_only_copy = work.has_loose_pin
        session.document.note_pinned(None)
        if was_the_only_copy:
            text = "The run that was pinned had the only copy of its points."
            undo = {"Pin it again": partial(self._pin, Pinned(lab))}
            QTimer.singleShot(0, self, partial(session.offered.emit, text, undo))

    def _refresh(self) -> None:
        session, view = self._session, self._session.view
        pinned, wanted = view.pinned, None
        can_run = pinned and pinned.lab.usable_rule is pinned.lab.rule
        if (
            pinned
            and can_run
            and not (view.ghost and view.ghost.errors and (pinned.trials or not view.trials))
        ):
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
