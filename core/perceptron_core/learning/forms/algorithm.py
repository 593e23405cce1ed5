"""The definition of an algorithm: an update rule, with optional wording and an optional bound.

Only the rule is required, and every default is the safe choice. By default, the rule is called on
every visit, and a visit counts as an update if w has changed. The algorithm accepts no optional
setting that it has not listed, and claims no bound on the number of updates.
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import cast

import numpy as np

from ...base.errors import InputError
from ...base.job import Job
from ...base.language import _
from ...exact.vector import Number, OfFloats, Rounded, Vector, signed_float
from .. import rule
from ..proof import Proof
from ..spaces.base import Point, Space, State
from ..spaces.classes import ClassRule
from ..spaces.conventions import Conventions
from ..spaces.expansion import Expansion
from ..spaces.linear import LinearSpace
from .results import KeptResult, PastUpdates
from .shapes import Shaped
from .words import Wording

PointRule = Callable[[Vector, Vector, int, Number], Vector]
"""A function `update(w, x, y, eta)` that returns the new w."""

DualRule = Callable[[Expansion, int, int, Number], Expansion]
"""A function `update(state, i, y, eta)` that returns the new α and b after a visit to point i."""

MarginRule = Callable[[Vector, Vector, int, Number, Number], Vector]
"""A function `update(w, x, y, eta, margin)` that returns the new w."""
Rule = PointRule | DualRule | MarginRule

OPTIONAL_SETTINGS = frozenset({"eta", "update", "margin", "threshold", "kernel"})
"""Settings that are rejected unless an algorithm lists them in `uses`."""


class Updates(Enum):
    """When an algorithm's rule is called, and what counts as an update."""

    WHEN_W_CHANGES = auto()
    """The rule is called on every visit. The visit is an update only if w changes."""
    ON_MISTAKES = auto()
    """The rule is called only on a mistake, or within the margin, by the user's conventions.

    A mistake counts as an update even if w does not change, as for a point at the origin. Otherwise
    the run would appear to have converged.
    """
    ON_EVERY_VISIT = auto()
    """Every visit is an update, so the run ends only at its limit."""


@dataclass(frozen=True)
class Algorithm:
    """A learning algorithm: its update rule, its settings and the text that explains it."""

    update: Rule
    updates: Updates = Updates.WHEN_W_CHANGES
    uses: frozenset[str] = frozenset()
    """The OPTIONAL_SETTINGS that it accepts. Margin and threshold need ON_MISTAKES."""
    reads_margin: bool = False
    """Whether the rule also takes the margin, after η."""
    usual: Mapping[str, str | float | Callable[[Space], float]] = field(default_factory=dict)
    """Defaults that replace the general ones, such as {"init": "ones", "x0": 0}.

    The default of eta or of the threshold may be a function of the space.
    """
    words: Wording = field(default_factory=Wording)
    guarantee: type[Proof] | None = None
    """The convergence proof, if any. `Proof` needs each update to add η·y·x for one mistake."""
    space: type[LinearSpace] = LinearSpace
    result: Callable[[PastUpdates, Job], KeptResult] | None = None
    """Factory for the result, if the result is not the final w."""
    for_classes: Mapping[ClassRule, "Algorithm"] = field(default_factory=dict)
    """Variants for more than two classes."""

    def __post_init__(self) -> None:
        if unknown := self.uses - OPTIONAL_SETTINGS:
            raise ValueError(f"`uses` takes {sorted(OPTIONAL_SETTINGS)}, not {sorted(unknown)}")
        needs_mistakes = self.guarantee or self.uses & {"update", "margin", "threshold"}
        if needs_mistakes and self.updates is not Updates.ON_MISTAKES:
            raise ValueError("a guarantee, margin, threshold or `update` needs Updates.ON_MISTAKES")

    def refusal(self, setting: str) -> str:
        """Return why the algorithm cannot use a setting, or an empty string if it can."""
        if setting in self.space.refuses:
            return _(self.space.refuses[setting])
        if setting == "stop_after_correct" and self.updates is Updates.ON_EVERY_VISIT:
            return _("This algorithm updates on every visit.")
        if setting == "kernel" and setting not in self.uses:
            return _("A kernel needs the dual algorithm.")
        if setting == "x0" and self.usual.get("x0") == 0:
            return _("This algorithm has no bias.")
        if setting in OPTIONAL_SETTINGS - self.uses:
            return _("This algorithm does not use it.")
        return ""

    def updated(self, w: State, x: Point, y: int, conventions: Conventions) -> State:
        """Apply the rule. If it multiplies or divides, round w once its fractions grow too long."""
        update = cast(Callable[..., State], self.update)  # w and x have the types this rule expects
        margin = [conventions.margin] if self.reads_margin else []
        try:
            if isinstance(w, Rounded) and isinstance(x, Vector) and isinstance(self.update, Shaped):
                numbers = float(conventions.eta), float(conventions.margin)
                return Rounded(self.update.in_floats(w.floats(), x.floats(), y, *numbers))
            after = update(w, x, y, conventions.eta, *margin)
        except OverflowError as error:
            sentence = _(
                "The numbers in the update became too large: {error}. Scale the points down, or "
                "use a smaller learning rate η."
            )
            raise InputError(sentence.format(error=error)) from None
        if not (isinstance(w, Vector) and isinstance(x, Vector)):
            return after
        if not isinstance(after, Vector) or len(after) != len(w):
            raise TypeError(f"a rule must return a Vector like w, not {after!r:.80}")
        if isinstance(after, OfFloats):
            return after
        if isinstance(w, Rounded):
            return Rounded(np.array(list(map(signed_float, after))))
        # Adding η·x, however often, never needs a longer denominator than this.
        of_any_sum = math.lcm(w.denominator, conventions.eta.denominator * x.denominator)
        return after if of_any_sum % after.denominator == 0 else after.shortened()

    def is_an_update(self, space: Space, index: int, before: State, after: State) -> bool:
        """Return whether a call of the rule counts as an update."""
        if self.updates is Updates.WHEN_W_CHANGES:
            return after != before
        if self.updates is Updates.ON_MISTAKES and space.conventions.margin:
            # A rule may leave w unchanged for a point that lies exactly on the margin.
            return after != before or rule.is_mistake(
                space.score(before, index), space.labels.item(index)
            )
        return True
