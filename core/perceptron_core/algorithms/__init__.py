"""The forms of the perceptron. A new one is a file here and a row of FORMS."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from ..arrays import Floats, Ints
from ..engine import Learnt, Task
from . import averaged, batch, dual, pocket, primal


class Companion(Protocol):
    """Weights that are kept beside the wandering w_t, and are the form's result."""

    def weights(self, steps: Ints) -> Floats: ...

    def errors(self, steps: Ints) -> Ints: ...

    def describe(self, t: int) -> str: ...


@dataclass(frozen=True)
class Form:
    learn: Callable[[Task], Learnt]
    companion: Callable[[Task, Learnt], Companion] | None = None
    is_dual: bool = False
    is_batch: bool = False


FORMS = {
    "primal": Form(primal.learn),
    "dual": Form(dual.learn, is_dual=True),
    "batch": Form(batch.learn, is_batch=True),
    "pocket": Form(primal.learn, companion=pocket.Pocket),
    "averaged": Form(averaged.learn, companion=averaged.Average),
}
