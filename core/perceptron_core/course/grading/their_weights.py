"""A student's final weights in words, and the points that they misclassify."""

from fractions import Fraction

import numpy as np

from ...base.language import _
from ...exact.arrays import Floats
from ...exact.typed_numbers import typed
from ...exact.vector import Vector
from ...exact.writing import number_text, vector_text
from ...learning.forms.notation import Notation
from ...runs.run import Run
from ..answer import BIAS, Answer, Kind
from .matching import class_count

_MOST_WEIGHTS = 12
_MOST_NAMES = 5


def _normal_and_bias(numbers: Floats, answer: Answer, run: Run) -> tuple[Floats, Fraction | None]:
    """Return one w without its bias, and b if that is given, even where the run has none."""
    count = run.space.weight_count // class_count(run)
    notation = Notation.of(run.space.conventions)
    places = answer.places(count)
    is_b = BIAS in answer.names if places else notation.has_b
    if not places:
        places = notation.arranged(range(count)) if len(numbers) == count else [*range(1, count)]
    weights = np.zeros(count)
    weights[places] = numbers
    if 0 not in places:
        return weights[1:], None
    return weights[1:], typed(weights.item(0)) * (1 if is_b else notation.x0 or 1)


def _each_w(numbers: Floats, answer: Answer, run: Run) -> list[tuple[Floats, Fraction | None]]:
    return [_normal_and_bias(part, answer, run) for part in np.split(numbers, class_count(run))]


def _in_notation(normal: Floats, bias: Fraction | None, notation: Notation) -> str:
    text = f"w = {vector_text(normal, _MOST_WEIGHTS, number_text)}"
    if bias is None:
        return text
    if notation.has_b or not notation.x0:
        return f"{text}, b = {number_text(bias)}"
    names = notation.names(len(normal))
    listed = ", ".join(names if len(names) <= _MOST_NAMES else [names[0], "…", names[-1]])
    numbers = np.array(notation.arranged([float(bias / notation.x0), *normal.tolist()]))
    return f"({listed}) = {vector_text(numbers, _MOST_WEIGHTS, number_text)}"


def in_words(numbers: Floats, answer: Answer, run: Run) -> str:
    """Write a row of numbers in the notation of the problem."""
    if answer.kind is Kind.ALPHAS:
        count = len(run.data)
        text = f"α = {vector_text(numbers[:count], _MOST_WEIGHTS, number_text)}"
        return f"{text}, b = {number_text(numbers[count])}" if len(numbers) > count else text
    notation = Notation.of(run.space.conventions)
    texts = [_in_notation(normal, bias, notation) for normal, bias in _each_w(numbers, answer, run)]
    if run.space.is_binary:
        return texts[0]
    numbered = enumerate(texts[:_MOST_WEIGHTS], 1)
    return "; ".join(_("class {place}: {w}").format(place=k, w=text) for k, text in numbered)


def count_mistakes(answer: Answer, run: Run) -> int:
    space = run.space
    numbers = answer.rows[-1]
    if answer.kind is Kind.ALPHAS:
        alphas = Vector.of(map(typed, numbers[: space.count].tolist()))
        state = space.combination(np.arange(space.count), alphas)
        if not isinstance(state, Vector):
            return int(space.mistakes(state).sum())
        has_b = len(numbers) > space.count
        b = typed(numbers.item(-1)) if has_b else state[0] * space.conventions.x0
        each_w: list[tuple[Floats, Fraction | None]] = [(state.floats()[1:], b)]
    else:
        each_w = _each_w(numbers, answer, run)
    if space.is_binary:
        ((normal, bias),) = each_w
        w = Vector.of([0, *map(typed, normal.tolist())])
        scores = space.rows.signed_scores([w], space.conventions.threshold - (bias or 0))
        return int(space.are_mistakes(scores).sum())
    normals = np.array([normal for normal, _bias in each_w])
    biases = np.array([float(bias or 0) for _normal, bias in each_w])
    if not space.x0 and biases.any():  # no w of this run could hold them
        winners = (space.points @ normals.T + biases).argmax(axis=1)
        return int((run.data.class_labels[winners] != space.labels).sum())
    weights = np.column_stack([biases / (space.x0 or 1), normals])
    return int(space.mistakes(Vector.of(map(typed, weights.ravel().tolist()))).sum())
