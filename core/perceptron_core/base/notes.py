"""Notes on decisions made while reading a file. They are shown in every user interface."""

from dataclasses import dataclass

from .advice import Advice, Spelling, as_keywords, with_advice


@dataclass(frozen=True)
class Note:
    """A decision that was made while reading a file, as reported to the user."""

    text: str
    advice: Advice | None = None
    """Options that would change the decision."""
    leaves_out_columns: bool = False

    def as_text(self, spell: Spelling) -> str:
        return with_advice(self.text, filter(None, [self.advice]), spell)

    def __str__(self) -> str:
        return self.as_text(as_keywords)


class ColumnLeftOutWarning(UserWarning):
    """A warning that a column was left out although the user did not ask for that."""
