"""Says whether a student's answer is right, and if not, why."""

from dataclasses import dataclass
from typing import Any

from ...base.errors import InputError
from ...base.job import UNWATCHED, Job
from ...base.language import _, ngettext
from ...exact.writing import number_text, vector_text
from ...learning.forms.notation import Notation
from ...runs.lab import Lab
from ...runs.run import Run
from ..narration import narrate
from .answer import Answer
from .explanation import Explanation
from .matching import match_table, matches_result
from .search import explanations

_MOST_WEIGHTS = 12


@dataclass(frozen=True)
class Report:
    matches: bool
    separates: bool
    first_wrong: int | None
    explanations: list[Explanation]
    lines: list[str]
    """These are for people, in the marks of `base.marks`."""

    def summary(self) -> dict[str, Any]:
        """Return the dictionary that `perceptron-lab check --json` prints."""
        return {
            "matches": self.matches,
            "separates": self.separates,
            "first_wrong": self.first_wrong,
            "explanations": [each.summary() for each in self.explanations],
        }


def check_answer(lab: Lab, answer: Answer, job: Job = UNWATCHED) -> Report:
    run = lab.train(job)
    _require_comparable(answer, run, lab.weight_count)
    notation = Notation.of(run.space.conventions)
    answer = answer.in_order(lab.weight_count, notation)
    first_wrong = None
    if answer.is_table:
        matches, first_wrong, lines = _about_a_table(answer, run, notation)
    else:
        matches = matches_result(answer, run, notation)
        lines = [_("«good|Your answer matches.»") if matches else _our_result(run, notation)]

    theirs = notation.read(answer.rows[-1].tolist(), lab.weight_count)
    scores = run.space.rows.signed_scores([theirs], run.space.conventions.threshold)
    wrong = int(run.space.are_mistakes(scores).sum())
    lines.append(_about_mistakes(wrong))

    found = [] if matches or lab.rule else explanations(lab, run, answer, job)
    if not (matches or found or answer.is_table):
        lines.append(
            _("None of the usual conventions gives them. Check your table, to find the step.")
        )
    return Report(matches, not wrong, first_wrong, found, lines)


def _require_comparable(answer: Answer, run: Run, count: int) -> None:
    if not run.linear or (run.weights is None and not answer.is_table):
        raise InputError(
            _("This run's result is not one list of weights, so there is none to check.")
        )
    if answer.length not in (count, count - 1):
        sentence = ngettext(
            "The answer has {length:,} weight, but these points need {count:,}: "
            "the bias and one for each feature.",
            "The answer has {length:,} weights, but these points need {count:,}: "
            "the bias and one for each feature.",
            answer.length,
        )
        raise InputError(sentence.format(length=answer.length, count=count))


def _our_result(run: Run, notation: Notation) -> str:
    assert run.weights is not None
    weights = vector_text(notation.written(run.weights), _MOST_WEIGHTS, number_text)
    return _("«bad|It differs.» These settings give {weights}.").format(weights=weights)


def _about_a_table(
    answer: Answer, run: Run, notation: Notation
) -> tuple[bool, int | None, list[str]]:
    """Return whether the table matches, its first wrong row, and the lines that say so."""
    match = match_table(answer, run, notation)
    is_all_right = match.right_rows == len(answer.rows)
    if is_all_right and match.reaches_end:
        return True, None, [_("«good|Your table matches.»")]
    following = match.next_step(run)
    arithmetic = narrate(following) if following else [_("The run has ended before that row.")]
    if is_all_right:
        return (
            False,
            None,
            [_("«unfinished|Every row is right, but the run goes on:»"), *arithmetic],
        )
    row = match.right_rows + 1
    heading = _("«bad|Row {row:,} is the first that differs.»").format(row=row)
    return False, row, [heading, *arithmetic]


def _about_mistakes(wrong: int) -> str:
    if not wrong:
        return _("Your final weights separate the points.")
    sentence = ngettext(
        "As written, your final weights get {count:,} point wrong.",
        "As written, your final weights get {count:,} points wrong.",
        wrong,
    )
    return sentence.format(count=wrong)
