"""How things are shown, as opposed to what is computed."""

from dataclasses import dataclass, fields, replace
from typing import Any

from perceptron_core.runs.lab import Lab
from perceptron_core.runs.trials import Trials
from perceptron_core.teaching.claims import ProofStep
from perceptron_core.teaching.lesson import Shown
from perceptron_core.teaching.questions.table import Asked

from ..graphics.theme import LIGHT, Theme
from .frame import Results

_LIT_OVERLAYS = {
    ProofStep.ALIGNMENT: {"margin"},
    ProofStep.LENGTH: {"radius"},
    ProofStep.COSINE: {"margin"},
    ProofStep.BOUND: {"margin", "radius"},
}


@dataclass(frozen=True, eq=False)
class Pinned:
    """A run that stays as a ghost. Its results follow once they have been computed."""

    lab: Lab
    results: Results | None = None
    trials: Trials | None = None


@dataclass(frozen=True)
class ViewOptions(Shown):
    theme: Theme = LIGHT
    is_presenting: bool = False
    lit: ProofStep | None = None
    """The step of the proof that is being pointed at."""
    selected: int | None = None
    pinned: Pinned | None = None
    trials: Trials | None = None
    asks: Asked = Asked.NOTHING
    """The question that is waiting for a guess."""
    guess: tuple[float, float] | None = None
    """The new w, as it has been dragged."""
    arrow_scale: float | None = None
    """Held while an arrow is in the hand, since every move changes the run."""

    @property
    def lit_overlays(self) -> set[str]:
        return _LIT_OVERLAYS[self.lit] if self.lit else set()

    def beside(self, lab: Lab) -> "ViewOptions":
        """While the future is hidden, the ghost of this very run would give it away."""
        is_telling = self.hides_future and self.pinned and self.pinned.lab.is_same_as(lab)
        return replace(self, pinned=None) if is_telling else self

    @property
    def ghost(self) -> Results | None:
        return self.pinned.results if self.pinned else None


def shown_parts(shown: Shown) -> dict[str, Any]:
    """What a file keeps of the options."""
    return {each.name: getattr(shown, each.name) for each in fields(Shown)}


def main_share(stage: tuple[str, ...]) -> float:
    """Of the stage's width."""
    return 1.0 if len(stage) < 2 else 0.68 if stage[1] == "plots" else 0.56


def has_step_text(stage: tuple[str, ...]) -> bool:
    return stage[0] != "histogram"
