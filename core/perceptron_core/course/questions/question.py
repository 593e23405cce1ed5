"""This module has what every question has, and what marking a guess gives."""

from collections.abc import Callable
from dataclasses import dataclass

from ...base.errors import InputError
from ...base.language import _
from ...base.marks import unmarked
from ...base.phrases import joined
from ...learning.engine.outcome import Outcome
from ...runs.run import Run
from ...runs.snapshot import Snapshot

_LONGEST_COMPLAINT = 200


@dataclass(frozen=True)
class Marking:
    is_right: bool
    text: str
    """This says why, in the marks of `base.marks`. It never gives a wrong guess the answer."""

    @property
    def in_full(self) -> str:
        opening = _("«good|Right.»") if self.is_right else _("«bad|Not quite.»")
        return joined(opening, self.text)


@dataclass(frozen=True)
class Question:
    english_title: str
    suits: Callable[[Run], bool]
    prompt: Callable[[Snapshot], str]
    mark: Callable[[Snapshot, str], Marking]
    answer: Callable[[Snapshot], str]
    guesses: Callable[[Snapshot], list[str]] = lambda now: []
    """A page that has no engine is given these guesses, each with its marking."""

    @property
    def title(self) -> str:
        return _(self.english_title)

    def reply_to(self, now: Snapshot, guess: str) -> Marking:
        """Mark the guess, or else say why it cannot be read."""
        try:
            return self.mark(now, guess)
        except InputError as error:
            return Marking(False, unmarked(str(error), _LONGEST_COMPLAINT))


def why_no_update(run: Run) -> str:
    if run.outcome is Outcome.CONVERGED:
        return _("No mistake is left, so no update follows.")
    return _("The run stops here, so no update follows.")
