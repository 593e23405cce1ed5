"""The ways in which work ends early."""


class InputError(ValueError):
    """Bad input. The message names the cause, and is shown to the user as it is."""


class ChoiceError(InputError):
    """A file can be read, once the user has given the read option that `option` names."""

    def __init__(self, message: str, option: str) -> None:
        super().__init__(message)
        self.option = option


class CancelledError(Exception):
    """The user, or newer work, stopped a job."""
