"""A form is an update rule, with optional words and an optional guarantee.

Only the rule is needed, and every default is the safe one. Such a form is asked on every visit, and
has made an update if w has changed. It takes no setting that it has not named, and claims no bound.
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
"""`update(w, x, y, eta)` returns the new w."""

DualRule = Callable[[Expansion, int, int, Number], Expansion]
"""`update(state, i, y, eta)` returns the new α and b, after a visit to row i."""

MarginRule = Callable[[Vector, Vector, int, Number, Number], Vector]
"""`update(w, x, y, eta, margin)` returns the new w."""
Rule = PointRule | DualRule | MarginRule

OPTIONAL_SETTINGS = frozenset({"eta", "update", "margin", "threshold", "kernel"})
"""These settings are refused, unless a form names them in `uses`."""


class Updates(Enum):
    """This says when a form's rule is called, and what counts as an update."""

    WHEN_W_CHANGES = auto()
    """The rule is called on every visit, and decides for itself. An equal w is no update."""
    ON_MISTAKES = auto()
    """The rule is called only on a mistake, or within the margin, by the user's conventions.

    A mistake counts as an update even if w stays, as at the origin. So it cannot pass for the end.
    """
    ON_EVERY_VISIT = auto()
    """Every visit is an update, so the run ends only at its limit."""


@dataclass(frozen=True)
class Form:
    update: Rule
    updates: Updates = Updates.WHEN_W_CHANGES
    uses: frozenset[str] = frozenset()
    """These are the OPTIONAL_SETTINGS that it takes. Margin and threshold need ON_MISTAKES."""
    reads_margin: bool = False
    """If so, its rule takes the margin too, after η."""
    usual: Mapping[str, str | float | Callable[[Space], float]] = field(default_factory=dict)
    """It has these defaults in place of the usual ones, such as {"init": "ones", "x0": 0}.

    That of eta or of the threshold may be a function of the points' space.
    """
    words: Wording = field(default_factory=Wording)
    guarantee: type[Proof] | None = None
    """`Proof` is only for a form whose every update adds η·y·x for one mistake."""
    space: type[LinearSpace] = LinearSpace
    result: Callable[[PastUpdates, Job], KeptResult] | None = None
    """This makes its answer, where that is not its last w."""
    for_classes: Mapping[ClassRule, "Form"] = field(default_factory=dict)
    """It has these variants for more than two classes."""

    def __post_init__(self) -> None:
        if unknown := self.uses - OPTIONAL_SETTINGS:
            raise ValueError(f"`uses` takes {sorted(OPTIONAL_SETTINGS)}, not {sorted(unknown)}")
        needs_mistakes = self.guarantee or self.uses & {"update", "margin", "threshold"}
        if needs_mistakes and self.updates is not Updates.ON_MISTAKES:
            raise ValueError("a guarantee, margin, threshold or `update` needs Updates.ON_MISTAKES")

    def refusal(self, setting: str) -> str:
        """Say why the form has no use for a setting. The answer is empty if it has one."""
        if setting in self.space.refuses:
            return _(self.space.refuses[setting])
        if setting == "stop_after_correct" and self.updates is Updates.ON_EVERY_VISIT:
            return _("This algorithm updates on every visit.")
        if setting == "kernel" and setting not in self.uses:
            return _("A kernel needs the dual algorithm.")
        if setting == "x0" and self.usual.get("x0") == 0:
            return _("This algorithm has no bias.")
        if setting in OPTIONAL_SETTINGS - self.uses:
            return _("This algorithm has no use for it.")
        return ""

    def updated(self, w: State, x: Point, y: int, conventions: Conventions) -> State:
        """Apply the rule. One that divides or multiplies has its w rounded once that grows long."""
        update = cast(Callable[..., State], self.update)  # it has the kind of w and x that suits it
        margin = [conventions.margin] if self.reads_margin else []
        try:
            if isinstance(w, Rounded) and isinstance(x, Vector) and isinstance(self.update, Shaped):
                numbers = float(conventions.eta), float(conventions.margin)
                return Rounded(self.update.in_floats(w.floats(), x.floats(), y, *numbers))
            after = update(w, x, y, conventions.eta, *margin)
        except OverflowError as error:
            sentence = _("The rule's numbers get too large: {error}. Scale the points, or lower η.")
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
        """Tell whether a call of the rule counts as an update."""
        if self.updates is Updates.WHEN_W_CHANGES:
            return after != before
        if self.updates is Updates.ON_MISTAKES and space.conventions.margin:
            # A rule may be content with a row that lies just on the margin.
            return after != before or rule.is_mistake(
                space.score(before, index), space.labels.item(index)
            )
        return True
