"""The ways in which work ends early."""

from .advice import Advice, Spelling, as_keywords, with_advice


class InputError(ValueError):
    """Bad input. The message names the cause, and is shown to the user as it is."""


class ChoiceError(InputError):
    """A file can be read once the user has answered `question`, as each piece of `advice` does."""

    def __init__(self, question: str, *advice: Advice) -> None:
        super().__init__(question, *advice)
        self.question, self.advice = question, advice

    def told(self, spell: Spelling) -> str:
        return with_advice(self.question, self.advice, spell)

    def __str__(self) -> str:
        return self.told(as_keywords)


class CancelledError(Exception):
    """The user, or newer work, stopped a job."""
