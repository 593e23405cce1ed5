"""One step in numbers.

The text has two marks: w_{t} is a subscript, and «role|text» gives text the colour of a role.
"""

import numpy as np

from ..arrays import Floats, Ints
from ..decimals import counted, short_text, vector_text
from ..hypothesis import Hypothesis, Linear
from ..run import Run, Step
from .moment import Moment, errors_are_quick

_MOST_TERMS = 4


def _number(value: float) -> str:
    """In full if it is short enough to be checked by hand."""
    is_short = float(f"{value:.8g}") == value
    return short_text(value, 8 if is_short else 5).replace(",", "")


def _factor(value: float) -> str:
    return f"({_number(value)})" if value < 0 else _number(value)


def _vector(values: Floats, most: int = 5) -> str:
    return vector_text(values, most, _number)


def _sign(label: int) -> str:
    return "+1" if label > 0 else "−1"


def narrate(moment: Moment) -> list[str]:
    run, step = moment.run, moment.step
    if step is None:
        lines = _start(moment)
    elif run.settings.form.is_batch:
        lines = _batch(moment, step)
    elif run.settings.form.is_dual:
        lines = _dual(moment, step)
    else:
        lines = _primal(moment, step)
    lines[0] += f"«quiet|{_standing(moment)}»"
    if run.companion and isinstance(moment.companion, Linear):
        errors = ""
        if errors_are_quick(run):
            errors = ", " + counted(int(run.companion.errors(np.array([moment.t]))[0]), "error")
        name, weights = run.settings.algorithm.capitalize(), _vector(moment.companion.weights)
        lines.append(f"«companion|{name}: {weights}», {run.companion.describe(moment.t)}{errors}")
    return lines


def why_no_line(hypothesis: Hypothesis) -> list[str]:
    """Nothing if there is one."""
    if hypothesis.slope:
        return []
    if not hypothesis.bias:
        return ["No line: w = 0, so every score is 0."]
    return [f"No line: only the bias is not 0, so every score is {short_text(hypothesis.bias)}."]


def _standing(moment: Moment) -> str:
    if moment.mistakes is None or moment.loss is None:
        return ""
    mistakes = counted(int(moment.mistakes.sum()), "mistake")
    return f"  ·  {'leaves ' if moment.t else ''}{mistakes}, loss {short_text(moment.loss)}"


def _start(moment: Moment) -> list[str]:
    run = moment.run
    if run.settings.form.is_dual or not isinstance(moment.after, Linear):
        start = "«after|α = 0, b = 0»"
    else:
        start = f"«after|w_{{0}} = {_vector(moment.after.weights)}», bias weight first"
    if not run.updates:
        upcoming = "No update is made."
    elif run.trace.rows is None:
        upcoming = "Step forward to add up all the mistakes."
    else:
        upcoming = f"Step forward to update on row {run.data.row_number(run.trace.rows[0]):,}."
    return ["«title|Start»", start, f"«quiet|{upcoming}»"]


def _title(moment: Moment, subject: str) -> str:
    return f"«title|Update {moment.t:,}: {subject}»"


def _why_wrong(run: Run, step: Step) -> str:
    assert step.score is not None and step.label is not None
    if step.score or run.settings.ties == "mistake":
        return f"so y·score = {_number(step.score * step.label)} ≤ 0: a mistake"
    return f"which counts as {_sign(run.settings.sign_of_zero)}, not y: a mistake"


def _sum(moment: Moment, step: Step, symbols: str, values: str) -> str:
    assert step.weights_before is not None and step.weights_after is not None
    t = moment.t
    return (
        f"«after|w_{{{t}}}» = «before|w_{{{t - 1}}}» + «step|{symbols}» = "
        f"«before|{_vector(step.weights_before)}» + «step|{values}» = "
        f"«after|{_vector(step.weights_after)}»"
    )


def _primal(moment: Moment, step: Step) -> list[str]:
    assert step.point is not None and step.label and step.weights_before is not None
    settings = moment.run.settings
    x = _vector(np.append(settings.x0, step.point))
    return [
        _title(moment, f"row {step.row:,}, y = {_sign(step.label)}"),
        f"score = «before|w_{{{moment.t - 1}}}»·x = «before|{_vector(step.weights_before)}»·{x} = "
        f"{_number(step.score or 0)}, {_why_wrong(moment.run, step)}",
        _sum(moment, step, "η·y·x", f"{_number(settings.eta)}·({_sign(step.label)})·{x}"),
    ]


def _batch(moment: Moment, step: Step) -> list[str]:
    run = moment.run
    assert run.trace.batch_sizes is not None and moment.added is not None
    rows = ", ".join(map(str, run.data.row_numbers(moment.chosen[:12]).tolist()))
    more = ", …" if len(moment.chosen) > 12 else ""
    listed = f": {'rows' if len(moment.chosen) > 1 else 'row'} {rows}" if rows else ""
    return [
        _title(moment, f"{counted(int(run.trace.batch_sizes[moment.t - 1]), 'mistake')} at once"),
        f"The mistakes of «before|w_{{{moment.t - 1}}}»{listed}{more}",
        _sum(moment, step, "η·Σ y·x", _vector(moment.added)),
    ]


def _signed_terms(run: Run, alpha: Floats, support: Ints, factors: list[str]) -> str:
    """Σ α·y·factor, with each y written as the sign in front of its term."""
    terms = [
        f"{'+' if run.data.labels[j] > 0 else '−'} {_number(alpha[j])}·{factor}"
        for j, factor in zip(support, factors, strict=False)
    ]
    text = " ".join(terms + (["+ …"] if len(support) > len(factors) else [])) or "0"
    return text.removeprefix("+ ")


def _dual(moment: Moment, step: Step) -> list[str]:
    run, index = moment.run, step.index
    assert index is not None and step.label and moment.alpha is not None
    eta, alpha = run.settings.eta, moment.alpha
    earlier = alpha.copy()
    earlier[index] = run.alpha_of(np.rint(alpha[index] / eta) - 1)
    support = np.flatnonzero(earlier > 0)
    gram = run.space.gram(support, np.array([index]))[:, 0]
    if len(support) > _MOST_TERMS:  # those that are written out should be those that matter
        order = np.argsort(-abs(earlier[support] * gram), kind="stable")
        support, gram = support[order], gram[order]
    terms = _signed_terms(run, earlier, support, list(map(_factor, gram[:_MOST_TERMS])))
    letter, bias = "G" if run.linear else "K", moment.before.bias
    lines = [
        _title(moment, f"row {step.row:,}, y = {_sign(step.label)}"),
        f"score = Σ α_{{j}}y_{{j}}{letter}_{{j,{step.row}}} + b = "
        f"«before|{terms} + {_factor(bias)}» = {_number(step.score or 0)}, {_why_wrong(run, step)}",
        f"«after|α_{{{step.row}}}» = «before|{_number(earlier[index])}» + «step|{_number(eta)}» = "
        f"«after|{_number(alpha[index])}»,  «after|b» = «before|{_number(bias)}» + "
        f"«step|{_factor(eta * step.label * run.settings.x0**2)}» = "
        f"«after|{_number(moment.after.bias)}»,  α = {_vector(alpha, 8 if len(alpha) <= 8 else 4)}",
    ]
    if step.weights_after is not None:
        support = np.flatnonzero(alpha > 0)
        points = [_vector(x, 3) for x in run.problem.points[support[: _MOST_TERMS - 1]]]
        lines.append(
            f"«after|w» = Σ α·y·x = {_signed_terms(run, alpha, support, points)} = "
            f"«after|{_vector(step.weights_after[1:])}»"
        )
    return lines
