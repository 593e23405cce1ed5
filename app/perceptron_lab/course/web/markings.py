"""The web player has no engine, so it is handed all that the grader could say to a guess."""

import math

from perceptron_core.base import limits
from perceptron_core.course.grading.answer import LEEWAY
from perceptron_core.course.questions import next_row, update_count
from perceptron_core.course.questions.new_weights import candidates, wrong_weights
from perceptron_core.course.questions.question import Marking
from perceptron_core.course.questions.table import QUESTIONS
from perceptron_core.learning.forms.notation import Notation
from perceptron_core.learning.forms.words import notation_of
from perceptron_core.runs.moment import Asked
from perceptron_core.runs.snapshot import Snapshot

from ...graphics.maths import as_text
from ...graphics.text import rich
from ...graphics.theme import Theme

_BLANK = "BLANK"
"""Where this stands in a reply, the player puts the guess, or what follows from it."""


class _Replies:
    def __init__(self, kind: Asked, now: Snapshot, theme: Theme) -> None:
        self._question = QUESTIONS[kind]
        self._now = now
        self._theme = theme

    def said(self, marking: Marking) -> str:
        return rich(marking.in_full, self._theme, as_text)

    def to(self, guess: str) -> str:
        return self.said(self._question.reply_to(self._now, guess))

    def about_a_number(
        self, ranges: list[tuple[int, Marking]], least: int, most: int
    ) -> dict[str, object]:
        """A whole number that is not known gets the reply of the first range that reaches it."""
        return {
            "guesses": {guess: self.to(guess) for guess in self._question.guesses(self._now)},
            "ranges": [[end, self.said(marking)] for end, marking in ranges],
            "limits": [least, most],
            "unreadable": self.to(_BLANK).replace(_BLANK.lower(), _BLANK),
        }

    def about_the_row(self) -> object:
        data = self._now.run.data
        most = limits.ROW_NUMBER
        is_complete = len(data) <= next_row.MOST_GUESSES
        last = 0 if is_complete else data.row_number(len(data) - 1)
        ranges = [(last, Marking(False, "")), (most, Marking(False, next_row.no_such_row(_BLANK)))]
        return self.about_a_number(ranges, 1, most) | {"names": next_row.names_of_a_row()}

    def about_the_updates(self) -> object:
        run = self._now.run
        most = update_count.LARGEST_GUESS
        bound = most if run.bound is None else min(most, math.floor(run.bound))
        ends = (run.updates - 1, bound, most)
        ranges = [(end, update_count.wrong_number(run, end, _BLANK)) for end in ends]
        return self.about_a_number(ranges, 0, most)

    def about_the_weights(self) -> object:
        now = self._now
        step = now.upcoming
        if not step:
            return {"always": self.to("")}
        assert step.weights_before is not None
        notation = notation_of(step)

        def reply(marking: Marking) -> str:
            return self.said(marking if marking.is_right else wrong_weights(now, marking, _BLANK))

        def known(with_bias: bool) -> dict[str, object]:
            assert step and step.weights_before is not None
            vectors = [
                {"weights": notation.written(weights, with_bias).tolist(), "says": reply(marking)}
                for weights, marking in candidates(now, step, with_bias)
            ]
            before = notation.written(step.weights_before, with_bias).tolist()
            return {"before": before, "vectors": vectors}

        return {
            "withBias": known(with_bias=True),
            "withoutBias": known(with_bias=False),
            "biasIsLast": notation.bias_is_last,
            "biasFactors": _bias_factors(notation),
            "leeway": LEEWAY,
            "otherwise": reply(Marking(False, "")),
            "wrongCount": self.to(", ".join("1" * (len(step.weights_before) + 1))),
            "unreadable": self.to(_BLANK),
        }


def _bias_factors(notation: Notation) -> dict[str, float]:
    """A bias that is named b or w0 is so many times the one that the course writes."""
    x0 = float(notation.x0)
    return {"b": 1, "w0": 1 / x0} if notation.has_b else {"b": x0, "w0": 1}


def markings(kind: Asked, now: Snapshot, theme: Theme) -> object:
    replies = _Replies(kind, now, theme)
    if kind is Asked.WEIGHTS:
        return replies.about_the_weights()
    return replies.about_the_row() if kind is Asked.ROW else replies.about_the_updates()
