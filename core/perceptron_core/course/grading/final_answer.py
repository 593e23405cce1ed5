"""Final answers whose meaning depends on the run: a line, α, or a w for each class."""

import re
from dataclasses import replace

import numpy as np

from ...base.errors import InputError
from ...base.language import _
from ...exact.arrays import Floats
from ...learning.forms.notation import Notation
from ...runs.run import Run
from ..answer import BIAS, Answer, Kind
from .matching import matches_result
from .typed_weights import NAMED, final_weights
from .vocabulary import expresses_doubt, in_standard_words

_IN_BRACKETS = re.compile(r"[(\[]([^()\[\]]*+)[)\]]")
_NAME_OF_A_CLASS = re.compile(
    r"(?i)(?<![^\s,;])(?:(?:w|class)[_^ ]?)?\(?([^\s,;=:()\[\]]++)\)?\s*+[=:]\s*+(?=[(\[])"
)


def weights_or_alphas(answer: Answer, run: Run) -> Answer:
    """Decide what numbers without a name stand for. In the dual form they may be α."""
    count = len(run.data)
    alphas = replace(answer, kind=Kind.ALPHAS, names=())
    may_be_alphas = answer.length in (count, count + 1) and (answer.rows[0, :count] >= 0).all()
    if run.alpha is None or not may_be_alphas:
        return answer
    may_be_weights = run.linear and run.space.weight_count - answer.length in (0, not run.space.x0)
    if not may_be_weights or matches_result(alphas, run, Notation.of(run.space.conventions)):
        return alphas
    return replace(answer, doubt=_("Are these numbers α or w? Write “α =” or “w =” before them."))


def line_answer(numbers: Floats, run: Run, is_equation: bool) -> Answer:
    """Convert a line to weights. These are determined up to a factor, so use the one that fits."""
    names = (BIAS, *(f"w{k}" for k in range(1, len(numbers))))
    answer = Answer(numbers[None] + 0.0, names=names, source=_("from the line's equation"))
    if run.weights is None or not numbers.any():
        return answer
    notation = Notation.of(run.space.conventions)
    ours = answer.written(run.weights[None], notation)[0]
    factor = float(ours @ numbers / (numbers @ numbers))
    scaled = replace(answer, rows=factor * answer.rows + 0.0)
    if (factor > 0 or (is_equation and factor)) and matches_result(scaled, run, notation):
        return answer if matches_result(answer, run, notation) else scaled
    scores = run.data.labels * (run.space.points @ numbers[1:] + numbers[0])
    return replace(answer, rows=0.0 - answer.rows) if is_equation and scores.sum() < 0 else answer


def weights_of_each_class(text: str, run: Run) -> Answer:
    """Read one w for each class. They are in the order of the classes, unless they are named."""
    classes = [run.space.label_text(label).casefold() for label in run.data.class_labels.tolist()]
    names = [name.casefold() for name in _NAME_OF_A_CLASS.findall(text)]
    unnamed = _NAME_OF_A_CLASS.sub(" ", text)
    groups = _IN_BRACKETS.findall(unnamed)
    around = _IN_BRACKETS.sub(" ", unnamed) if groups else ""
    if re.search(r"\d", around) or expresses_doubt(in_standard_words(around)):
        raise InputError(_("With several classes, give one w for each class and no other numbers."))
    groups = groups or re.split(r"[;\n]", NAMED.sub(" ", text).strip())
    if len(groups) == len(names) and sorted(names) == sorted(classes):
        groups = [groups[names.index(name)] for name in classes]
    parts = [final_weights(group) for group in groups if group.strip()] or [final_weights("")]
    texts = tuple(text for part in parts for text in part.texts)
    return Answer(np.hstack([part.rows for part in parts]), texts=texts)
