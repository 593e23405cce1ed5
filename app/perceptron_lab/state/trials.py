"""Synchronisation of the trials with the current lab."""

from functools import partial

from PySide6.QtCore import QObject

from perceptron_core.runs.lab import Lab
from perceptron_core.runs.trials import Trials, run_trials

from .runner import Channel
from .session import Session


class TrialsController(QObject):
    """Controller that runs trials in the background, and discards outdated ones."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._asked: tuple[Lab, int] | None = None
        """The lab for which trials were requested, and their number."""
        session.document.changed.connect(self._drop_stale_trials)
        session.view_changed.connect(self._drop_stale_trials)

    def run_trials(self, runs: int) -> None:
        session = self._session
        lab = session.document.lab
        self._asked = lab, runs
        session.show(runs=runs)
        session.adjust(trials=None)
        work = partial(run_trials, lab, runs)
        session.runner.submit(Channel.TRIALS, work, self._show, session.report)

    def want_trials(self) -> None:
        """Run the trials for a view that needs them. Cancelled trials are not started again."""
        self._drop_stale_trials()
        document = self._session.document
        if len(document.lab.data) and not (self._asked or document.has_draft):
            self.run_trials(self._session.shown.runs)

    def _show(self, trials: Trials) -> None:
        self._session.adjust(trials=trials)

    def _drop_stale_trials(self) -> None:
        """Discard outdated trials. They stay valid if only the seed changes, as in a replay."""
        session = self._session
        if not self._asked:
            return
        lab, runs = self._asked
        if runs != session.shown.runs or not session.document.lab.differs_at_most_in_seed(lab):
            self._asked = None
            session.runner.drop(Channel.TRIALS)
            session.adjust(trials=None)
