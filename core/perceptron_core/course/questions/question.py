"""The interface of a question, and the result of marking a guess."""

from collections.abc import Callable
from dataclasses import dataclass

from ...base.errors import InputError
from ...base.language import _
from ...base.marks import unmarked
from ...base.phrases import joined
from ...exact.arrays import Floats
from ...learning.engine.outcome import Outcome
from ...runs.run import Run
from ...runs.snapshot import Snapshot
from ..answer import Answer
from .boxes import numbers_in_boxes

_LONGEST_ERROR = 200


@dataclass(frozen=True)
class Marking:
    """The reply to a guess."""

    is_right: bool | None
    """None if the guess could not be read."""
    text: str
    """The reason, in the markup of `base.marks`. It never reveals the answer."""

    @property
    def in_full(self) -> str:
        if self.is_right is None:
            return f"«quiet|{self.text}»"
        opening = _("«good|«title|✓ Right.»»") if self.is_right else _("«bad|«title|✗ Not quite.»»")
        return joined(opening, self.text)


@dataclass(frozen=True)
class Alternative:
    """An answer that is not a number, such as “never”. It has a button."""

    english_title: str
    mark: Callable[[Snapshot], Marking]

    @property
    def title(self) -> str:
        return _(self.english_title)


@dataclass(frozen=True)
class Question:
    """A kind of prediction that the app can mark."""

    english_title: str
    suits: Callable[[Run], bool]
    prompt: Callable[[Snapshot], str]
    boxes: Callable[[Snapshot], list[str]]
    """The name of each number that is to be typed."""
    mark: Callable[[Snapshot, Answer], Marking]
    answer: Callable[[Snapshot], str]
    known: Callable[[Snapshot], list[tuple[Floats, Marking]]]
    """The right answer and the common wrong ones, with their replies. The web player uses these."""
    otherwise: Callable[[Snapshot], Marking] = lambda now: Marking(False, "")
    alternative: Alternative | None = None

    @property
    def title(self) -> str:
        return _(self.english_title)

    def reply_to(self, now: Snapshot, texts: list[str]) -> Marking:
        """Mark the contents of the boxes, or else say why they cannot be read."""
        try:
            return self.mark(now, numbers_in_boxes(texts, self.boxes(now)))
        except InputError as error:
            return Marking(None, unmarked(str(error), _LONGEST_ERROR))


def first_that_fits(
    guess: Answer, known: list[tuple[Floats, Marking]], otherwise: Marking
) -> Marking:
    """Return the reply for the first expected answer, right or wrong, that matches the guess."""
    return next((reply for numbers, reply in known if guess.agrees(numbers[None])[0]), otherwise)


def whole_number(guess: Answer) -> int:
    number = guess.rows.item()
    if number < 0 or not number.is_integer():
        raise InputError(not_whole_text())
    return int(number)


def not_whole_text() -> str:
    return _("Type a whole number, such as 3.")


def why_no_update(run: Run) -> str:
    if run.outcome is Outcome.CONVERGED:
        return _("No mistake is left, so no update follows.")
    return _("The run stops here, so no update follows.")
