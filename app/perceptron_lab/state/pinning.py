"""Pins a run, and computes what its ghost needs."""

from functools import partial

from PySide6.QtCore import QObject, QTimer

from perceptron_core.base.language import _
from perceptron_core.runs.lab import Lab

from .results import Pinned
from .runner import Channel
from .session import Session

_PATIENCE = 0.04


class Pinning(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._completing: tuple[Lab, int] | None = None
        """This lab's ghost is being computed, with so many trials."""
        session.view_changed.connect(self._complete)
        session.view_changed.connect(self._tell_of_a_lost_pin)

    def toggle(self) -> None:
        session = self._session
        if session.frame.pinned:
            session.adjust(pinned=None)
        elif session.results:
            self._pin(Pinned(session.document.lab, session.results, session.frame.trials))
            session.noted.emit(_("This run is pinned. Change something, and compare."))
        else:
            session.noted.emit(_("There is no run to pin."))

    def _pin(self, pinned: Pinned) -> None:
        self._session.adjust(pinned=pinned)
        if not (self._session.frame.is_presenting and self._session.document.work.page):
            self._session.document.note_pinned(pinned.lab)

    def _tell_of_a_lost_pin(self) -> None:
        """When a pin goes that had the only copy of its points, it can be had back."""
        session = self._session
        work = session.document.work
        lab = work.unsaved_pin
        pinned = session.frame.pinned
        is_set_aside = work.page is not None and work.desk.pinned is lab
        if not lab or (pinned and pinned.lab is lab) or is_set_aside:
            return
        was_the_only_copy = work.has_loose_pin
        session.document.note_pinned(None)
        if was_the_only_copy:
            text = _("The run that was pinned had the only copy of its points.")
            undo = {_("Pin it again"): partial(self._pin, Pinned(lab))}
            QTimer.singleShot(0, self, partial(session.offered.emit, text, undo))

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
                patience=_PATIENCE,
            )


def _lacks_something(pinned: Pinned, runs: int) -> bool:
    if pinned.lab.usable_rule is not pinned.lab.rule:  # then it cannot be run at all
        return False
    has_curves = pinned.results and pinned.results.errors
    return not has_curves or bool(runs and not pinned.trials)
