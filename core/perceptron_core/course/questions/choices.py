"""The choices of a multiple-choice question."""

from dataclasses import dataclass
from string import ascii_uppercase

from ...base.errors import InputError
from ...base.language import _

MOST_CHOICES = 5
LETTERS = ascii_uppercase[:MOST_CHOICES]


@dataclass(frozen=True)
class Choice:
    """One possible answer, with the reason why it is right or wrong."""

    text: str
    reason: str = ""
    is_right: bool = False


def require_sound(choices: tuple[Choice, ...]) -> None:
    if not 2 <= len(choices) <= MOST_CHOICES:
        raise InputError(_("Give from 2 to {most} choices.").format(most=MOST_CHOICES))
    if not any(choice.is_right for choice in choices):
        raise InputError(_("Mark at least one choice as right."))
