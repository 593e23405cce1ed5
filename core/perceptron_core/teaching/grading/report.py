"""Whether a student's answer is right, and if not, why."""

from dataclasses import asdict, dataclass
from fractions import Fraction
from typing import Any

from ...base.disk import FilePath
from ...base.errors import InputError
from ...base.job import UNWATCHED, Job
from ...base.text import counted
from ...exact.typed_numbers import typed
from ...exact.vector import Vector
from ...files.tables.options import ReadOptions
from ...files.tables.reader import read_table
from ...learning.forms.words import vector
from ...runs.lab import Lab
from ...runs.run import Run
from ..narration import narrate
from .answer import Answer, table_of_weights
from .search import Comparison, Explanation, bias_unit, explanations


@dataclass(frozen=True)
class Report:
    matches: bool
    separates: bool
    first_wrong: int | None
    explanations: list[Explanation]
    lines: list[str]
    """For people, in the marks of `base.marks`."""

    def summary(self) -> dict[str, Any]:
        """The dictionary that `perceptron-lab check --json` prints."""
        return {name: value for name, value in asdict(self).items() if name != "lines"}


def weight_count(lab: Lab) -> int:
    return lab.settings.start_lengths(lab.data.features)[0]


def check_answer(lab: Lab, answer: Answer, job: Job = UNWATCHED) -> Report:
    answer = answer.in_order(weight_count(lab), lab.settings.show_bias != "first")
    run, comparison = lab.train(job), Comparison(answer, lab.settings)
    if not run.linear or (run.weights is None and not answer.is_table):
        raise InputError("This run's result is not one list of weights, so there is none to check.")
    if comparison.length not in (count := run.linear.dimensions, count - 1):
        raise InputError(
            f"The answer has {counted(comparison.length, 'weight')}, but these points need "
            f"{count:,}: the bias and one for each feature."
        )
    first_wrong = None
    if answer.is_table:
        matches, first_wrong, lines = _about_table(run, comparison)
    else:
        assert run.weights is not None
        matches = bool(comparison.agreements(run, run.weights[None], comparison.usual)[0])
        written = comparison.usual.written(run.weights[None], count, bias_unit(run))[0]
        ours = f"«bad|It differs.» These settings give {vector(written, 12)}."
        lines = ["«good|Your answer matches.»" if matches else ours]
    wrong = _mistakes(run, comparison)
    lines.append(
        f"As written, your final weights get {counted(wrong, 'point')} wrong."
        if wrong
        else "Your final weights separate the points."
    )
    found = [] if matches or lab.rule else explanations(lab, run, comparison, job)
    if not (matches or found or answer.is_table):
        lines.append(
            "None of the usual conventions gives them. Check your table, to find the step."
        )
    return Report(matches, not wrong, first_wrong, found, lines)


def _about_table(run: Run, comparison: Comparison) -> tuple[bool, int | None, list[str]]:
    right, reaches_end, snapshot = comparison.table_against(run, comparison.usual)
    arithmetic = narrate(snapshot) if snapshot else ["The run has ended before that row."]
    if right < len(comparison.answer.rows):
        return (
            False,
            right + 1,
            [f"«bad|Row {right + 1:,} is the first that differs.»", *arithmetic],
        )
    if reaches_end:
        return True, None, ["«good|Your table matches.»"]
    return False, None, ["«unfinished|Every row is right, but the run goes on:»", *arithmetic]


def _mistakes(run: Run, comparison: Comparison) -> int:
    """Of their last weights, read as the settings write them."""
    assert run.linear
    weights = list(map(typed, comparison.answer.rows[-1]))
    if len(weights) < run.linear.dimensions:
        weights.insert(0, Fraction(0))
    elif comparison.usual.is_last:
        weights.insert(0, weights.pop())
    if run.settings.show_bias == "apart" and run.settings.x0:
        weights[0] /= run.space.conventions.x0
    scores = run.space.rows.signed_scores([Vector.of(weights)], run.space.conventions.threshold)
    return int(run.space.are_mistakes(scores).sum())


def answer_in(origin: FilePath | bytes, lab: Lab) -> Answer:
    """A table of their weights."""
    count = weight_count(lab)
    table = read_table(origin, ReadOptions())
    has_bias = lab.settings.x0 or any(name.lower() in ("w0", "w₀") for name in table.names)
    return table_of_weights(table, count if has_bias else count - 1)


def adopted_reading(explanation: Explanation) -> dict[str, Any]:
    """The setting that writes the weights as they do, where there is one."""
    places = [place for place in ("first", "last") if f"bias {place}" in explanation.reading]
    return {"show_bias": places[0]} if places else {}
