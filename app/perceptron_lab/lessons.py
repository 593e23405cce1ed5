"""Guided lessons. Each is a TOML file of a few pages, whose numbers come from the engine."""

import re
import tomllib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

import numpy as np

from perceptron_assets import FOLDER
from perceptron_core.decimals import short_text, vector_text
from perceptron_core.geometry import angle_between
from perceptron_core.lab import Lab
from perceptron_core.settings import Settings
from perceptron_core.showing.moment import Moment

from .sources import example_source, open_source
from .state.playback import LAST


@dataclass(frozen=True)
class Page:
    example: str
    text: str
    attempt: str = ""
    """Something to try."""
    settings: dict[str, Any] = field(default_factory=dict)
    step: int | str = 0
    panel: str = ""
    overlays: tuple[str, ...] = ()

    @property
    def cursor(self) -> int:
        return LAST if isinstance(self.step, str) else self.step

    def lab(self) -> Lab:
        lab = open_source(example_source(self.example)).lab
        return replace(lab, settings=Settings.from_dict(self.settings))

    def filled(self) -> str:
        """The text, with each $name replaced by what the engine says."""
        run = self.lab().train()
        moment = Moment(run, min(self.cursor, run.updates))
        return re.sub(r"\$(\w+)", lambda name: _as_text(FACTS[name[1]](moment)), self.text)


@dataclass(frozen=True)
class Lesson:
    title: str
    pages: tuple[Page, ...]


def _as_text(value: Any) -> str:
    return vector_text(value) if isinstance(value, np.ndarray) else short_text(value, 4)


FACTS: dict[str, Callable[[Any], Any]] = {
    "T": lambda moment: moment.run.updates,
    "bound": lambda moment: moment.run.proof.bound,
    "rho": lambda moment: moment.run.margin.rho,
    "R2": lambda moment: moment.run.margin.r_squared,
    "errors": lambda moment: moment.run.errors,
    "mistakes": lambda moment: moment.mistakes.sum(),
    "w": lambda moment: moment.after.weights,
    "normal": lambda moment: moment.after.weights[1:],
    "b": lambda moment: moment.after.bias,
    "alpha": lambda moment: moment.alpha,
    "before": lambda moment: moment.step.weights_before,
    "row": lambda moment: moment.step.row,
    "score": lambda moment: moment.step.score,
    "yx": lambda moment: moment.signed_point,
    "angle_before": lambda moment: angle_between(moment.step.weights_before, moment.signed_point),
    "angle_after": lambda moment: angle_between(moment.step.weights_after, moment.signed_point),
    "alignment": lambda moment: moment.values["wf_dot_w"],
    "least_alignment": lambda moment: moment.values["wf_dot_w_min"],
    "norm": lambda moment: moment.values["norm_w"],
    "greatest_norm": lambda moment: moment.values["norm_w_max"],
}


@cache
def lessons() -> tuple[Lesson, ...]:
    found = []
    for path in sorted((FOLDER / "lessons").glob("*.toml")):
        shared = tomllib.loads(path.read_text(encoding="utf-8"))
        title, pages = shared.pop("title"), shared.pop("page")
        found.append(Lesson(title, tuple(Page(**shared | page) for page in pages)))
    return tuple(found)
