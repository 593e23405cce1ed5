"""Selection of problems to solve on paper, which are short and reveal common errors."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import numpy as np

from ..base.errors import InputError
from ..base.job import UNWATCHED, Job
from ..base.language import _
from ..data.dataset import Dataset
from ..data.generators import Recipe
from ..learning.engine.learn import follow_rule
from ..learning.engine.outcome import Outcome
from ..learning.engine.problem import Problem
from ..learning.forms.algorithm import Updates
from ..learning.settings.settings import Settings
from ..learning.spaces.conventions import Ties
from ..learning.spaces.order import OrderKind
from .run import Run

_MOST_DRAWN = 2_000
_COMPARED = 4
_ROOM_FOR_AN_ERROR = 3  # a run with a common error may take this many times the most updates


def generated_points(
    recipe: Recipe, settings: Settings, seed: int, job: Job = UNWATCHED
) -> Dataset:
    """Generate the points. If a range for T is given, the settings affect which are chosen."""
    if not recipe.updates:
        return recipe.generate(seed)
    mistaken = _mistaken_settings(settings, _ROOM_FOR_AN_ERROR * recipe.updates[1])
    best = None
    most_shown = -1
    for run in islice(_runs_in_range(recipe, settings, seed, job), _COMPARED):
        shown = _distinct_wrong_answers(run, mistaken)
        if shown > most_shown:
            best = run.data
            most_shown = shown
        if shown > len(mistaken):
            break
    if not best:
        sentence = _(
            "No problem of {points} points was found that takes {least} to {most} updates under "
            "these settings. Widen the range, or change the number of points."
        )
        least, most = recipe.updates
        raise InputError(sentence.format(points=recipe.points, least=least, most=most))
    return best


def _run(data: Dataset, settings: Settings) -> Run:
    return Run(follow_rule(Problem(data, settings), UNWATCHED))


def _runs_in_range(recipe: Recipe, settings: Settings, seed: int, job: Job) -> Iterator[Run]:
    assert recipe.updates
    least, most = recipe.updates
    if settings.chosen_algorithm.updates is Updates.ON_EVERY_VISIT:
        raise InputError(
            _("This algorithm never stops by itself, so you cannot choose the number of updates.")
        )
    limited = settings.changed(max_updates=min(most + 1, settings.max_updates or most + 1))
    for data in islice(recipe.draws(seed), _MOST_DRAWN):
        job.tick(_("Looking for a problem"))
        run = _run(data, limited)
        if run.outcome is Outcome.CONVERGED and least <= run.updates <= most:
            yield run


def _mistaken_settings(settings: Settings, most_updates: int) -> list[Settings]:
    """Return the settings that students often follow by mistake, such as another order."""
    other_ties = Ties.POSITIVE if settings.ties is Ties.MISTAKE else Ties.MISTAKE
    other_order = OrderKind.CYCLIC if settings.order is OrderKind.FIRST else OrderKind.FIRST
    mistaken = []
    for change in (
        {"ties": other_ties},
        {"order": other_order},
        {"x0": 0 if settings.x0 else 1},
        {"max_passes": 1},
    ):
        with suppress(InputError):  # this algorithm has no such setting
            mistaken.append(settings.changed(max_updates=most_updates, **change))
    return mistaken


def _distinct_wrong_answers(run: Run, mistaken: list[Settings]) -> int:
    """Count the different wrong answers that the common errors give.

    Writing the bias in the wrong place counts as one more error. An answer whose weights are all
    within η of the right ones could be a careless mistake, and is not counted.
    """
    right = _last_w(run)
    answers = {right, tuple(np.roll(right, -1).tolist())}
    for settings in mistaken:
        with suppress(InputError):  # a start without w₀ does not suit a run with a bias
            answers.add(_last_w(_run(run.data, settings)))
    gaps = (np.abs(np.subtract(each, right)).max(initial=0) for each in answers)
    return sum(gap > run.problem.eta for gap in gaps)


def _last_w(run: Run) -> tuple[float, ...]:
    w = run.space.vector(run.trace.state(run.updates))
    return () if w is None else tuple(w.floats().tolist())
