"""The decisions made in reading a file. Each one reaches the user, whichever way they came in."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Note:
    text: str
    flag: str = ""
    """What to pass on the command line to decide otherwise."""
    leaves_out_columns: bool = False
    suggests: tuple[str, Any] | None = None
    """A setting, and the value that suits this file."""

    def __str__(self) -> str:
        return f"{self.text} Use {self.flag}." if self.flag else self.text


class ColumnLeftOutWarning(UserWarning):
    """A file's column is neither a feature nor the label, and nobody asked for that."""
