"""Every setting, declared once. The form, the flags and `train`'s keywords all come from here."""

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from dataclasses import asdict, dataclass, field, fields, replace
from typing import Any, Self

import numpy as np

from ...base import limits, parsers
from ...base.errors import InputError
from ...exact.features import product_count
from ...exact.typed_numbers import typed
from ...exact.writing import typed_text
from ..forms.form import Form
from ..forms.table import FOR_SEVERAL_CLASSES, FORMS
from ..spaces.conventions import Conventions
from ..spaces.kernels import KERNELS

SEEDS = 10**15


@dataclass(frozen=True)
class Spec:
    """What the form and the command line need to know about one setting."""

    title: str
    help: str
    parse: Callable[[Any], Any]
    choices: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    """The choices as the form shows them, where their names are not plain enough."""
    takes_numbers: bool = False
    """Whether numbers may be given in place of one of the choices."""
    unset: str = ""
    """What it means to give no value, where that is allowed."""
    notches: tuple[float, ...] = ()
    """The values of its slider, if it has one."""
    ruled_out: Callable[["Settings"], str] = lambda _: ""
    """Why the other settings leave this one no part to play; empty if they do not."""


def _setting(default: Any, title: str, help: str, parse: Callable[[Any], Any], **more: Any) -> Any:
    return field(default=default, metadata={"spec": Spec(title, help, parse, **more)})


def _choice(title: str, help: str, choices: tuple[str, ...], **more: Any) -> Any:
    return _setting(choices[0], title, help, parsers.one_of(choices), choices=choices, **more)


def _needs_kernel(name: str) -> Callable[["Settings"], str]:
    return lambda settings: "" if settings.kernel == name else f"it needs the {name} kernel"


def _needs_fixed_order(settings: "Settings") -> str:
    is_random = (
        settings.order in ("shuffled", "reshuffled", "random") or settings.stop_after_correct
    )
    return "the rows come in a random order" if is_random else ""


def _needs_draws(settings: "Settings") -> str:
    if settings.order in ("first", "shuffled", "reshuffled"):
        return f"it draws rows at random, so the order cannot be {settings.order}"
    return ""


