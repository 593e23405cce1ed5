"""The ways in which work ends early."""


class InputError(ValueError):
    """Bad input. The message names the cause, and is shown to the user as it is."""


class ChoiceError(InputError):
    """A file can be read, once the user has chosen how. `flags` say so on the command line."""

    def __init__(self, message: str, flags: str) -> None:
        super().__init__(message)
        self.flags = flags


class CancelledError(Exception):
    """The user, or newer work, stopped a job."""
