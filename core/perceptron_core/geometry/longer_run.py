"""Lengthening of a run that is too short to watch, by adding points near its boundary."""

import math

import numpy as np

from ..base.errors import InputError
from ..base.job import Job
from ..base.language import _
from ..data.dataset import Dataset
from ..exact.geometry import foot, round_step, snap
from ..learning.engine.outcome import Outcome
from ..runs.lab import Lab
from ..runs.run import Run
from .run_geometry import RunGeometry

SHORT_RUN = 3
"""The number of updates up to which a run is too short to be worth playing."""

_WATCHABLE = range(10, 31)
_MOST_POINTS = 200
_TRIES = 400
_PAIRS = 2
_MOST_TURN = 0.6  # radians from w_f
_GAPS = (0.02, 0.04, 0.08, 0.16, 0.32)  # from the line, as fractions of the points' extent
_GRID = 0.02  # of the points' extent


def can_be_lengthened(run: Run) -> bool:
    """Return whether this is a short run that converges, on two classes in the plane."""
    is_short = run.outcome is Outcome.CONVERGED and 0 < run.updates <= SHORT_RUN
    if not (is_short and run.is_straight and run.w_f is not None and run.space.is_binary):
        return False
    is_as_drawn = not run.problem.transform.describe()
    has_both_classes = len(run.data.class_labels) == 2
    is_small = run.data.features == 2 and len(run.data) <= _MOST_POINTS
    return is_small and is_as_drawn and has_both_classes


def lengthened(lab: Lab, run: Run, job: Job) -> Lab:
    """Return the lab with a few more points, close to a line that separates the classes.

    They narrow the margin, so the run takes more updates. It still converges.
    """
    band = RunGeometry(run).band
    assert band
    line = band[0]
    low = lab.data.points.min(axis=0)
    high = lab.data.points.max(axis=0)
    extent = max(math.hypot(*(high - low)), math.hypot(*(low + high)) / 2)
    middle = foot(line, (low + high) / 2)
    facing = math.atan2(line[2], line[1])
    rng = np.random.default_rng(0)

    def with_close_pairs(data: Dataset) -> Dataset:
        angle = facing + rng.uniform(-_MOST_TURN, _MOST_TURN)
        normal = np.array([math.cos(angle), math.sin(angle)])
        direction = normal[::-1] * [-1, 1]
        gap = rng.choice(_GAPS)
        for label in (1, -1):
            along = rng.uniform(-0.5, 0.5, (_PAIRS, 1)) * direction
            across = label * rng.uniform(gap, 2 * gap, (_PAIRS, 1)) * normal
            places = middle + extent * (along + across)
            data = data.with_added(snap(places, round_step(_GRID * extent)), label)
        return data

    longest = lab
    most_updates = run.updates
    limited = lab.settings.changed(max_updates=_WATCHABLE[-1])
    for done in range(_TRIES):
        job.tick(_("Looking for points"), done, _TRIES)
        data = with_close_pairs(lab.data)
        trial = Lab(data, limited).train(job.silent_part())
        if trial.outcome is Outcome.CONVERGED and trial.updates > most_updates:
            longest = lab.with_data(data)
            most_updates = trial.updates
        if most_updates in _WATCHABLE:
            break
    if longest is lab:
        raise InputError(_("Could not make the run longer. Drag a point toward the other class."))
    return longest
