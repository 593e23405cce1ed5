"""What the web player needs to mark a guess as the grader would: it has no engine of its own."""

from perceptron_core.base.language import _
from perceptron_core.learning.forms.words import notation_of
from perceptron_core.runs.snapshot import Snapshot
from perceptron_core.teaching.grading.answer import LEEWAY
from perceptron_core.teaching.questions.new_weights import candidates, hint
from perceptron_core.teaching.questions.question import Marking
from perceptron_core.teaching.questions.table import QUESTIONS, Asked

from ..graphics.text import rich
from ..graphics.theme import Theme


def markings(kind: Asked, now: Snapshot, theme: Theme) -> dict[str, object]:
    """Return the known guesses, or for weights the known vectors, each with what is said to it."""

    def said(marking: Marking) -> str:
        if marking.is_right:
            return rich(f"{marking.in_full} {_('Press Reveal to see it.')}", theme)
        return rich(marking.in_full, theme)

    if kind is not Asked.WEIGHTS or not now.upcoming:
        question = QUESTIONS[kind]
        known = {guess: said(question.mark(now, guess)) for guess in question.guesses(now)}
        otherwise = hint(now) if kind is Asked.WEIGHTS else ""
        return {"guesses": known, "otherwise": said(Marking(False, otherwise))}

    notation = notation_of(now.upcoming)
    step = now.upcoming

    def vectors(with_bias: bool) -> list[dict[str, object]]:
        found: list[dict[str, object]] = []
        for weights, marking in candidates(now, step, with_bias):
            if not marking.is_right:
                marking = Marking(False, f"{marking.text} {hint(now)}")
            numbers = notation.written(weights, with_bias).tolist()
            found.append({"weights": numbers, "says": said(marking)})
        return found

    return {
        "vectors": vectors(with_bias=True),
        "withoutBias": vectors(with_bias=False),
        "biasIsLast": notation.bias_is_last,
        "leeway": LEEWAY,
        "otherwise": said(Marking(False, hint(now))),
    }
