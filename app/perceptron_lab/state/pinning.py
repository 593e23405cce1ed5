"""Pinning of a run for comparison, and computation of the pinned run's results."""

from functools import partial

from PySide6.QtCore import QObject

from perceptron_core.base.language import _
from perceptron_core.runs.lab import Lab

from .results import Pinned
from .runner import Channel
from .session import Session

_WAIT_SECONDS = 0.04


class Pinning(QObject):
    """Controller that pins and unpins a run, and computes its results in the background."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._completing: tuple[Lab, int] | None = None
        """The pinned lab whose results are being computed, and the number of trials."""
        session.view_changed.connect(self._complete)

    def toggle(self) -> None:
        session = self._session
        document = session.document
        if pinned := document.scene.pinned:
            document.pin(None)
            self._offer_to_pin_again(pinned)
        elif session.results:
            document.pin(document.lab)
            session.noted.emit(_("This run is pinned. Change something, and compare."))
        else:
            session.noted.emit(_("There is no run to pin."))

    def _offer_to_pin_again(self, lab: Lab) -> None:
        """Offer to restore the pinned run, because it may hold the only copy of its points.

        A lesson page needs no offer, since Undo restores the pinned run there.
        """
        document = self._session.document
        if not (document.is_page or lab.data.has_rows_of(document.lab.data)):
            choices = {_("Pin it again"): partial(document.pin, lab)}
            self._session.offered.emit(_("The pinned run and its points were removed."), choices)

    def _complete(self) -> None:
        session = self._session
        frame = session.frame
        pinned = frame.pinned
        runs = frame.shown.runs if frame.trials else 0
        wanted = (pinned.lab, runs) if pinned and _lacks_something(pinned, runs) else None
        if wanted == self._completing:
            return
        self._completing = wanted
        session.runner.drop(Channel.PIN)
        if wanted and pinned:
            session.runner.submit(
                Channel.PIN,
                partial(pinned.completed, runs),
                lambda complete: session.adjust(pinned=complete),
                session.report,
                wait_seconds=_WAIT_SECONDS,
            )


def _lacks_something(pinned: Pinned, runs: int) -> bool:
    if pinned.lab.usable_rule is not pinned.lab.rule:  # then it cannot be run at all
        return False
    has_curves = pinned.results and pinned.results.errors
    return not has_curves or bool(runs and not pinned.trials)
