"""The complete text of a problem to solve by hand, and the table with its solution."""

from collections.abc import Iterable

import numpy as np

from ...base.errors import InputError
from ...base.language import _
from ...base.phrases import joined
from ...exact.writing import factor_text, number_text, subscripted, vector_text
from ...learning.forms.notation import Notation
from ...learning.settings.settings import Settings
from ...learning.settings.start import Start
from ...learning.spaces.base import State, as_expansion
from ...learning.spaces.conventions import BiasPlace, Ties
from ...learning.spaces.order import OrderKind
from ...runs.run import Run
from ..grading.facts import gram_matrices

_CAN_BE_STATED = frozenset(
    {"algorithm", "order", "start_row", "ties", "update", "margin", "threshold", "eta", "x0"}
    | {"init", "show_bias", "seed"}
)
_ALGORITHMS = ("primal", "dual")
_ORDERS = (OrderKind.CYCLIC, OrderKind.FIRST)
_MOST_ENTRIES = 12


def _unworkable(settings: Settings) -> list[str]:
    names = [name for name in settings.unusual() if name not in _CAN_BE_STATED]
    if settings.algorithm not in _ALGORITHMS:
        names.append("algorithm")
    if settings.order not in _ORDERS:
        names.append("order")
    if settings.init in (Start.RANDOM, Start.LEAST_SQUARES):
        names.append("init")
    return names


def is_workable(settings: Settings) -> bool:
    return not _unworkable(settings)


def require_workable(settings: Settings) -> None:
    if names := _unworkable(settings):
        sentence = _(
            "A problem to solve by hand must use the primal or the dual form, a fixed order, and "
            "untransformed points. These settings cannot be used: {settings}."
        )
        raise InputError(sentence.format(settings="; ".join(map(settings.describe, names))))


def workable(settings: Settings) -> Settings:
    """Return the settings without those that a student could not follow by hand."""
    kept = {name: value for name, value in settings.unusual().items() if name in _CAN_BE_STATED}
    wanted = {name: value for name, value in kept.items() if name not in _unworkable(settings)}
    return Settings().restoring(wanted)[0]


def conventions_in_words(run: Run) -> list[str]:
    """Describe the conventions in plain sentences, which reveal nothing about the solution."""
    end = _("Stop when no point causes an update.")
    if run.alpha is not None:
        score, start, update = _about_the_dual(run)
        return [score, start, _about_the_order(run), _when_to_update(run), update, end]
    return [*_about_the_score(run), _about_the_order(run), *_about_the_update(run), end]


def _times_y(size: float, y: str = "y") -> str:
    return y if size == 1 else f"{factor_text(size)}·{y}"


def _about_the_dual(run: Run) -> tuple[str, str, str]:
    """Describe the score, the start and the update of the dual form."""
    conventions = run.space.conventions
    score = "Σⱼ αⱼ·yⱼ·Gᵢⱼ + b" if conventions.x0 else "Σⱼ αⱼ·yⱼ·Gᵢⱼ"
    if conventions.threshold:
        score += f" − {factor_text(conventions.threshold)}"
    start = _("Start with every α = 0, and b = 0.")
    update = _("An update on point i adds {step} to αᵢ, and {of_the_bias} to b.")
    if not conventions.x0:
        start = _("Start with every α = 0.")
        update = _("An update on point i adds {step} to αᵢ. There is no bias.")
    of_the_bias = _times_y(float(conventions.eta * conventions.x0**2), "yᵢ")
    return (
        _("The score of point i is {score}. G is the Gram matrix: Gᵢⱼ = xᵢ·xⱼ.").format(
            score=score
        ),
        start,
        update.format(step=number_text(conventions.eta), of_the_bias=of_the_bias),
    )


def gram_table(run: Run) -> list[list[str]]:
    """Return the Gram matrix with its headings."""
    numbers = [str(k + 1) for k in range(len(run.data))]
    rows = zip(numbers, gram_matrices(run)[0].tolist(), strict=True)
    return [["G", *numbers], *([number, *map(number_text, row)] for number, row in rows)]


def answer_names(run: Run) -> list[str]:
    """Return the names of the numbers that a student hands in."""
    weights = Notation.of(run.space.conventions).names(run.data.features)
    return [*_alpha_names(run), *weights]


def _alpha_names(run: Run) -> list[str]:
    return [] if run.alpha is None else [subscripted("α", k + 1) for k in range(len(run.data))]


