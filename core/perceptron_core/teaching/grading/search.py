"""Tries other conventions, fewest changes first, for one that gives a student's answer."""

import itertools
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ...base import limits
from ...base.errors import InputError
from ...base.job import Job
from ...base.language import _
from ...learning.engine.outcome import Outcome
from ...learning.engine.passes import updates_by_pass
from ...learning.forms.notation import Notation
from ...learning.settings.declared import SPECS
from ...learning.spaces.conventions import BiasPlace, Ties
from ...learning.spaces.order import OrderKind
from ...runs.lab import Lab
from ...runs.run import Run
from .answer import Answer
from .explanation import MOST_CHANGES, Changes, Explanation, Reading
from .in_floats import weights_in_floats
from .matching import agreements, match_table, matches_result, weights_at

_VISITS = 120_000  # in all, which takes about a second
_VISITS_TO_SET_UP = 400  # making a problem takes as long as so many
_VISITS_TO_COMPILE = 4_000  # a longer run goes to the compiled loop, and takes no longer
_UPDATES = 300
_START_ROWS = 30
_KEPT_PASSES = 10
_MOST_SHOWN = 3
_NEARLY_AS_SIMPLE = 0.9
_WORTH_TRYING = 0.5  # more changes than the cost of the best so far, plus this, are not tried


def explanations(lab: Lab, base: Run, answer: Answer, job: Job) -> list[Explanation]:
    """Return the simplest accounts of an answer that differs from the lab's own run, `base`."""
    most = max(_UPDATES, 2 * base.updates) if base.outcome is Outcome.CONVERGED else _UPDATES
    found = []
    if _is_due_to_floats(answer, base, most, job.silent_part()):
        found.append(Explanation(reading=(Reading.FLOAT_ROUNDING,)))

    visits_left = _VISITS
    for changes in _changes(base):
        lowest_cost = min((each.cost for each in found), default=MOST_CHANGES)
        if visits_left < 0 or len(changes) > lowest_cost + _WORTH_TRYING:
            break
        job.tick(_("Trying other conventions"), _VISITS - visits_left, _VISITS)
        try:
            attempt = _Attempt(lab, base, changes, most, job.silent_part())
        except InputError:
            continue
        visits_left -= attempt.cost_in_visits
        found += [each for each in attempt.explanations(answer) if each.is_simple_enough]

    found.sort(key=lambda each: each.cost)
    return [each for each in found if each.cost < found[0].cost + _NEARLY_AS_SIMPLE][:_MOST_SHOWN]


def _is_due_to_floats(answer: Answer, base: Run, most: int, job: Job) -> bool:
    weights = None if answer.is_table else weights_in_floats(base, most, job)
    notation = Notation.of(base.space.conventions)
    return weights is not None and bool(agreements(answer, base, weights[None], notation)[0])


def _changes(base: Run) -> Iterator[Changes]:
    """Yield no change, then each single one, then each pair, and so on."""
    rows = base.data.row_numbers(np.arange(min(len(base.data), _START_ROWS))).tolist()
    steps: list[Changes] = [{"update": update} for update in SPECS["update"].choices]
    if base.problem.eta < limits.NO_CAP:
        steps.append({"eta": 2 * base.problem.eta})
    groups: list[list[Changes]] = [
        [{"ties": ties.value} for ties in Ties],
        [{"order": order.value} for order in (OrderKind.CYCLIC, OrderKind.FIRST)],
        [{"x0": x0} for x0 in (1, 0, -1)],
        steps,
        [{"start_row": row} for row in rows],
    ]
    if base.kept:  # a pocket or an average that stopped early is no step of the longer run
        groups.append([{"max_passes": passes} for passes in range(1, _KEPT_PASSES + 1)])

    in_use = base.settings.as_dict().items()
    groups = [[change for change in group if not change.items() <= in_use] for group in groups]
    for size in range(MOST_CHANGES + 1):
        for chosen in itertools.combinations(groups, size):
            for picked in itertools.product(*chosen):
                yield {name: value for change in picked for name, value in change.items()}


class _Attempt:
    """The lab is run with some changes, and for at most so many updates."""

    def __init__(self, lab: Lab, base: Run, changes: Changes, most: int, job: Job) -> None:
        self._changes = changes
        self._most = most
        self._settings = lab.settings.changed(**changes)
        limited = self._settings.changed(max_updates=min(most, self._settings.max_updates or most))
        tried = replace(lab, settings=limited, test=None)
        self._run = tried.train(job) if changes else base
        self._swapped = None
        if not _swapping_only_negates_w(self._run):
            self._swapped = replace(tried, data=replace(lab.data, labels=-lab.data.labels)).train(
                job
            )

    @property
    def cost_in_visits(self) -> int:
        of_one = _VISITS_TO_SET_UP + min(self._run.trace.visit_count, _VISITS_TO_COMPILE)
        return 2 * of_one if self._swapped else of_one

    def explanations(self, answer: Answer) -> Iterator[Explanation]:
        for notation, reading in _notations(Notation.of(self._run.space.conventions)):
            run = self._run
            if notation.classes_are_swapped and self._swapped:
                run = self._swapped
                notation = replace(notation, classes_are_swapped=False)
            stop = self._stop_that_matches(answer, run, notation)
            if stop is not None:
                yield Explanation(self._changes, reading, stop)

    def _stop_that_matches(self, answer: Answer, run: Run, notation: Notation) -> Changes | None:
        """Return the limit at which the run matches. It is empty if the whole run does."""
        is_cut_by_us = run.outcome is Outcome.LIMIT and run.updates >= self._most
        is_whole = not is_cut_by_us or run.settings == self._settings
        if answer.is_table:
            match = match_table(answer, run, notation)
            if match.right_rows < len(answer.rows):
                return None
            if match.reaches_end:
                return {} if is_whole else None
            following = match.next_step(run)
            made = following.previous.t if following else 0
            return self._limit_at(run, [made]) if made else None
        if is_whole and matches_result(answer, run, notation):
            return {}
        if run.kept or not run.updates:
            return None
        steps = np.arange(1, min(run.updates, self._most) + 1)
        hits = steps[agreements(answer, run, weights_at(run, steps), notation)].tolist()
        return self._limit_at(run, hits) if hits else None

    def _limit_at(self, run: Run, steps: list[int]) -> Changes:
        """Return a limit that ends the run at one of these steps, in whole passes if possible."""
        ends = updates_by_pass(run.trace, min(run.passes, self._most)).tolist()
        passes = [ends.index(t) for t in steps if t in ends]
        return {"max_passes": passes[0]} if passes else {"max_updates": steps[0]}


def _swapping_only_negates_w(run: Run) -> bool:
    starts_at_zero = run.problem.start is run.space.zero
    conventions = run.space.conventions
    return starts_at_zero and conventions.ties is Ties.MISTAKE and not conventions.threshold


def _notations(usual: Notation) -> Iterator[tuple[Notation, tuple[Reading, ...]]]:
    """Yield each way to write the same weights, with how it differs from the usual one."""
    moved = Reading.BIAS_FIRST if usual.bias_is_last else Reading.BIAS_LAST
    other_place = BiasPlace.FIRST if usual.bias_is_last else BiasPlace.LAST
    for flags in itertools.product((False, True), repeat=3):
        is_moved, is_threshold, is_swapped = flags
        place = other_place if is_moved else usual.place
        reading = itertools.compress((moved, Reading.THRESHOLD, Reading.SWAPPED), flags)
        yield Notation(place, usual.x0, is_threshold, is_swapped), tuple(reading)
