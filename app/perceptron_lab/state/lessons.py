"""Guided lessons. Each is a TOML file of a few pages, whose numbers come from the engine."""

import re
import tomllib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

import numpy as np

from perceptron_assets import FOLDER
from perceptron_core.numerics.geometry import angle_between
from perceptron_core.numerics.writing import short_text, vector_text
from perceptron_core.runs.lab import Lab
from perceptron_core.runs.snapshot import Snapshot
from perceptron_core.settings.settings import Settings

from .playback import LAST
from .sources import example_source, open_source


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
        snapshot = Snapshot(run, min(self.cursor, run.updates))
        return re.sub(r"\$(\w+)", lambda name: _as_text(FACTS[name[1]](snapshot)), self.text)


@dataclass(frozen=True)
class Lesson:
    title: str
    pages: tuple[Page, ...]


def _as_text(value: Any) -> str:
    return vector_text(value) if isinstance(value, np.ndarray) else short_text(value, 4)


FACTS: dict[str, Callable[[Any], Any]] = {
    "T": lambda snapshot: snapshot.run.updates,
    "bound": lambda snapshot: snapshot.run.bound,
    "rho": lambda snapshot: snapshot.run.margin.rho,
    "R2": lambda snapshot: snapshot.run.margin.r_squared,
    "errors": lambda snapshot: snapshot.run.errors,
    "mistakes": lambda snapshot: snapshot.mistakes.sum(),
    "w": lambda snapshot: snapshot.after.weights,
    "normal": lambda snapshot: snapshot.after.weights[1:],
    "b": lambda snapshot: snapshot.after.bias,
    "alpha": lambda snapshot: snapshot.alpha_of(np.arange(len(snapshot.run.data))),
    "before": lambda snapshot: snapshot.step.weights_before,
    "row": lambda snapshot: snapshot.step.row,
    "score": lambda snapshot: snapshot.step.score,
    "yx": lambda snapshot: snapshot.signed_point,
    "angle_before": lambda snapshot: angle_between(
        snapshot.step.weights_before, snapshot.signed_point
    ),
    "angle_after": lambda snapshot: angle_between(
        snapshot.step.weights_after, snapshot.signed_point
    ),
    "alignment": lambda snapshot: snapshot.values["wf_dot_w"],
    "least_alignment": lambda snapshot: snapshot.values["wf_dot_w_min"],
    "norm": lambda snapshot: snapshot.values["norm_w"],
    "greatest_norm": lambda snapshot: snapshot.values["norm_w_max"],
}


@cache
def lessons() -> tuple[Lesson, ...]:
    found = []
    for path in sorted((FOLDER / "lessons").glob("*.toml")):
        shared = tomllib.loads(path.read_text(encoding="utf-8"))
        title, pages = shared.pop("title"), shared.pop("page")
        found.append(Lesson(title, tuple(Page(**shared | page) for page in pages)))
    return tuple(found)
