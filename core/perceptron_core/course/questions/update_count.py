"""Asks for T, the number of updates that the whole run takes."""

from ...base import parsers
from ...base.language import N_, _
from ...base.phrases import as_sentences, joined
from ...explain.verdict import ceiling_text, verdict
from ...learning.engine.outcome import Outcome
from ...learning.forms.form import Updates
from ...runs.run import Run
from ...runs.snapshot import Snapshot
from .question import Marking, Question

LARGEST_GUESS = 10**15


def _words_for_never() -> list[str]:
    return ["never", "inf", "infinite", "infinity", "∞", _("never").lower()]


def is_endless(run: Run) -> bool:
    """Tell whether it is proved that the run would never stop, if we did not cut it off."""
    if run.outcome is not Outcome.LIMIT or run.settings.stop_after_correct:
        return False
    if run.cycle or run.form.updates is Updates.ON_EVERY_VISIT:
        return True
    # A rule that decides for itself may come to rest although mistakes are left.
    return run.form.updates is Updates.ON_MISTAKES and run.problem.cannot_converge


def _answer(now: Snapshot) -> str:
    run = now.run
    if run.outcome is not Outcome.CONVERGED:
        return verdict(run).in_words
    if not run.bound:
        return as_sentences(f"T = {run.updates:,}")
    sentence = _("T = {count:,}, and the proof allows {bound}.")
    return sentence.format(count=run.updates, bound=ceiling_text(run))


def _mark(now: Snapshot, guess: str) -> Marking:
    run = now.run
    if guess.strip().lower() in _words_for_never():
        if is_endless(run):
            return Marking(True, _answer(now))
        if run.outcome is Outcome.LIMIT:
            return _wrong(run, _("It is cut off at its limit, and nothing here proves it endless."))
        if run.trace.is_rounded:
            return _wrong(run, _("It does end here, where its weights are rounded."))
        return _wrong(run, _("It does end."))

    number = parsers.named("T", parsers.whole(0, LARGEST_GUESS), guess)
    if number == run.updates:
        return Marking(True, _answer(now))
    return wrong_number(run, number, f"{number:,}")


def wrong_number(run: Run, number: int, written: str) -> Marking:
    """Say what is wrong with a number that is not T. It is quoted as `written`."""
    if is_endless(run):
        return Marking(False, _("Will it ever be without an update to make?"))
    if run.bound is not None and number > run.bound:
        sentence = _("No order of the rows could take {count}.")
    elif number > run.updates and run.outcome is Outcome.LIMIT:
        sentence = _("It is cut off at its limit, before {count}.")
    elif number > run.updates:
        sentence = _("It takes fewer than {count}.")
    else:
        sentence = _("It takes more than {count}.")
    return _wrong(run, sentence.format(count=written))


def _wrong(run: Run, sentence: str) -> Marking:
    if run.bound is None:
        return Marking(False, sentence)
    bound = _("The proof allows {bound}.").format(bound=ceiling_text(run))
    return Marking(False, joined(sentence, bound))


QUESTION = Question(
    N_("T, the number of updates"),
    lambda run: True,
    lambda now: _("How many updates will the whole run take?"),
    _mark,
    _answer,
    lambda now: [str(now.run.updates), *_words_for_never()],
)
