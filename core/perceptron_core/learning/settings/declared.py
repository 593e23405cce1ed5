"""The declaration of every setting, from which the GUI, flags and `train` keywords are built."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import TypeVar

from ...base import limits, parsers
from ...base.keyword import Keyword
from ...base.language import N_
from ..forms.table import ALGORITHMS
from ..spaces.classes import ClassRule
from ..spaces.conventions import BiasPlace, ClassTies, Ties
from ..spaces.kernels import KERNELS
from ..spaces.order import OrderKind
from .separator import GivenSeparator, Separator, parse_separator
from .spec import Spec
from .start import GivenStart, Start, parse_start

SEEDS = 10**15
NO_KERNEL = N_("linear")
_HIGHEST_KERNEL_DEGREE = 30
_HIGHEST_POLYNOMIAL = 12
_LARGEST_TEST_SHARE = 0.99

Value = TypeVar("Value")
Choice = TypeVar("Choice", bound=str)


class Addend(Keyword):
    """What an update adds to w."""

    LABEL = "label"
    """The update η·y·x."""
    ERROR = "error"
    """The update η·(y − ŷ)·x."""


def _setting(
    default: Value,
    title: str,
    help: str,
    parse: parsers.Parser[object],
    unset: str = "",
    notches: tuple[float, ...] = (),
) -> Value:
    spec = Spec(title, help, parse, english_unset=unset, notches=notches)
    return field(default=default, metadata={"spec": spec})


def _choice(title: str, help: str, choices: Mapping[Choice, str]) -> Choice:
    """Declare a setting whose default is the first of its choices."""
    spec = Spec(title, help, parsers.one_of(choices), {str(k): v for k, v in choices.items()})
    return field(default=next(iter(choices)), metadata={"spec": spec})


_START = Spec(
    N_("Initial weights"),
    N_(
        "zero, ones, random, least-squares, or numbers with w₀ first, such as 0,-10,0. For several "
        "classes, put a semicolon between the weights of each class. Winnow starts with all ones."
    ),
    parse_start,
    {each: each for each in Start},
    takes_numbers=True,
)
_SEPARATOR = Spec(
    N_("w_f from"),
    N_(
        "The separator w_f that the proof uses. margin: the one with the largest margin. target: "
        "the one that labelled the generated data. You can also give any separator as numbers with "
        "w₀ first, such as 6,3,4."
    ),
    parse_separator,
    {Separator.MARGIN: N_("the widest margin"), Separator.TARGET: N_("the target")},
    takes_numbers=True,
)


@dataclass(frozen=True, init=False)
class Declared:
    """All settings as fields, each with its default and its `Spec`."""

    algorithm: str = _choice(
        N_("Algorithm"),
        N_("The variant of the perceptron algorithm."),
        {name: name for name in ALGORITHMS},
    )
    multiclass: ClassRule = _choice(
        N_("Classes"),
        N_(
            "The rule for more than two classes. winner: subtract the point from the wrong class "
            "with the highest score. rivals: subtract it from every wrong class that scores at "
            "least as high as the correct one. Both add it to the correct class. one-vs-rest: "
            "train one perceptron for each class."
        ),
        {
            ClassRule.OFF: N_("Two classes"),
            ClassRule.WINNER: N_("Multiclass (highest score)"),
            ClassRule.RIVALS: N_("Multiclass (all rivals)"),
            ClassRule.ONE_VS_REST: N_("Multiclass (one vs. the rest)"),
        },
    )
    class_ties: ClassTies = _choice(
        N_("If scores tie, predict"),
        N_("Which of several classes with the highest score is predicted."),
        {ClassTies.FIRST: N_("the first class"), ClassTies.LAST: N_("the last class")},
    )
    kernel: str = _choice(
        N_("Kernel"),
        N_("What replaces x·x′: poly is (x·x′ + coef0)^degree, rbf is exp(−γ‖x − x′‖²)."),
        {name: name for name in (NO_KERNEL, *KERNELS)},
    )
    degree: int = _setting(
        2,
        N_("Degree"),
        N_("The power of the poly kernel."),
        parsers.whole(1, _HIGHEST_KERNEL_DEGREE),
    )
    coef0: float = _setting(
        1.0, N_("Constant c"), N_("The poly kernel's constant."), parsers.not_negative
    )
    gamma: float | None = _setting(
        None,
        N_("Gamma γ"),
        N_(
            "How fast the rbf kernel decreases with distance. By default it is chosen from the "
            "spread of the points."
        ),
        parsers.positive,
        unset=N_("automatic"),
    )
    order: OrderKind = _choice(
        N_("Order"),
        N_(
            "How the next misclassified point is found. cyclic: continue with the next point after "
            "an update. first: start over after each update. shuffled: shuffle once, then repeat "
            "that order. reshuffled: shuffle again for each pass. random: pick any misclassified "
            "point."
        ),
        {
            OrderKind.CYCLIC: N_("In order, repeating"),
            OrderKind.FIRST: N_("Start over after each update"),
            OrderKind.SHUFFLED: N_("Shuffle once"),
            OrderKind.RESHUFFLED: N_("Shuffle for each pass"),
            OrderKind.RANDOM: N_("Any mistake, at random"),
        },
    )
    start_row: int = _setting(
        1,
        N_("Start point"),
        N_("The number of the point that is visited first."),
        parsers.whole(1, limits.ROW_NUMBER),
    )
    first_rows: tuple[int, ...] | None = _setting(
        None,
        N_("Visit first"),
        N_("Visit these points first, such as 3,1,2, and then follow the chosen order."),
        parsers.row_list,
        unset=N_("no points"),
    )
    ties: Ties = _choice(
        N_("Score 0 is"),
        N_("What a score of exactly 0 counts as: always a mistake, or class −1, or class +1."),
        {
            Ties.MISTAKE: N_("always a mistake"),
            Ties.NEGATIVE: N_("class −1"),
            Ties.POSITIVE: N_("class +1"),
        },
    )
    update: Addend = _choice(
        N_("Update"),
        N_(
            "What is added to w after a mistake. label: η·y·x. error: η·(y − ŷ)·x, which is twice "
            "as much. With error, a score of 0 counts as class +1, unless ties is set to negative."
        ),
        {Addend.LABEL: "η·y·x", Addend.ERROR: "η·(y − ŷ)·x"},
    )
    margin: float = _setting(
        0.0,
        N_("Margin"),
        N_("Also update on a correctly classified point, if its y·score is at most this value."),
        parsers.not_negative,
    )
    threshold: float | None = _setting(
        0.0,
        N_("Fixed threshold"),
        N_(
            "The score is w·x minus this value, which does not change during training. For Winnow, "
            "the default is the number of features."
        ),
        parsers.number,
        unset=N_("automatic"),
    )
    eta: float | None = _setting(
        None,
        N_("Learning rate η"),
        N_(
            "The learning rate in w ← w + η·y·x. The default is 1, but Adaline chooses a stable "
            "value. For MIRA it limits the size of an update, and by default there is no limit."
        ),
        parsers.positive,
        unset="1",
        notches=(0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 5, 10),
    )
    x0: float = _setting(
        1.0,
        N_("Bias input x₀"),
        N_("The constant first coordinate; 0 means no bias."),
        parsers.number,
        notches=(0, 0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 7, 10),
    )
    init: GivenStart = field(default=Start.ZERO, metadata={"spec": _START})
    counts: tuple[int, ...] | None = _setting(
        None,
        N_("Start from counts"),
        N_("Start as if each point had already caused this many updates, such as 10,5,8."),
        parsers.count_list,
        unset=N_("off"),
    )
    seed: int = _setting(
        0,
        N_("Seed"),
        N_("The same seed repeats every random choice."),
        parsers.whole(0, SEEDS - 1),
    )
    test_share: float = _setting(
        0.0,
        N_("Test share"),
        N_(
            "Keep this fraction of the points, such as 0.3, as a test set. The seed decides which "
            "points."
        ),
        parsers.between(0, _LARGEST_TEST_SHARE),
    )
    max_updates: int | None = _setting(
        None,
        N_("Max updates"),
        N_(
            "Stop after this many updates. The default is 10,000,000 if convergence is guaranteed "
            "or a number of passes is given, and 1,000 otherwise."
        ),
        parsers.whole(0, limits.UPDATES),
        unset=N_("automatic"),
    )
    max_passes: int | None = _setting(
        None,
        N_("Max passes"),
        N_(
            "Stop after this many passes, of N visits each. "
            "Unless a limit is given, Adaline makes 50."
        ),
        parsers.whole(1, limits.PASSES),
        unset=N_("automatic"),
    )
    stop_after_correct: int | None = _setting(
        None,
        N_("Correct in a row"),
        N_(
            "Draw points at random with replacement, and stop when this many consecutive points "
            "are classified correctly (NTU's rule)."
        ),
        parsers.whole(1, limits.PASSES),
        unset=N_("off"),
    )
    scale: float | None = _setting(
        None, N_("Scale"), N_("Multiply x₁…x_d by this number."), parsers.not_zero, unset=N_("off")
    )
    standardize: bool = _setting(
        False,
        N_("Standardize"),
        N_("Give each feature mean 0 and standard deviation 1."),
        parsers.switch,
    )
    polynomial: int = _setting(
        1,
        N_("Polynomial degree"),
        N_("Learn on all products of the features up to this degree."),
        parsers.whole(1, _HIGHEST_POLYNOMIAL),
    )
    show_bias: BiasPlace = _choice(
        N_("Write the bias"),
        N_("Where text and the table of visits put the bias. JSON and CSV always have w₀ first."),
        {
            BiasPlace.FIRST: N_("first"),
            BiasPlace.LAST: N_("last"),
            BiasPlace.APART: N_("separately, as b"),
        },
    )
    wf: GivenSeparator = field(default=Separator.MARGIN, metadata={"spec": _SEPARATOR})


SPECS: dict[str, Spec] = {entry.name: entry.metadata["spec"] for entry in fields(Declared)}
DEFAULTS: dict[str, object] = {
    entry.name: entry.default.value if isinstance(entry.default, Keyword) else entry.default
    for entry in fields(Declared)
}
"""The defaults as users type them."""

GROUPS = {
    N_("Algorithm"): (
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
    N_("Order of the points"): ("order", "start_row", "first_rows", "counts", "seed"),
    N_("Your book's conventions"): ("ties", "update", "margin", "threshold", "show_bias"),
    N_("When to stop"): ("max_updates", "max_passes", "stop_after_correct"),
    N_("Data and proof"): ("standardize", "scale", "polynomial", "wf", "test_share"),
}
"""The groups in which the settings form shows the settings."""
