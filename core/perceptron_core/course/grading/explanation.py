"""An explanation is a set of conventions under which a student's answer is right."""

from dataclasses import dataclass, field

from ...base.keyword import Keyword
from ...base.language import _
from ...exact.writing import short_text
from ...learning.settings.declared import SPECS
from ...learning.spaces.conventions import BiasPlace

Changes = dict[str, str | float]

MOST_CHANGES = 3
# Of two equal accounts, another setting is the plainer, and an early stop the weaker.
_COST_OF_A_READING = 1.1
_COST_OF_A_STOP = 1.2
_HIGHEST_COST = MOST_CHANGES + 0.35


class Reading(Keyword):
    """This says how an answer must be read, if not as the settings write it."""

    BIAS_FIRST = "bias first"
    BIAS_LAST = "bias last"
    THRESHOLD = "bias as a threshold"  # not translated: JSON holds it
    SWAPPED = "classes swapped"
    FLOAT_ROUNDING = "float rounding"


@dataclass(frozen=True)
class Explanation:
    changes: Changes = field(default_factory=dict)
    reading: tuple[Reading, ...] = ()
    stop: Changes = field(default_factory=dict)
    """The run must be cut off at this limit."""
    kept: Changes = field(default_factory=dict)
    """Conventions that are already in force, but must be stated once the changes are made."""
    is_confident: bool = True
    """If not, a wrong answer could easily have met it by accident."""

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
            return 1  # it is as plain as another setting
        of_reading = _COST_OF_A_READING * len(self.reading)
        return len(self.changes) + of_reading + _COST_OF_A_STOP * len(self.stop)

    @property
    def is_simple_enough(self) -> bool:
        return 0 < self.cost < _HIGHEST_COST

    @property
    def settings_to_adopt(self) -> Changes:
        """These settings also write the weights as the student does, as far as any can."""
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
            sentence = _("It may be chance, but this is also what comes out if {conditions}.")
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
        "eta": _("the step is doubled, to η = {value}"),
        "start_row": _("the first visit is to row {value}"),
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
            return _("the bias is written as a threshold, with the other sign")
        case Reading.SWAPPED:
            return _("the two classes are swapped")
        case Reading.FLOAT_ROUNDING:
            return _("the sums are made in floats, which miss a score of exactly 0")
