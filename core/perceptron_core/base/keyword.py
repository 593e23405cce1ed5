"""This is the base of the enums whose members users type, read and save."""

from enum import StrEnum


class Keyword(StrEnum):
    """A member is its own word in a flag, in JSON and at Python's prompt."""

    def __repr__(self) -> str:
        return repr(self.value)
