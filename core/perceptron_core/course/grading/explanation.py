"""Explanations of why a student's answer differs from ours."""

from dataclasses import dataclass, field

from ...base.keyword import Keyword
from ...base.language import _
from ...exact.writing import short_text
from ...learning.settings.declared import SPECS
from ...learning.spaces.conventions import BiasPlace

Changes = dict[str, str | float]

MOST_CHANGES = 3
# Among explanations of equal size, a changed setting is preferred, and an early stop comes last.
_COST_OF_A_READING = 1.1
_COST_OF_A_STOP = 1.2
_HIGHEST_COST = MOST_CHANGES + 0.35


class Reading(Keyword):
    """A way to read an answer that differs from the notation in the settings."""

    BIAS_FIRST = "bias first"
    BIAS_LAST = "bias last"
    THRESHOLD = "bias as a threshold"  # not translated: JSON holds it
    SWAPPED = "classes swapped"
    FLOAT_ROUNDING = "float rounding"


@dataclass(frozen=True)
class Explanation:
    """A set of conventions under which a student's answer is right."""

    changes: Changes = field(default_factory=dict)
    reading: tuple[Reading, ...] = ()
    stop: Changes = field(default_factory=dict)
    """The limit at which the run must stop to give the answer."""
    kept: Changes = field(default_factory=dict)
    """Settings that are unchanged, but that the explanation must mention to be complete."""
    is_confident: bool = True
    """Whether a wrong answer is unlikely to match this explanation by chance."""

    @property
    def stops_early(self) -> bool:
        return bool(self.settings.keys() & {"max_passes", "max_updates"})

    @property
    def settings(self) -> Changes:
        """The keywords that give the student's answer."""
        return self.kept | self.differences

    @property
    def differences(self) -> Changes:
        return self.changes | self.stop

    @property
    def cost(self) -> float:
        if self.reading == (Reading.FLOAT_ROUNDING,):
            return 1  # as simple as one changed setting
        of_reading = _COST_OF_A_READING * len(self.reading)
        return len(self.changes) + of_reading + _COST_OF_A_STOP * len(self.stop)

    @property
    def is_simple_enough(self) -> bool:
        return 0 < self.cost < _HIGHEST_COST

    @property
    def settings_to_adopt(self) -> Changes:
        """The settings, plus any that display the weights in the student's notation."""
        if Reading.BIAS_FIRST in self.reading:
            return self.settings | {"show_bias": BiasPlace.FIRST}
        if Reading.BIAS_LAST in self.reading:
            return self.settings | {"show_bias": BiasPlace.LAST}
        return self.settings

    @property
    def conditions(self) -> str:
        conditions = [_about_a_setting(name, value) for name, value in self.differences.items()]
        conditions += map(_about_a_reading, self.reading)
        return _(", and ").join(conditions)

    @property
    def text(self) -> str:
        sentence = _("You get exactly this if {conditions}.")
        if not self.is_confident:
            sentence = _("You also get this result if {conditions}, but that may be a coincidence.")
        return sentence.format(conditions=self.conditions)

    def summary(self) -> dict[str, object]:
        reading = [each.value for each in self.reading]
        return {
            "text": self.text,
            "settings": self.settings,
            "reading": reading,
            "confident": self.is_confident,
        }


def _about_a_setting(name: str, value: str | float) -> str:
    if name == "x0" and not value:
        return _("there is no bias")
    clauses = {
        "ties": _("a score of 0 is {value}"),
        "class_ties": _("a tie goes to {value}"),
        "order": _("the order is “{value}”"),
        "x0": _("x₀ = {value}"),
        "update": _("the update is {value}"),
        "eta": _("the learning rate is doubled, to η = {value}"),
        "start_row": _("the first visit is to point {value}"),
        "max_passes": _("the run stops after pass {value}"),
        "max_updates": _("the run stops after update {value}"),
    }
    words = SPECS[name].words_for(value) if isinstance(value, str) else short_text(value)
    return clauses[name].format(value=words)


def _about_a_reading(reading: Reading) -> str:
    match reading:
        case Reading.BIAS_FIRST:
            return _("the bias is written first")
        case Reading.BIAS_LAST:
            return _("the bias is written last")
        case Reading.THRESHOLD:
            return _("the bias is written as a threshold, with the opposite sign")
        case Reading.SWAPPED:
            return _("the two classes are swapped")
        case Reading.FLOAT_ROUNDING:
            return _("floating-point rounding changes a score of exactly 0")
