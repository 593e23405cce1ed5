"""What the settings form, the command line and `train` need to know about a setting."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ...base import parsers
from ...base.language import _
from ...exact.writing import typed_text


@dataclass(frozen=True)
class Spec:
    """The title, help text, parser and choices of one setting.

    The fields hold English text, and the properties translate it into the user's language.
    """

    english_title: str
    english_help: str
    parse: parsers.Parser[object]
    english_choices: Mapping[str, str] = field(default_factory=dict)
    """The choices, each with the label that the settings form shows for it."""
    takes_numbers: bool = False
    """Whether numbers may be given instead of one of the choices."""
    english_unset: str = ""
    """What it means to give no value. Empty if a value is required."""
    notches: tuple[float, ...] = ()
    """The values of the slider, if the setting has one."""

    @property
    def title(self) -> str:
        return _(self.english_title)

    @property
    def help(self) -> str:
        return _(self.english_help)

    @property
    def unset(self) -> str:
        return _(self.english_unset) if self.english_unset else ""

    @property
    def choices(self) -> tuple[str, ...]:
        return tuple(map(str, self.english_choices))

    def words_for(self, choice: str) -> str:
        return _(self.english_choices.get(choice, choice))


def as_typed(value: object) -> str:
    """Write a setting's value as it would be typed.

    >>> as_typed(((1.0, 0.5), (2.0, 1 / 3))), as_typed(None)
    ('1, 0.5; 2, 1/3', '')
    """
    if isinstance(value, tuple):
        has_rows = any(isinstance(each, tuple) for each in value)
        separator = "; " if has_rows else ", "
        return separator.join(map(as_typed, value))
    if isinstance(value, float):
        return typed_text(value)
    return "" if value is None else str(value)
