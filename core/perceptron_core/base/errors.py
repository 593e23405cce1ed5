"""This module has the ways in which work ends early."""

from .advice import Advice, Spelling, as_keywords, with_advice
from .phrases import with_colon


class InputError(ValueError):
    """The input is bad. The message names the cause, and is shown to the user as it is."""

    @property
    def cause(self) -> str:
        """This is the message without advice on flags or keywords, for the window."""
        return str(self)

    def within(self, place: str) -> "InputError":
        """Return the same error, as having come up on a page, or in another file."""
        return InputError(with_colon(place, self))


class ChoiceError(InputError):
    """The work can go on once the user has answered `question`, as each `advice` does."""

    def __init__(self, question: str, *advice: Advice) -> None:
        super().__init__(question, *advice)
        self.question = question
        self.advice = advice

    @property
    def cause(self) -> str:
        return self.question

    def within(self, place: str) -> "ChoiceError":
        return ChoiceError(with_colon(place, self.question), *self.advice)

    def told(self, spell: Spelling) -> str:
        return with_advice(self.question, self.advice, spell)

    def __str__(self) -> str:
        return self.told(as_keywords)


class CancelledError(Exception):
    """The user, or newer work, stopped a job."""
