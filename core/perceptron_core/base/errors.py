"""The ways in which work ends early."""


class InputError(ValueError):
    """Bad input. The message names the cause, and is shown to the user as it is."""


class ChoiceError(InputError):
    """A file can be read once the user has answered `question`, as `flag` does."""

    def __init__(self, question: str, flag: str) -> None:
        super().__init__(question, flag)
        self.question, self.flag = question, flag

    def __str__(self) -> str:
        return f"{self.question} Use {self.flag}."


class CancelledError(Exception):
    """The user, or newer work, stopped a job."""
