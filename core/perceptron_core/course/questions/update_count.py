"""The question that asks for T, the number of updates in the whole run."""

import numpy as np

from ...base.language import N_, _
from ...base.phrases import as_sentences, joined
from ...explain.verdict import ceiling_text, verdict
from ...learning.engine.outcome import Outcome
from ...learning.forms.algorithm import Updates
from ...runs.run import Run
from ...runs.snapshot import Snapshot
from ..answer import Answer
from .question import Alternative, Marking, Question, whole_number


def is_endless(run: Run) -> bool:
    """Return whether it is proved that the run would never stop without a limit."""
    if run.outcome is not Outcome.LIMIT or run.settings.stop_after_correct:
        return False
    if run.cycle or run.algorithm.updates is Updates.ON_EVERY_VISIT:
        return True
    # A rule with its own update condition may stop although mistakes are left.
    return run.algorithm.updates is Updates.ON_MISTAKES and run.problem.cannot_converge


def _answer(now: Snapshot) -> str:
    run = now.run
    if run.outcome is not Outcome.CONVERGED:
        return verdict(run).in_words
    if not run.bound:
        return as_sentences(f"T = {run.updates:,}")
    sentence = _("T = {count:,}, and the bound is {bound}.")
    return sentence.format(count=run.updates, bound=ceiling_text(run))


def _mark_never(now: Snapshot) -> Marking:
    run = now.run
    if is_endless(run):
        return Marking(True, _answer(now))
    if run.outcome is Outcome.LIMIT:
        return _wrong(
            run, _("The run reaches its limit. Without the limit, it might still stop later.")
        )
    if run.trace.is_rounded:
        return _wrong(run, _("This run does stop, because its weights are rounded."))
    return _wrong(run, _("This run does stop."))


def _mark(now: Snapshot, guess: Answer) -> Marking:
    number = whole_number(guess)
    if number == now.run.updates:
        return Marking(True, _answer(now))
    return wrong_number(now.run, number, f"{number:,}")


def wrong_number(run: Run, number: float, written: str) -> Marking:
    """Say what is wrong with a number that is not T. It is quoted as `written`."""
    if is_endless(run):
        return Marking(False, _("Will this run ever stop?"))
    if run.bound is not None and number > run.bound:
        sentence = _("The run cannot take {count} updates, in any order of the points.")
    elif number > run.updates and run.outcome is Outcome.LIMIT:
        sentence = _("The run reaches its limit before {count} updates.")
    elif number > run.updates:
        sentence = _("It takes fewer than {count} updates.")
    else:
        sentence = _("It takes more than {count} updates.")
    return _wrong(run, sentence.format(count=written))


def _wrong(run: Run, sentence: str) -> Marking:
    if run.bound is None:
        return Marking(False, sentence)
    bound = _("The bound is {bound}.").format(bound=ceiling_text(run))
    return Marking(False, joined(sentence, bound))


QUESTION = Question(
    N_("T, the number of updates"),
    suits=lambda run: True,
    prompt=lambda now: _("How many updates will the whole run take?"),
    boxes=lambda now: ["T"],
    mark=_mark,
    answer=_answer,
    known=lambda now: [(np.array([now.run.updates], float), Marking(True, _answer(now)))],
    alternative=Alternative(N_("It never stops"), _mark_never),
)
