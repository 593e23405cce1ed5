"""What a form is: its update, its words and its guarantee."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from ..base.job import Job
from ..numerics.arrays import Floats, Ints
from ..numerics.vector import Vector
from ..spaces.base import Space, State
from ..spaces.conventions import Conventions
from ..spaces.linear import LinearSpace
from ..theory.proof import Proof
from .events import Step
from .words import explain_any, start_text

Rule = Callable[[Any, Any, Any, Conventions], Any]
"""(state, x, y, conventions) → the next state, or the same object if it makes no update."""


class History(Protocol):
    """A finished run, as the engine has recorded it."""

    @property
    def space(self) -> Space: ...

    @property
    def updates(self) -> int: ...

    @property
    def visits_in_all_passes(self) -> int:
        """With a number of passes given, those after the last update count too."""

    @property
    def visits_before_updates(self) -> Ints: ...

    def state(self, t: int) -> State: ...

    def states(self, steps: Ints) -> Sequence[State]: ...

    def sum_of_steps(self, start: int, stop: int, times: Ints) -> Vector:
        """What the updates start + 1 … stop added to w, each taken so many times."""


class Result(Protocol):
    """Weights that are kept beside the wandering w_t, and are the form's answer."""

    def at(self, steps: Ints) -> Sequence[Vector]: ...

    def describe(self, t: int) -> str: ...


@dataclass(frozen=True)
class Form:
    """Only the rule is needed. Without the rest, nothing is claimed for it."""

    visit: Rule
    explain: Callable[[Step], list[str]] = explain_any
    step_name: str = "Δw"
    start_text: Callable[[Floats | None, Conventions], str] = start_text
    guarantee: type[Proof] | None = None
    space: type[LinearSpace] = LinearSpace
    takes_kernels: bool = False
    result: Callable[[History, Job], Result] | None = None
    columns: Callable[[Step], dict[str, Any]] | None = None
    """Its own columns of the trace. An array is spread over several."""
    refuses: Mapping[str, str] = field(default_factory=dict)
    """The settings that it has no use for, each with the reason."""
    updates_on_mistakes: bool = True
    """And on nothing else, so that it is done once the points are separated."""
    is_accelerated: bool = False
    """Whether the compiled loop, which adds η·y·x on each mistake, may stand in on long runs."""
