"""Base class for the enums whose members users type, read and save."""

from enum import StrEnum


class Keyword(StrEnum):
    """An enum whose members are written the same way in flags, in JSON and at Python's prompt."""

    def __repr__(self) -> str:
        return repr(self.value)
