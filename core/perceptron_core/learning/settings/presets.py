"""The conventions of some well-known courses."""

from dataclasses import dataclass

from ...base import parsers
from ...base.language import N_, _
from .settings import Settings

CONVENTIONS = (
    "stop_after_correct",
    "order",
    "start_row",
    "first_rows",
    "update",
    "margin",
    "threshold",
    "ties",
    "eta",
    "x0",
    "init",
    "show_bias",
)
"""Settings that a course's preset sets or resets, so that no value is left from another preset."""


@dataclass(frozen=True)
class Preset:
    """A named group of setting values, usually the conventions of one course."""

    english_title: str
    english_assumes: str
    values: dict[str, str | float]
    is_a_course: bool = True

    @property
    def title(self) -> str:
        return _(self.english_title)

    @property
    def assumes(self) -> str:
        return _(self.english_assumes)

    def applied_to(self, settings: Settings) -> Settings:
        """Apply the conventions, leaving the algorithm and the settings it rules out unchanged."""
        for name in CONVENTIONS if self.is_a_course else self.values:
            if not settings.ruled_out(name):
                settings = settings.changed(**{name: self.values.get(name, settings.usual(name))})
        return settings


PRESETS = {
    "ntu": Preset(
        N_("NTU Machine Learning Foundations"),
        N_("The points are visited in order, repeating, and sign(0) = −1."),
        {"ties": "negative"},
    ),
    "caltech": Preset(
        N_("Caltech Learning From Data"),
        N_("Each update uses a mistake chosen at random."),
        {"order": "random"},
    ),
    "li-hang": Preset(
        N_("Li Hang"),
        N_("Each update uses the first misclassified point in the table."),
        {"order": "first"},
    ),
    "mit": Preset(
        N_("MIT"),
        N_("A score of 0 is a mistake, and the offset is written separately."),
        {"show_bias": "apart"},
    ),
    "berkeley": Preset(
        N_("Berkeley CS188"),
        N_("A score of 0 is class +1, and the bias weight comes first."),
        {"ties": "positive"},
    ),
    "hagan": Preset(
        N_("Hagan, Neural Network Design"),
        N_("Targets 0 and 1 with the rule (t − a)·p, hardlim(0) = 1, and b written separately."),
        {"ties": "positive", "show_bias": "apart"},
    ),
    "fausett": Preset(
        N_("Fausett, Fundamentals of Neural Networks"),
        N_(
            "A margin of θ = 0.2: a score between −θ and θ causes an update. The bias is written "
            "last."
        ),
        {"margin": 0.2, "show_bias": "last"},
    ),
    "raschka": Preset(
        N_("Raschka, Python Machine Learning"),
        N_("The update η·(y − ŷ)·x with labels ±1, η = 0.1, and a start at zero."),
        {"update": "error", "eta": 0.1},
    ),
    "origin": Preset(
        N_("Through the origin"), N_("No bias: x₀ = 0."), {"x0": 0}, is_a_course=False
    ),
}


def with_preset(settings: Settings, name: object) -> Settings:
    if name is None:
        return settings
    return PRESETS[parsers.named("preset", parsers.one_of(PRESETS), name)].applied_to(settings)
