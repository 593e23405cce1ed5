"""Exceptions that end work early."""

from .advice import Advice, Spelling, as_keywords, with_advice
from .phrases import with_colon


class InputError(ValueError):
    """An error in the input. The message names the cause, and is shown to the user unchanged."""

    @property
    def cause(self) -> str:
        """The message without advice on flags or keywords, for display in the window."""
        return str(self)

    def within(self, place: str) -> "InputError":
        """Return the same error, prefixed with the page or file in which it occurred."""
        return InputError(with_colon(place, self))


class ChoiceError(InputError):
    """An error that the user can resolve by answering `question`. Each `advice` is one answer."""

    def __init__(self, question: str, *advice: Advice) -> None:
        super().__init__(question, *advice)
        self.question = question
        self.advice = advice

    @property
    def cause(self) -> str:
        return self.question

    def within(self, place: str) -> "ChoiceError":
        return ChoiceError(with_colon(place, self.question), *self.advice)

    def as_text(self, spell: Spelling) -> str:
        return with_advice(self.question, self.advice, spell)

    def __str__(self) -> str:
        return self.as_text(as_keywords)


class CancelledError(Exception):
    """Cancellation of a job, by the user or by a newer job."""
