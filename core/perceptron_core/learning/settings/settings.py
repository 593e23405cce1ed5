"""The values of all settings, and the rules for which of them can be combined."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from copy import copy
from typing import Self

import numpy as np

from ...base import parsers
from ...base.errors import InputError
from ...base.keyword import Keyword
from ...base.language import _
from ...base.phrases import with_colon
from ...exact.features import product_count
from ...exact.typed_numbers import typed
from ..forms.algorithm import Algorithm, Updates
from ..forms.table import ALGORITHMS, PLAIN
from ..spaces.classes import ClassRule
from ..spaces.conventions import Conventions, Ties
from ..spaces.order import OrderKind
from .declared import DEFAULTS, NO_KERNEL, SPECS, Addend, Declared
from .separator import Separator
from .spec import as_typed
from .start import Start

_KERNEL_OF = {"degree": "poly", "coef0": "poly", "gamma": "rbf"}
_SCIKIT_LEARNS = {
    "max_iter": "max_passes",
    "eta0": "eta",
    "random_state": "seed",
    "shuffle": 'order="reshuffled"',
    "fit_intercept": "x0=1 or x0=0",
}


class Settings(Declared):
    """A value for every setting. The defaults may depend on the algorithm.

    >>> Settings().x0, Settings(algorithm="winnow").x0
    (1.0, 0.0)
    """

    def __init__(self, **given: object) -> None:
        require_known(given)
        for name, value in (DEFAULTS | given).items():
            self._store(name, value)
        for name in self.chosen_algorithm.usual.keys() - given.keys():
            self._store(name, self.usual(name))
        self._settle()

    def _store(self, name: str, value: object) -> None:
        spec = SPECS[name]
        if value is not None or not spec.unset:
            value = parsers.named(name, spec.parse, value)
        object.__setattr__(self, name, value)

    def _settle(self) -> None:
        """Raise an error for a setting that conflicts with the others, unless it is a default."""
        if self.threshold is None:
            self._store("threshold", self.usual("threshold"))
        if self.ruled_out("init") and not (isinstance(self.init, Start) or np.any(self.init)):
            self._store("init", Start.ZERO)
        for name in self.unusual():
            if reason := self.ruled_out(name):
                sentence = _("The setting {name} cannot be used. {reason}")
                raise InputError(sentence.format(name=name.replace("_", "-"), reason=reason))

    # Which settings can be combined.

    @property
    def chosen_algorithm(self) -> Algorithm:
        algorithm = ALGORITHMS[self.algorithm]
        if self.multiclass is ClassRule.OFF:
            return algorithm
        return algorithm.for_classes.get(self.multiclass) or PLAIN.for_classes[self.multiclass]

    def usual(self, name: str) -> object:
        """Return a setting's default value. None means that it is computed from the points."""
        value = self.chosen_algorithm.usual.get(name, DEFAULTS[name])
        return None if callable(value) else value

    def unusual(self) -> dict[str, object]:
        """Return the settings that differ from their defaults."""
        values = {name: getattr(self, name) for name in SPECS}
        return {name: value for name, value in values.items() if value != self.usual(name)}

    def ruled_out(self, name: str) -> str:
        """Return why this setting conflicts with the others, or an empty string if it does not."""
        return self.chosen_algorithm.refusal(name) or self._conflict(name)

    def _conflict(self, name: str) -> str:
        has_classes = self.multiclass is not ClassRule.OFF
        order = self.order
        match name:
            case "algorithm" if has_classes:
                if self.multiclass not in ALGORITHMS[self.algorithm].for_classes:
                    return _("It does not support this multiclass rule.")
            case "class_ties" if not has_classes:
                return _("It needs a multiclass rule.")
            case _ if name in _KERNEL_OF and self.kernel != _KERNEL_OF[name]:
                return _("It needs the {kernel} kernel.").format(kernel=_(_KERNEL_OF[name]))
            case "start_row" if order.is_random or self.stop_after_correct:
                return _("The points are visited in a random order.")
            case "margin" if self.update is Addend.ERROR:
                return _(
                    "The update η·(y − ŷ)·x is 0 for a correctly classified point, even inside the"
                    " margin."
                )
            case "stop_after_correct" if order not in (OrderKind.CYCLIC, OrderKind.RANDOM):
                sentence = _("It draws points at random, so the order cannot be {order}.")
                return sentence.format(order=order)
            case "counts" if (
                has_classes
                or self.chosen_algorithm.refusal("init")
                or not self.chosen_algorithm.guarantee
            ):
                return _("It works only if there is a single w, and each update adds η·y·x to it.")
            case "wf" if self.kernel != NO_KERNEL or self.polynomial > 1:
                return _("With a curved boundary, w_f is not a line.")
        return ""

    # Changes.

    def changed(self, **changes: object) -> Self:
        """Make these changes, and reset any other settings that conflict with them."""
        require_known(changes)
        unusual = self.unusual()
        draft = copy(self)
        for name, value in changes.items():
            draft._store(name, value)
        for name in SPECS:
            is_free = name not in changes and (name not in unusual or draft.ruled_out(name))
            if is_free and getattr(draft, name) != draft.usual(name):
                draft._store(name, draft.usual(name))
        draft._settle()
        return draft

    def restoring(self, wanted: Mapping[str, object]) -> tuple[Self, dict[str, object]]:
        """Apply the wanted values that are allowed. Also return the ones that are not."""
        settings = self
        waiting = dict(wanted)
        for name in SPECS:
            if name in wanted and not settings.ruled_out(name):
                with suppress(InputError):
                    settings = settings.changed(**{name: wanted[name]})
                    del waiting[name]
        return settings, waiting

    def fitted_to(self, features: int) -> Self:
        """Reset the settings that refer to the old data: point indices, w_f and initial weights.

        Initial weights are kept if they have the right number of entries.
        """
        settings = self.without_steering()
        if np.size(self.init) in self.start_lengths(features):
            return settings.changed(init=self.init)
        return settings

    def without_steering(self) -> Self:
        """Drop the initial weights, point numbers and w_f that were chosen for one data set."""
        init = self.init if isinstance(self.init, Start) else self.usual("init")
        wf = self.wf if isinstance(self.wf, Separator) else Separator.MARGIN
        return self.changed(start_row=1, first_rows=None, counts=None, init=init, wf=wf)

    # As text.

    def as_dict(self) -> dict[str, object]:
        """Return the values as JSON holds them."""
        values: dict[str, object] = {}
        for name in SPECS:
            value = getattr(self, name)
            if isinstance(value, Keyword):
                value = value.value
            values[name] = np.array(value).tolist() if isinstance(value, tuple) else value
        return values

    def describe(self, name: str) -> str:
        """Return the title and value of one setting, worded as in the settings form."""
        words = self.value_text(name)
        return with_colon(SPECS[name].title, words)

    def value_text(self, name: str) -> str:
        value = getattr(self, name)
        if isinstance(value, bool):
            return _("on") if value else _("off")
        if value is None:
            return self.unset_text(name)
        return SPECS[name].words_for(as_typed(value))

    def unset_text(self, name: str) -> str:
        """Describe what it means to give no value for a setting."""
        if callable(self.chosen_algorithm.usual.get(name)):
            return _("automatic")
        return as_typed(self.usual(name)) or SPECS[name].unset

    # Derived values.

    def start_lengths(self, features: int) -> tuple[int, ...]:
        """Return the allowed lengths of the initial weights. Without a bias, w₀ is optional."""
        count = product_count(features, self.polynomial)
        return (count + 1,) if self.x0 else (count + 1, count)

    @property
    def conventions(self) -> Conventions:
        eta = typed(self.eta or 1)
        ties = self.ties
        if self.update is Addend.ERROR:
            eta *= 2
            ties = Ties.POSITIVE if ties is Ties.MISTAKE else ties
        return Conventions(
            eta=eta,
            x0=typed(self.x0),
            ties=ties,
            margin=typed(self.margin),
            threshold=typed(self.threshold or 0),
            doubles_eta=self.update is Addend.ERROR,
            bias_place=self.show_bias,
            class_ties=self.class_ties,
        )

    @property
    def order_in_use(self) -> OrderKind:
        """The order in which the points are actually visited."""
        if self.stop_after_correct:
            return OrderKind.RANDOM
        if (
            self.order is OrderKind.FIRST
            and self.chosen_algorithm.updates is Updates.ON_EVERY_VISIT
        ):
            return OrderKind.CYCLIC  # starting over after each visit would never get past one point
        return self.order

    @property
    def is_random(self) -> bool:
        return self.order_in_use.is_random or self.init is Start.RANDOM


def require_known(names: Iterable[str]) -> None:
    for name in names:
        if name in _SCIKIT_LEARNS:
            sentence = _("There is no setting {name!r}. Use {ours} instead.")
            raise InputError(sentence.format(name=name, ours=_SCIKIT_LEARNS[name]))
        if name not in SPECS:
            sentence = _("There is no setting {name!r}. The settings are: {names}.")
            raise InputError(sentence.format(name=name, names=", ".join(SPECS)))
