"""Reads a final answer in any of its forms: one w, a line's equation, α, or a w for each class."""

import re
from dataclasses import replace

import numpy as np

from ...base import parsers
from ...base.errors import InputError
from ...base.language import _
from ...base.numerals import in_ascii
from ...learning.forms.notation import Notation
from ...runs.run import Run
from .answer import BIAS, Answer, Kind
from .matching import matches_result
from .spellings import plainly
from .typed_weights import NAMED, bare, final_weights

_ALPHA = re.compile(r"(?i)(?<![a-z])(?:α|alphas?|a)_?\d*\s*[=:]")
_FEATURE = re.compile(r"(?i)(?<![a-z])x_?\^?\(?\d")
_FUNCTION = re.compile(r"(?i)^\s*(?:[fghy](?:\(x\))?\s*=)?\s*(?:sign|sgn)?\s*")
_TERM = re.compile(r"(?i)([+-])?([\d./]*)·?(?:x_?\^?\(?(\d+)\)?)?")
_IN_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_NAME_OF_A_CLASS = re.compile(r"(?i)(?:(?:w|class)[_^ ]?)?\(?([^\s,;=:()\[\]]+)\)?\s*[=:]\s*[(\[]")


def final_answer(given: object, run: Run) -> Answer:
    if not run.space.is_binary:
        return _of_each_class(given, run)
    text = plainly(given) if isinstance(given, str) else ""
    if _FEATURE.search(text):
        return _line(text, run)
    if _ALPHA.search(text):
        return _alphas(final_weights(_ALPHA.sub(" ", text)))
    _refuse_an_unclear_theta(text)
    try:
        answer = final_weights(text or given)
    except InputError as error:
        sentence = _("{cause} Write the weights as a list, or like w = (1, 2), b = −3.")
        raise InputError(sentence.format(cause=error)) from None
    return answer if run.alpha is None or NAMED.search(text) else _weights_or_alphas(answer, run)


def _refuse_an_unclear_theta(text: str) -> None:
    names = {name.lower() for name in NAMED.findall(text)}
    if names & {"theta", "θ"} and any(name.startswith("w") for name in names):
        raise InputError(
            _("Is θ the bias, or a threshold? Write the bias as b. A threshold θ makes b = −θ.")
        )


def _alphas(answer: Answer) -> Answer:
    return replace(answer, kind=Kind.ALPHAS, names=())


def _weights_or_alphas(answer: Answer, run: Run) -> Answer:
    """In the dual form, bare numbers may be either."""
    count = len(run.data)
    alphas = _alphas(answer)
    may_be_alphas = answer.length in (count, count + 1) and (answer.rows[0, :count] >= 0).all()
    if not may_be_alphas:
        return answer
    may_be_weights = run.linear and run.space.weight_count - answer.length in (0, not run.space.x0)
    if not may_be_weights or matches_result(alphas, run, Notation.of(run.space.conventions)):
        return alphas
    return replace(answer, doubt=_("Are these α, or w? Write α = … or w = … in front."))


def _terms(side: str, count: int) -> list[float]:
    """Return the constant and the coefficients of one side of an equation."""
    side = re.sub(r"\s+", "", side)
    while side[:1] == "(" and side[-1:] == ")":
        side = side[1:-1]
    sums = [0.0] * count
    done = 0
    for term in _TERM.finditer(side):
        sign, size, feature = term.groups()
        if not (size or feature):
            continue
        if term.start() != done or (done and not sign) or int(feature or 0) >= count:
            break
        number = parsers.named(_("answer"), parsers.number, size or 1)
        sums[int(feature or 0)] += -number if sign == "-" else number
        done = term.end()
    if not side or done < len(side):
        sentence = _("“{text:.40}” is not a line of these points. Write it like 2x1 + x2 − 3 = 0.")
        raise InputError(sentence.format(text=side))
    return sums


def _line(text: str, run: Run) -> Answer:
    """An equation fixes w only up to a factor, so the one is taken that comes closest to ours."""
    count = run.space.weight_count
    sides = [np.array(_terms(side, count)) for side in _FUNCTION.sub("", text).split("=", 1)]
    numbers = sides[0] - sum(sides[1:])
    names = (BIAS, *(f"w{k}" for k in range(1, count)))
    answer = Answer(numbers[None] + 0.0, names=names, source=_("from the line's equation"))
    if run.weights is None or not numbers.any():
        return answer
    notation = Notation.of(run.space.conventions)
    ours = answer.written(run.weights[None], notation)[0]
    factor = float(ours @ numbers / (numbers @ numbers))
    scaled = replace(answer, rows=factor * answer.rows + 0.0)
    is_equation = len(sides) > 1
    if (factor > 0 or (is_equation and factor)) and matches_result(scaled, run, notation):
        return answer if matches_result(answer, run, notation) else scaled
    scores = run.data.labels * (run.space.points @ numbers[1:] + numbers[0])
    return replace(answer, rows=0.0 - answer.rows) if is_equation and scores.sum() < 0 else answer


def _of_each_class(given: object, run: Run) -> Answer:
    """The classes come in their order, unless each w has the name of its own."""
    if not isinstance(given, str):
        return final_weights(np.ravel(np.asarray(given, object)))
    text = in_ascii(given)
    groups = _IN_BRACKETS.findall(text) or re.split(r"[;\n]", NAMED.sub(" ", bare(text)).strip())
    classes = [run.space.label_text(label).casefold() for label in run.data.class_labels.tolist()]
    names = [name.casefold() for name in _NAME_OF_A_CLASS.findall(bare(text))]
    if len(groups) == len(names) and sorted(names) == sorted(classes):
        groups = [groups[names.index(name)] for name in classes]
    parts = [final_weights(group) for group in groups if group.strip()] or [final_weights("")]
    texts = tuple(text for part in parts for text in part.texts)
    return Answer(np.hstack([part.rows for part in parts]), texts=texts)
