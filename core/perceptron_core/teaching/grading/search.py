"""Tries other conventions, fewest changes first, for one that gives a student's answer."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, cast

import numpy as np

from ...base.errors import InputError
from ...base.job import Job
from ...exact.arrays import Bools, Floats, Ints
from ...exact.writing import short_text
from ...learning.engine.passes import updates_by_pass
from ...learning.settings.settings import SPECS, Settings
from ...runs.lab import Lab
from ...runs.run import Run
from ...runs.snapshot import Snapshot
from .answer import Answer
from .readings import READINGS, Reading

_VISITS = 120_000  # in all, which takes about a second
_UPDATES = 300
_START_ROWS = 30
_KEPT_PASSES = 10
_MOST_CHANGES = 3
_MOST_SHOWN = 3
FLOAT_ROUNDING = "float rounding"

Changes = dict[str, Any]


@dataclass(frozen=True)
class Explanation:
    text: str
    settings: Changes
    """Only the keywords that differ."""
    reading: list[str]
    """How else the answer must be read."""


class Comparison:
    """One answer, against the weights of any run."""

    def __init__(self, answer: Answer, settings: Settings) -> None:
        self.answer, self.length = answer, answer.rows.shape[1]
        self.usual = Reading(is_last=settings.show_bias != "first")

    def agreements(self, run: Run, weights: Floats, reading: Reading) -> Bools:
        """Of each row of `weights` with the answer's row in that place, or its only one."""
        if self.length < weights.shape[1] and run.settings.x0:
            return np.zeros(len(weights), bool)  # it has no bias, but the run has one
        gaps = abs(reading.written(weights, self.length, bias_unit(run)) - self.answer.rows)
        return np.asarray((gaps <= self.answer.tolerance).all(axis=1))

    def table_against(self, run: Run, reading: Reading) -> tuple[int, bool, Snapshot | None]:
        """How many rows are right, whether they reach the end, and the step behind the next."""
        count, best = len(self.answer.rows), cast(Any, None)
        for by_visit, skipped in itertools.product((False, True), (1, 0)):
            places = np.arange(count) + skipped
            steps = (
                np.array([run.trace.updates_by(n) for n in places.tolist()]) if by_visit else places
            )
            agree = self.agreements(run, weights_at(run, np.minimum(steps, run.updates)), reading)
            right = count if agree.all() else int(agree.argmin())
            if best is None or right > best[0]:
                best = right, bool(steps[-1] >= run.updates), by_visit, right + skipped
        right, is_whole, by_visit, place = best
        if place > (run.trace.visit_total if by_visit else run.updates):
            return right, is_whole, None
        return right, is_whole, (Snapshot.at_visit if by_visit else Snapshot)(run, place)


def bias_unit(run: Run) -> float:
    """What turns w₀ into the bias as it is written: b = w₀x₀ where it stands apart."""
    return run.settings.x0 if run.settings.show_bias == "apart" else 1


def weights_at(run: Run, steps: Ints) -> Floats:
    assert run.linear
    return run.linear.vectors(run.trace.states(steps)).floats()


def explanations(lab: Lab, base: Run, comparison: Comparison, job: Job) -> list[Explanation]:
    found: list[tuple[float, Changes, list[str]]] = []
    left = _VISITS
    most = max(_UPDATES, 2 * base.updates) if base.outcome == "converged" else _UPDATES
    if not comparison.answer.is_table and (weights := _in_floats(base, most)) is not None:
        hits = comparison.agreements(base, weights[None], comparison.usual)
        found += [(1, {}, [FLOAT_ROUNDING])] * int(hits[0])
    for size, changes in _changes(base):
        if left < 0 or (found and size > min(cost for cost, *_ in found) + 0.5):
            break
        job.tick("Trying other conventions", _VISITS - left, _VISITS)
        try:
            settings = lab.settings.changed(**changes)
            limited = settings.changed(max_updates=min(most, settings.max_updates or most))
            tried = replace(lab, settings=limited, test=None)
            run = tried.train(job.silent_part()) if changes else base
            swapped = None if _is_symmetric(settings) else _swapped(tried).train(job.silent_part())
        except InputError:
            continue
        left -= (400 + min(run.trace.visit_count, 4_000)) * (2 if swapped else 1)
        for reading in READINGS:
            words, theirs = reading.differences(comparison.usual), run
            if reading.is_swapped and swapped:
                theirs, reading = swapped, replace(reading, is_swapped=False)
            if (
                stop := _stop_that_matches(theirs, comparison, reading, settings, most)
            ) is not None:
                # Of two equal accounts, a setting is the plainer, and an early stop the weaker.
                cost = size + 1.1 * len(words) + 1.2 * bool(stop)
                found += [(cost, changes | stop, words)] * (0 < cost < _MOST_CHANGES + 0.4)
    found.sort(key=lambda each: each[0])
    simplest = [each for each in found if each[0] < found[0][0] + 0.9][:_MOST_SHOWN]
    return [Explanation(_text(changes, words), changes, words) for _, changes, words in simplest]


def _is_symmetric(settings: Settings) -> bool:
    """Whether swapping the classes only negates w."""
    is_even = settings.ties == "mistake" and settings.update == "label" and not settings.threshold
    return is_even and settings.init == "zero"


