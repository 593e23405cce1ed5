"""The conventions of some well-known courses."""

from dataclasses import dataclass
from typing import Any

from ...base import parsers
from .settings import DEFAULTS, Settings

# What no course changes is reset too, so that nothing is left over from another preset.
_CONVENTIONS = (
    "stop_after_correct",
    "order",
    "start_row",
    "first_rows",
    "update",
    "margin",
    "threshold",
)
_TEXTBOOK = {
    name: DEFAULTS[name] for name in (*_CONVENTIONS, "ties", "eta", "x0", "init", "show_bias")
}


@dataclass(frozen=True)
class Preset:
    title: str
    assumes: str
    values: dict[str, Any]

    def applied_to(self, settings: Settings) -> Settings:
        """The algorithm stays, and so do the settings that it rules out."""
        for name, value in self.values.items():
            if not settings.ruled_out(name):
                settings = settings.changed(**{name: value})
        return settings


PRESETS = {
    "ntu": Preset(
        "NTU Machine Learning Foundations",
        "The rows in a cycle, and sign(0) = −1.",
        _TEXTBOOK | {"ties": "negative"},
    ),
    "caltech": Preset(
        "Caltech Learning From Data",
        "Each update takes a mistake at random.",
        _TEXTBOOK | {"order": "random"},
    ),
    "li-hang": Preset(
        "Li Hang",
        "Each update takes the first mistake in the table.",
        _TEXTBOOK | {"order": "first"},
    ),
    "mit": Preset(
        "MIT",
        "A score of 0 is a mistake, and the offset is written apart.",
        _TEXTBOOK | {"show_bias": "apart"},
    ),
    "berkeley": Preset(
        "Berkeley CS188",
        "A score of 0 is class +1, and the bias weight comes first.",
        _TEXTBOOK | {"ties": "positive"},
    ),
    "hagan": Preset(
        "Hagan, Neural Network Design",
        "Targets 0 and 1 with the rule (t − a)·p, hardlim(0) = 1, and b apart.",
        _TEXTBOOK | {"ties": "positive", "show_bias": "apart"},
    ),
    "fausett": Preset(
        "Fausett, Fundamentals of Neural Networks",
        "An undecided band of θ = 0.2, and the bias last.",
        _TEXTBOOK | {"margin": 0.2, "show_bias": "last"},
    ),
    "raschka": Preset(
        "Raschka, Python Machine Learning",
        "The update η·(y − ŷ)·x with labels ±1, η = 0.1, and a start at zero.",
        _TEXTBOOK | {"update": "error", "eta": 0.1},
    ),
    "origin": Preset("Through the origin", "No bias: x₀ = 0.", {"x0": 0}),
}


def with_preset(settings: Settings, name: str | None) -> Settings:
    if name is None:
        return settings
    return PRESETS[parsers.named("preset", parsers.one_of(tuple(PRESETS)), name)].applied_to(
        settings
    )
