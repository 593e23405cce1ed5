"""A note is a decision made in reading a file. It reaches the user, whichever way they came in."""

from dataclasses import dataclass

from .advice import Advice, Spelling, as_keywords, with_advice


@dataclass(frozen=True)
class Note:
    text: str
    advice: Advice | None = None
    """This says how to decide otherwise."""
    leaves_out_columns: bool = False

    def told(self, spell: Spelling) -> str:
        return with_advice(self.text, filter(None, [self.advice]), spell)

    def __str__(self) -> str:
        return self.told(as_keywords)


class ColumnLeftOutWarning(UserWarning):
    """A file's column is neither a feature nor the label, and nobody asked for that."""
