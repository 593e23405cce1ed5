"""What a form is: its update, its words and its guarantee."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

import numpy as np

from ...base.job import Job
from ...exact.arrays import Floats, Ints
from ...exact.vector import Vector
from ..events import Step, Visit
from ..margin.margin import Margin, find_margin
from ..proof import Proof
from ..spaces.base import Space, State
from ..spaces.conventions import Conventions
from ..spaces.hypothesis import Hypothesis
from ..spaces.linear import LinearSpace
from .words import explain_any, score_line, start_text

Rule = Callable[[Any, Any, Any, Conventions], Any]
"""(state, x, y, conventions) → the next state, or the same object if it makes no update."""


class History(Protocol):
    """A finished run, as the engine has recorded it."""

    @property
    def space(self) -> Space: ...

    @property
    def updates(self) -> int: ...

    @property
    def outcome(self) -> str: ...

    @property
    def visits_in_all_passes(self) -> int:
        """With a number of passes given, those after the last update count too."""

    @property
    def visits_before_updates(self) -> Ints: ...

    def state(self, t: int) -> State: ...

    def states(self, steps: Ints) -> Sequence[State]: ...

    def sum_of_steps(self, start: int, stop: int, times: Ints) -> Vector:
        """What the updates start + 1 … stop added to w, each taken so many times."""


class Result(ABC):
    """What a form keeps beside the wandering w_t, and answers with."""

    voters = 1
    """How many weight vectors a prediction takes."""

    @abstractmethod
    def hypothesis(self, t: int) -> Hypothesis: ...

    @abstractmethod
    def errors(self, steps: Ints) -> Ints:
        """On the training points."""

    @abstractmethod
    def describe(self, t: int) -> str: ...

    def summary(self) -> dict[str, Any]:
        """Its own entries of the JSON."""
        return {}


class KeptWeights(Result):
    """A result that is one w."""

    space: Space

    @abstractmethod
    def at(self, steps: Ints) -> Sequence[Vector]: ...

    def hypothesis(self, t: int) -> Hypothesis:
        return self.space.hypothesis(self.at(np.array([t]))[0])

    def errors(self, steps: Ints) -> Ints:
        mistakes = self.space.are_mistakes(self.space.signed_scores(self.at(steps)))
        return np.asarray(np.count_nonzero(mistakes, axis=1))


@dataclass(frozen=True)
class Loss:
    title: str
    symbol: str
    of: Callable[[Floats], Floats]
    """From y·score, with one row for each w."""


PERCEPTRON_LOSS = Loss(
    "Perceptron loss", "L(w_t)", lambda signed: -np.minimum(signed, 0).sum(axis=-1)
)


@dataclass(frozen=True)
class Form:
    """Only the rule is needed. Without the rest, nothing is claimed for it."""

    visit: Rule
    explain: Callable[[Step], list[str]] = explain_any
    explain_visit: Callable[[Visit], str] = score_line
    """For a visit that makes no update."""
    step_name: str = "Δw"
    start_text: Callable[[Floats | None, Conventions], str] = start_text
    guarantee: type[Proof] | None = None
    space: type[LinearSpace] = LinearSpace
    find_margin: Callable[[Any, Job], Margin] = find_margin
    parts: "Form | None" = None
    """Where each class learns against the rest by another form, which can be accelerated."""
    takes_kernels: bool = False
    result: Callable[[History, Job], Result] | None = None
    columns: Callable[[Step], dict[str, Any]] | None = None
    """Its own columns of the trace. An array is spread over several."""
    refuses: Mapping[str, str] = field(default_factory=dict)
    """The settings that it has no use for, each with the reason."""
    loss: Loss = PERCEPTRON_LOSS
    aim: tuple[str, Callable[[LinearSpace], Floats]] | None = None
    """The name and the weights of the line that it heads for."""
    usual_eta: Callable[[Space], float] | None = None
    """Where η is not given. Without this it is 1."""
    usual_passes: int | None = None
    """Where no limit is given, for a rule that never stops by itself."""
    remarks: Callable[[History], list[str]] | None = None
    """For the verdict."""
    new_rule: Callable[[Job], Rule] | None = None
    """In place of `visit`, for a rule that cannot be replayed. It is made afresh for each run."""
    updates_on_mistakes: bool = True
    """And on nothing else, so that it is done once the points are separated."""
    is_accelerated: bool = False
    """Whether the compiled loop, which adds η·y·x on each mistake, may stand in on long runs."""
