"""The conventions of some well-known courses."""

from dataclasses import dataclass
from typing import Any

from ..base import parsers
from .settings import Settings

_TEXTBOOK = {"eta": 1, "x0": 1, "init": "zero", "stop_after_correct": None, "start_row": 1}


@dataclass(frozen=True)
class Preset:
    title: str
    values: dict[str, Any]

    def applied_to(self, settings: Settings) -> Settings:
        """The algorithm stays, and so do the settings that it rules out."""
        for name, value in self.values.items():
            if not settings.ruled_out(name):
                settings = settings.changed(**{name: value})
        return settings


PRESETS = {
    "ntu": Preset(
        "NTU Machine Learning Foundations", _TEXTBOOK | {"order": "cyclic", "ties": "negative"}
    ),
    "caltech": Preset(
        "Caltech Learning From Data", _TEXTBOOK | {"order": "random", "ties": "mistake"}
    ),
    "li-hang": Preset("Li Hang", _TEXTBOOK | {"order": "first", "ties": "mistake"}),
    "origin": Preset("Through the origin", {"x0": 0}),
}


def with_preset(settings: Settings, name: str | None) -> Settings:
    if name is None:
        return settings
    return PRESETS[parsers.named("preset", parsers.one_of(tuple(PRESETS)), name)].applied_to(
        settings
    )
