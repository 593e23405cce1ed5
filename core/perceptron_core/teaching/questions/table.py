"""This table has every question that the engine can mark."""

from ...base.word import Word
from ...runs.run import Run
from . import new_weights, next_row, update_count
from .question import Question


class Asked(Word):
    """This says what a page, or the window, asks for."""

    NOTHING = ""
    ROW = "mistake"
    WEIGHTS = "weights"
    UPDATES = "updates"
    OPEN = "open"
    """The author's own question has no marking."""
    CHOICE = "choice"
    """The author's own question has choices."""


QUESTIONS: dict[Asked, Question] = {
    Asked.ROW: next_row.QUESTION,
    Asked.WEIGHTS: new_weights.QUESTION,
    Asked.UPDATES: update_count.QUESTION,
}


def kind_for(run: Run, wanted: Asked) -> Asked:
    """A question that does not suit the run gives way to one that suits every run."""
    return wanted if QUESTIONS[wanted].suits(run) else Asked.UPDATES