def _swapped(lab: Lab) -> Lab:
    return replace(lab, data=replace(lab.data, labels=-lab.data.labels), recipe=None)


def _changes(base: Run) -> Iterator[tuple[int, Changes]]:
    settings = base.settings
    rows = base.data.row_numbers(np.arange(min(len(base.data), _START_ROWS))).tolist()
    choices: list[list[Changes]] = [
        [{"ties": ties} for ties in SPECS["ties"].choices],
        [{"order": order} for order in ("cyclic", "first")],
        [{"x0": x0} for x0 in (1, 0, -1)],
        [{"update": update} for update in SPECS["update"].choices]
        + [{"eta": 2 * base.problem.eta}],
        [{"start_row": row} for row in rows],
        # A pocket or an average that stopped early is no step of the longer run.
        [{"max_passes": passes} for passes in range(1, _KEPT_PASSES + 1) if base.kept],
    ]
    choices = [
        [c for c in each if any(getattr(settings, k) != v for k, v in c.items())]
        for each in choices
    ]
    for size in range(_MOST_CHANGES + 1):
        for groups in itertools.combinations(choices, size):
            for picked in itertools.product(*groups):
                yield size, {name: value for each in picked for name, value in each.items()}


def _stop_that_matches(
    run: Run, comparison: Comparison, reading: Reading, settings: Settings, most: int
) -> Changes | None:
    """Empty if the whole run matches, or else the limit at which it does; None if nothing does."""
    is_whole = run.outcome != "limit" or run.updates < most or run.settings == settings
    if comparison.answer.is_table:
        right, reaches_end, following = comparison.table_against(run, reading)
        if right < len(comparison.answer.rows):
            return None
        if reaches_end:
            return {} if is_whole else None
        made = following.t - bool(following.step) if following else 0
        return _limit_at(run, [made], most) if made else None
    if (
        is_whole
        and run.weights is not None
        and comparison.agreements(run, run.weights[None], reading)[0]
    ):
        return {}
    if run.kept:
        return None
    steps = np.arange(1, min(run.updates, most) + 1)
    if not len(steps):
        return None
    hits = steps[comparison.agreements(run, weights_at(run, steps), reading)].tolist()
    return _limit_at(run, hits, most) if hits else None


def _limit_at(run: Run, steps: list[int], most: int) -> Changes:
    """One that ends the run at one of these steps; whole passes if possible."""
    ends = updates_by_pass(run.trace, min(run.passes, most)).tolist()
    at_ends = [ends.index(t) for t in steps if t in ends]
    return {"max_passes": at_ends[0]} if at_ends else {"max_updates": steps[0]}


def _in_floats(run: Run, most: int) -> Floats | None:
    """The primal's weights as a program that sums plain floats finds them."""
    task, conventions = run.trace.task, run.space.conventions
    if not run.form.is_accelerated or run.kept or conventions.margin or conventions.threshold:
        return None
    rows = np.column_stack([np.full(len(run.data), run.space.x0), run.space.points]).tolist()
    w, eta, order = (
        weights_at(run, np.zeros(1, int))[0].tolist(),
        float(conventions.eta),
        task.order(),
    )
    labels, streak, updates = run.data.labels.tolist(), 0, 0
    for index in islice(order, min(task.max_visits, 2 * _VISITS)):
        x, y, score = rows[index], labels[index], 0.0
        for weight, value in zip(w, x, strict=True):
            score += weight * value
        streak += 1
        if conventions.is_mistake(score, y):
            w = [weight + eta * y * value for weight, value in zip(w, x, strict=True)]
            streak, updates = 0, updates + 1
            order.after_update()
        if streak == task.streak_goal or updates == min(most, task.max_updates):
            break
    return np.array(w)


_PHRASES: dict[str, Callable[[Any], str]] = {
    "ties": lambda ties: f"a score of 0 is {_words('ties', ties)}",
    "order": lambda order: f"the order is “{_words('order', order)}”",
    "x0": lambda x0: f"x₀ = {short_text(x0)}" if x0 else "there is no bias",
    "update": lambda update: f"the update is {_words('update', update)}",
    "eta": lambda eta: f"the step is doubled, to η = {short_text(eta)}",
    "start_row": lambda row: f"the first visit is to row {row:,}",
    "max_passes": lambda passes: f"the run stops after pass {passes:,}",
    "max_updates": lambda updates: f"the run stops after update {updates:,}",
}
_READ_AS = {
    "bias last": "the bias is written last",
    "bias first": "the bias is written first",
    "bias as a threshold": "the bias is written as a threshold, with the other sign",
    "classes swapped": "the two classes are swapped",
    FLOAT_ROUNDING: "the sums are made in floats, which miss a score of exactly 0",
}


def _words(name: str, choice: str) -> str:
    return SPECS[name].words[SPECS[name].choices.index(choice)]


def _text(changes: Changes, reading: list[str]) -> str:
    phrases = [_PHRASES[name](value) for name, value in changes.items()]
    return (
        f"You get exactly this if {', and '.join(phrases + [_READ_AS[each] for each in reading])}."
    )