def task_in_words(run: Run) -> str:
    """Say what to write down, and what to hand in."""
    notation = Notation.of(run.space.conventions)
    names = ",\xa0".join(notation.names(run.data.features))
    if run.alpha is None:
        return _(
            "Write one line for each update: the point's row, its score before the update, and "
            "the new weights. You may not need every line. Hand in your final ({names})."
        ).format(names=names)
    weights = "(" + ",\xa0".join(subscripted("w", j + 1) for j in range(run.data.features)) + ")"
    formula = f"{weights} = Σᵢ αᵢ·yᵢ·xᵢ"
    if notation.x0 and not notation.has_b:
        formula += ", w₀ = b" + ("" if notation.x0 == 1 else f"/{factor_text(notation.x0)}")
    return _(
        "Write one line for each update: the point's row, its score before the update, and "
        "the new values. You may not need every line. Hand in your final α, and ({names}) "
        "from {formula}."
    ).format(names=names, formula=formula)


def _about_the_score(run: Run) -> list[str]:
    conventions = run.space.conventions
    notation = Notation.of(conventions)
    count = run.data.features
    products = [f"{subscripted('w', j)}{subscripted('x', j)}" for j in range(1, count + 1)]
    if notation.has_b:
        products.append("b")
    elif notation.x0:
        of_the_bias = "w₀" if notation.x0 == 1 else f"w₀·{factor_text(notation.x0)}"
        products = notation.arranged([of_the_bias, *products])
    score = " + ".join(products)
    if conventions.threshold:
        score += f" − {factor_text(conventions.threshold)}"
    start = run.space.vector(run.problem.start)
    assert start is not None
    numbers = notation.written(start.floats(), with_bias=bool(notation.x0))
    return [
        _("The score of a point is {score}.").format(score=score),
        _("Start with ({names}) = {numbers}.").format(
            names=", ".join(notation.names(count)),
            numbers=vector_text(numbers, _MOST_ENTRIES, number_text),
        ),
    ]


def _about_the_order(run: Run) -> str:
    sentence = _(
        "Visit the points in order, starting at row {row}. After the last row, return to row 1."
    )
    if run.settings.order is OrderKind.FIRST:
        then = _("After each update, begin again at row {row}.")
    else:
        then = _("After an update, continue with the next point.")
    return joined(sentence, then).format(row=run.settings.start_row)


def _when_to_update(run: Run) -> str:
    conventions = run.space.conventions
    if conventions.margin:
        sentence = _("Update on a point if y·score ≤ {margin}.")
        return sentence.format(margin=number_text(conventions.margin))
    if conventions.ties is Ties.MISTAKE:
        return _("Update on a point if y·score ≤ 0. So a score of 0 is always a mistake.")
    if conventions.ties is Ties.POSITIVE:
        return _(
            "Predict +1 if the score is 0 or more, and −1 otherwise. Update if the prediction is "
            "not y."
        )
    return _(
        "Predict +1 if the score is above 0, and −1 otherwise. Update if the prediction is not y."
    )


def _about_the_update(run: Run) -> list[str]:
    conventions = run.space.conventions
    eta = conventions.eta
    of_the_bias = eta * conventions.x0
    if conventions.bias_place is BiasPlace.APART:
        of_the_bias *= conventions.x0
    sentence = _("An update adds {step}·xⱼ to each wⱼ, and {of_the_bias} to {bias}.")
    if not conventions.x0:
        sentence = _("An update adds {step}·xⱼ to each wⱼ. There is no bias.")
    bias = "b" if conventions.bias_place is BiasPlace.APART else "w₀"
    return [
        _when_to_update(run),
        sentence.format(
            step=_times_y(float(eta)), of_the_bias=_times_y(float(of_the_bias)), bias=bias
        ),
    ]


def table_heading(run: Run) -> list[str]:
    bias = ["b"] if run.space.x0 else []
    values = answer_names(run) if run.alpha is None else [*_alpha_names(run), *bias]
    return [_("update"), _("row"), _("score"), *values]


def worked_table(run: Run) -> list[list[str]]:
    """Return a row for each update, with its score before and its weights after."""
    return [
        [str(step.t), str(step.row), number_text(step.score), *_numbers(run, step.after)]
        for step in run
    ]


def _numbers(run: Run, state: State) -> Iterable[str]:
    with_bias = bool(run.space.x0)
    if run.alpha is not None:
        dual = as_expansion(state)
        alphas = dual.alphas(np.arange(len(run.data))).tolist()
        return map(number_text, [*alphas, dual.b] if with_bias else alphas)
    w = run.space.vector(state)
    assert w is not None
    numbers = Notation.of(run.space.conventions).written(w.floats(), with_bias)
    return map(number_text, numbers.tolist())


def table_of_points(run: Run) -> list[list[str]]:
    """Return a heading, and a row for each point."""
    data = run.data
    heading = [_("row"), *(subscripted("x", j + 1) for j in range(data.features)), "y"]
    rows = zip(data.points.tolist(), data.labels.tolist(), strict=True)
    return [
        heading,
        *(
            [str(number), *map(number_text, point), run.space.label_text(label)]
            for number, (point, label) in enumerate(rows, 1)
        ),
    ]
