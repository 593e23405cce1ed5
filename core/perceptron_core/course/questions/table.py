"""The table of all questions that the engine can mark."""

from ...runs.moment import Asked
from ...runs.run import Run
from . import new_weights, next_row, score, update_count
from .question import Question

QUESTIONS: dict[Asked, Question] = {
    Asked.ROW: next_row.QUESTION,
    Asked.WEIGHTS: new_weights.QUESTION,
    Asked.SCORE: score.QUESTION,
    Asked.UPDATES: update_count.QUESTION,
}


def kind_for(run: Run, wanted: Asked) -> Asked:
    """Return the `wanted` question if it can be asked about this run, or else one that can."""
    return wanted if QUESTIONS[wanted].suits(run) else Asked.UPDATES