@dataclass(frozen=True, kw_only=True)
class Settings:
    algorithm: str = _choice("Algorithm", "The form of the perceptron.", tuple(FORMS))
    multiclass: str = _choice(
        "Classes",
        "The rule for more than two classes. winner punishes the class that wrongly won; rivals, "
        "every class that scored as much; one-vs-rest trains a perceptron for each.",
        ("off", *FOR_SEVERAL_CLASSES),
        words=(
            "two",
            "several: the winner pays",
            "several: all rivals pay",
            "several: one against the rest",
        ),
    )
    class_ties: str = _choice(
        "A tie goes to",
        "Which of several classes with the highest score is predicted.",
        ("first", "last"),
        words=("the first class", "the last class"),
        ruled_out=lambda s: "it needs a rule for several classes" * (s.multiclass == "off"),
    )
    kernel: str = _choice(
        "Kernel",
        "What replaces x·x′: poly is (x·x′ + coef0)^degree, rbf is exp(−γ‖x − x′‖²).",
        ("linear", *KERNELS),
        ruled_out=lambda s: "" if s.form.takes_kernels else "a kernel needs the dual algorithm",
    )
    degree: int = _setting(
        2,
        "Degree",
        "The power of the poly kernel.",
        parsers.whole(1, 30),
        ruled_out=_needs_kernel("poly"),
    )
    coef0: float = _setting(
        1.0,
        "Constant c",
        "The poly kernel's constant.",
        parsers.not_negative,
        ruled_out=_needs_kernel("poly"),
    )
    gamma: float | None = _setting(
        None,
        "Gamma γ",
        "How fast the rbf kernel falls with distance. Unless given, it suits the points' spread.",
        parsers.positive,
        unset="automatic",
        ruled_out=_needs_kernel("rbf"),
    )
    order: str = _choice(
        "Order",
        "Which mistake comes next. cyclic carries on after the updated row; first starts over; "
        "shuffled is cyclic in one seeded order; reshuffled takes a fresh one for each pass; "
        "random picks among the current mistakes.",
        ("cyclic", "first", "shuffled", "reshuffled", "random"),
        words=(
            "round and round",
            "start over after each update",
            "shuffle once",
            "shuffle for each pass",
            "any mistake, at random",
        ),
    )
    start_row: int = _setting(
        1,
        "Start row",
        "The row that is visited first.",
        parsers.whole(1, 10 * limits.POINTS),
        ruled_out=_needs_fixed_order,
    )
    first_rows: tuple[int, ...] | None = _setting(
        None,
        "Visit first",
        "Visit these rows first, such as 3,1,2, and then begin the order.",
        parsers.row_list,
        unset="no rows",
    )
    ties: str = _choice(
        "Score 0 is",
        "What a score of exactly 0 counts as: always a mistake, or class −1, or class +1.",
        ("mistake", "negative", "positive"),
        words=("always a mistake", "class −1", "class +1"),
    )
    update: str = _choice(
        "Update",
        "What a mistake adds: label is η·y·x, and error is η·(y − ŷ)·x, which is twice that. "
        "With error, a score of 0 is class +1 unless ties is negative.",
        ("label", "error"),
        words=("η·y·x", "η·(y − ŷ)·x"),
    )
    margin: float = _setting(
        0.0,
        "Margin",
        "Update whenever y·score is at most this.",
        parsers.not_negative,
        ruled_out=lambda s: "" if s.update == "label" else "y − ŷ is 0 on a row that is right",
    )
    threshold: float = _setting(
        0.0, "Fixed threshold", "The score is w·x less this, which is never learnt.", parsers.number
    )
    eta: float | None = _setting(
        None,
        "Step η",
        "The learning rate in w ← w + η·y·x. Unless given it is 1, and Adaline picks a stable one.",
        parsers.positive,
        unset="1",
        notches=(0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 5, 10),
    )
    x0: float = _setting(
        1.0,
        "Bias input x₀",
        "The constant first coordinate; 0 means no bias.",
        parsers.number,
        notches=(0, 0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 7, 10),
    )
    init: str | tuple[Any, ...] = _setting(
        "zero",
        "Start weights",
        "zero, random, least-squares, or numbers with w₀ first, such as 0,-10,0. "
        "For several classes, part their rows by ;.",
        parsers.start_weights,
        choices=parsers.STARTS,
        takes_numbers=True,
    )
    seed: int = _setting(
        0, "Seed", "The same seed repeats every random choice.", parsers.whole(0, SEEDS - 1)
    )
    max_updates: int | None = _setting(
        None,
        "Max updates",
        "Stop after this many updates. Unless given: 10,000,000 on separable data or with a "
        "number of passes, and 1,000 otherwise.",
        parsers.whole(0, limits.UPDATES),
        unset="automatic",
    )
    max_passes: int | None = _setting(
        None,
        "Max passes",
        "Stop after this many passes, of N visits each. Unless a limit is given, Adaline makes 50.",
        parsers.whole(1, 10**9),
        unset="automatic",
    )
    stop_after_correct: int | None = _setting(
        None,
        "Stop after correct",
        "Draw rows with replacement, and stop after this many right in a row (NTU's rule).",
        parsers.whole(1, 10**9),
        unset="off",
        ruled_out=_needs_draws,
    )
    scale: float | None = _setting(
        None, "Scale", "Multiply x₁…x_d by this number.", parsers.not_zero, unset="off"
    )
    standardize: bool = _setting(
        False, "Standardize", "Give each feature mean 0 and deviation 1.", parsers.switch
    )
    polynomial: int = _setting(
        1,
        "Polynomial degree",
        "Learn on all products of the features up to this degree.",
        parsers.whole(1, 12),
    )
    show_bias: str = _choice(
        "Write the bias",
        "Where text and the table of visits put the bias. JSON and CSV always have w₀ first.",
        ("first", "last", "apart"),
        words=("first", "last", "apart, as b"),
    )
    wf: str = _choice(
        "w_f from",
        "The proof's w_f: the one of largest margin, or the target that labelled generated data.",
        ("margin", "target"),
        words=("the widest margin", "the target"),
        ruled_out=lambda s: (
            "" if (s.kernel, s.polynomial) == ("linear", 1) else "a curve's w_f is not a line"
        ),
    )

    def __post_init__(self) -> None:
        for name in SPECS:
            self._store(name, getattr(self, name))
        if self.ruled_out("init") and not (isinstance(self.init, str) or np.any(self.init)):
            self._store("init", "zero")
        for name in SPECS:
            if getattr(self, name) != DEFAULTS[name] and (reason := self.ruled_out(name)):
                raise InputError(f"The setting {name.replace('_', '-')} cannot be used: {reason}.")

    def ruled_out(self, name: str) -> str:
        """Why the form or the other settings leave this one no part to play; or else empty."""
        return self.form.refuses.get(name) or SPECS[name].ruled_out(self)

    def _store(self, name: str, value: Any) -> None:
        if value is not None or not SPECS[name].unset:
            value = parsers.named(name, SPECS[name].parse, value)
        object.__setattr__(self, name, value)

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> Self:
        _require_known(values)
        return cls(**values)

    def as_dict(self) -> dict[str, Any]:
        start = self.init if isinstance(self.init, str) else np.array(self.init).tolist()
        return asdict(self) | {
            "init": start,
            "first_rows": self.first_rows and list(self.first_rows),
        }

    def changed(self, **changes: Any) -> Self:
        """Make these changes, and reset the other settings that they rule out."""
        _require_known(changes)
        draft = copy(self)
        for name, value in changes.items():
            draft._store(name, value)
        for name in SPECS:
            if name not in changes and draft.ruled_out(name):
                draft._store(name, DEFAULTS[name])
        return replace(draft)

    def restoring(self, wanted: Mapping[str, Any]) -> tuple[Self, dict[str, Any]]:
        """Take those of the wanted values that are allowed, and return the others as well."""
        settings, waiting = self, {}
        for name in filter(wanted.__contains__, SPECS):
            if settings.ruled_out(name):
                waiting[name] = wanted[name]
            else:
                settings = settings.changed(**{name: wanted[name]})
        return settings, waiting

    def unusual(self) -> dict[str, Any]:
        """The settings that are not at their defaults."""
        return {name: value for name, value in asdict(self).items() if value != DEFAULTS[name]}

    def told(self, name: str) -> str:
        """One setting for a label, in the form's words."""
        value, spec = getattr(self, name), SPECS[name]
        unset = self.unset_eta if name == "eta" else spec.unset
        text = ("on" if value else "off") if isinstance(value, bool) else as_typed(value) or unset
        words = dict(zip(spec.choices, spec.words, strict=False)).get(text, text)
        return f"{spec.title}: {words.removeprefix('several: ')}"

    def fitted_to(self, features: int) -> Self:
        """For other points: with no start row, and no start weights of the wrong length."""
        fits = isinstance(self.init, str) or np.size(self.init) in self.start_lengths(features)
        return self.changed(start_row=1, first_rows=None, init=self.init if fits else "zero")

    def without_steering(self) -> Self:
        """With no start and no rows that were chosen for particular points."""
        init = self.init if isinstance(self.init, str) else "zero"
        return self.changed(start_row=1, first_rows=None, init=init)

    def start_lengths(self, features: int) -> tuple[int, ...]:
        """How many numbers a start may have. Without a bias it may leave w₀ out."""
        count = product_count(features, self.polynomial)
        return (count + 1,) if self.x0 else (count + 1, count)

    @property
    def form(self) -> Form:
        return FOR_SEVERAL_CLASSES.get(self.multiclass) or FORMS[self.algorithm]

    @property
    def unset_eta(self) -> str:
        """What η is when it is not given."""
        return "automatic" if self.form.usual_eta else "1"

    @property
    def conventions(self) -> Conventions:
        doubles = self.update == "error"
        return Conventions(
            typed(self.eta or 1) * (1 + doubles),
            typed(self.x0),
            "positive" if doubles and self.ties == "mistake" else self.ties,
            typed(self.margin),
            typed(self.threshold),
            doubles,
            self.show_bias,
            self.class_ties,
        )

    @property
    def draws_rows(self) -> bool:
        return self.order == "random" or self.stop_after_correct is not None

    @property
    def is_random(self) -> bool:
        return self.draws_rows or self.order in ("shuffled", "reshuffled") or self.init == "random"


def as_typed(value: Any) -> str:
    if isinstance(value, tuple):
        has_rows = any(isinstance(each, tuple) for each in value)
        return ("; " if has_rows else ", ").join(map(as_typed, value))
    return typed_text(value) if isinstance(value, float) else "" if value is None else str(value)


def _require_known(names: Iterable[str]) -> None:
    for name in names:
        if name not in SPECS:
            raise InputError(f"There is no setting {name!r}. There are: {', '.join(SPECS)}.")


GROUPS = {
    "Algorithm": (
        "algorithm",
        "multiclass",
        "class_ties",
        "kernel",
        "degree",
        "coef0",
        "gamma",
        "eta",
        "x0",
        "init",
    ),
    "Order of the rows": ("order", "start_row", "first_rows", "seed"),
    "Your book's conventions": ("ties", "update", "margin", "threshold", "show_bias"),
    "When to stop": ("max_updates", "max_passes", "stop_after_correct"),
    "Features and proof": ("standardize", "scale", "polynomial", "wf"),
}
"""How the form lays the settings out."""

SPECS: dict[str, Spec] = {entry.name: entry.metadata["spec"] for entry in fields(Settings)}
DEFAULTS: dict[str, Any] = {entry.name: entry.default for entry in fields(Settings)}
