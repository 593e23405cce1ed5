"""The search for conventions that give a student's answer, with the fewest changes first."""

import itertools
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from ...base import limits
from ...base.errors import InputError
from ...base.job import Job
from ...base.language import _
from ...exact.arrays import Floats
from ...learning.engine.outcome import Outcome
from ...learning.engine.passes import updates_by_pass
from ...learning.forms.notation import Notation
from ...learning.settings.declared import SPECS
from ...learning.spaces.conventions import BiasPlace, Ties
from ...learning.spaces.order import OrderKind
from ...runs.lab import Lab
from ...runs.run import Run
from ..answer import Answer, Kind
from .chance import is_beyond_chance, log_of_alternatives
from .explanation import MOST_CHANGES, Changes, Explanation, Reading
from .in_floats import ends_in_floats
from .matching import (
    class_count,
    has_weights,
    matches_result,
    table_matches,
    weights_at,
    written_at,
    written_result,
)

_VISITS = 120_000  # in all, which takes about a second
_VISITS_TO_SET_UP = 400  # setting up a problem takes as long as this many visits
_VISITS_TO_COMPILE = 4_000  # a longer run goes to the compiled loop, and takes no longer
_UPDATES = 300
_START_ROWS = 30
_KEPT_PASSES = 10
_MOST_SHOWN = 3
_NEARLY_AS_SIMPLE = 0.9
_WORTH_TRYING = 0.5  # more changes than the cost of the best so far, plus this, are not tried


class Search:
    """A search over conventions. Its runs are cached for all answers to the same problem."""

    def __init__(self, lab: Lab, base: Run, job: Job, most_changes: int = MOST_CHANGES) -> None:
        self._lab = lab
        self._base = base
        self._job = job
        self._most_changes = most_changes
        has_ended = base.outcome is Outcome.CONVERGED
        self._most_updates = max(_UPDATES, 2 * base.updates) if has_ended else _UPDATES
        if most_changes < MOST_CHANGES and has_ended:
            self._most_updates = 4 * base.updates + len(base.data)
        self._attempts: dict[int, _Attempt | None] = {}

    def explanations(self, answer: Answer) -> list[Explanation]:
        """Return the simplest explanations of an answer that differs from the lab's own run."""
        found = []
        if self._is_due_to_floats(answer):
            found.append(Explanation(reading=(Reading.FLOAT_ROUNDING,)))
        visits_left = _VISITS
        for number, changes in enumerate(_changes(self._base, self._most_changes)):
            lowest_cost = min((each.cost for each in found), default=MOST_CHANGES)
            if visits_left < 0 or len(changes) > lowest_cost + _WORTH_TRYING:
                break
            self._job.tick(_("Trying other conventions"), _VISITS - visits_left, _VISITS)
            if attempt := self._attempt(number, changes):
                visits_left -= attempt.cost_in_visits
                found += [each for each in attempt.explanations(answer) if each.is_simple_enough]
        if not found:
            return []

        right = written_result(answer, self._base, Notation.of(self._base.space.conventions))
        alternatives = log_of_alternatives(answer, right)
        found = [replace(each, is_confident=is_beyond_chance(each, alternatives)) for each in found]
        found.sort(key=lambda each: (not each.is_confident, each.cost))
        best = found[0]
        alike = (each for each in found if each.is_confident is best.is_confident)
        return [each for each in alike if each.cost < best.cost + _NEARLY_AS_SIMPLE][:_MOST_SHOWN]

    def first_differing_step(self, explanation: Explanation) -> int:
        """Return the first update at which our run differs from the run that the student made."""
        base = self._base
        settings = self._lab.settings.changed(**explanation.kept, **explanation.changes)
        limited = settings.changed(**({"max_updates": base.updates} | explanation.stop))
        theirs = replace(self._lab, settings=limited).train(self._job)
        steps = np.arange(min(base.updates, self._most_updates) + 1)
        if not has_weights(base):
            return min(theirs.updates, base.updates)
        differs = (weights_at(base, steps) != weights_at(theirs, steps)).any(axis=1)
        return int(differs.argmax()) if differs.any() else base.updates

    def _attempt(self, number: int, changes: Changes) -> "_Attempt | None":
        if number not in self._attempts:
            job = self._job.silent_part()
            try:
                attempt = _Attempt(self._lab, self._base, changes, self._most_updates, job)
            except InputError:  # these settings do not go together
                attempt = None
            self._attempts[number] = attempt
        return self._attempts[number]

    @cached_property
    def _ends_in_floats(self) -> list[Floats]:
        return list(ends_in_floats(self._base, self._job.silent_part()))

    def _is_due_to_floats(self, answer: Answer) -> bool:
        base = self._base
        notation = Notation.of(base.space.conventions)
        is_final_w = answer.kind is Kind.WEIGHTS and not answer.is_table
        if not is_final_w or written_result(answer, base, notation) is None:
            return False
        written = (answer.written(end[None], notation) for end in self._ends_in_floats)
        return any(answer.agrees(each)[0] for each in written)


def _ties_in_force(base: Run) -> Changes:
    """Return how a score of 0 is treated, if the update η·(y − ŷ)·x has changed that."""
    ties = base.space.conventions.ties
    return {} if ties is base.settings.ties else {"ties": ties.value}


def _changes(base: Run, most: int) -> Iterator[Changes]:
    """Yield the sets of changed settings to try: none, then one, then two, and so on."""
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
    if not base.space.is_binary:
        groups.append([{"class_ties": ties} for ties in SPECS["class_ties"].choices])
    if base.kept:  # the pocket or average of a shorter run is not a step of the longer run
        groups.append([{"max_passes": passes} for passes in range(1, _KEPT_PASSES + 1)])

    in_use = (base.settings.as_dict() | _ties_in_force(base)).items()
    groups = [[change for change in group if not change.items() <= in_use] for group in groups]
    for size in range(most + 1):
        for chosen in itertools.combinations(groups, size):
            for picked in itertools.product(*chosen):
                yield {name: value for change in picked for name, value in change.items()}


class _Attempt:
    """A run of the lab with some settings changed, and with a limit on the number of updates."""

    def __init__(self, lab: Lab, base: Run, changes: Changes, most: int, job: Job) -> None:
        self._changes = changes
        self._most = most
        self._kept = _ties_in_force(base) if "update" in changes and "ties" not in changes else {}
        self._settings = lab.settings.changed(**self._kept, **changes, wf=lab.settings.usual("wf"))
        limited = self._settings.changed(max_updates=min(most, self._settings.max_updates or most))
        tried = replace(lab, settings=limited)
        self._run = tried.train(job) if changes else base
        self._is_base = not changes
        self._swapped = None
        if self._run.space.is_binary and not _swapping_only_negates_w(self._run):
            other_way = replace(lab.data, labels=-lab.data.labels)
            self._swapped = replace(tried, data=other_way).train(job)

    @property
    def cost_in_visits(self) -> int:
        of_one = _VISITS_TO_SET_UP + min(self._run.trace.visit_count, _VISITS_TO_COMPILE)
        return 2 * of_one if self._swapped else of_one

    def explanations(self, answer: Answer) -> Iterator[Explanation]:
        for notation, reading in _notations(answer, self._run):
            run = self._run
            if notation.classes_are_swapped and self._swapped:
                run = self._swapped
                notation = replace(notation, classes_are_swapped=False)
            explanation = Explanation(self._changes, reading, kept=self._kept)
            if reading and not explanation.is_simple_enough:
                continue
            stop = self._stop_that_matches(answer, run, notation)
            if stop is not None:
                yield replace(explanation, stop=stop)

    def _stop_that_matches(self, answer: Answer, run: Run, notation: Notation) -> Changes | None:
        """Return the limit on updates or passes at which this run gives the student's answer.

        The result is empty if the run gives that answer without being stopped early.
        """
        is_cut_by_us = run.outcome is Outcome.LIMIT and run.updates >= self._most
        is_whole = not is_cut_by_us or self._is_base or run.settings == self._settings
        if answer.is_table:
            match = table_matches(answer, run, notation)[0]
            if match.right_rows < len(answer.rows):
                return None
            if match.reaches_end:
                return {} if is_whole else None
            last = match.snapshot(run, match.right_rows - 1)
            return self._limit_at(run, [last.t]) if last and last.t else None
        if is_whole and matches_result(answer, run, notation):
            return {}
        if run.kept or not run.updates:
            return None
        steps = np.arange(1, min(run.updates, self._most) + 1)
        ours = written_at(answer, run, steps, notation)
        hits = [] if ours is None else steps[answer.agrees(ours)].tolist()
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


def _notations(answer: Answer, run: Run) -> Iterator[tuple[Notation, tuple[Reading, ...]]]:
    """Yield each way to write the same weights, with how it differs from the usual one."""
    usual = Notation.of(run.space.conventions)
    moved = Reading.BIAS_FIRST if usual.bias_is_last else Reading.BIAS_LAST
    other_place = BiasPlace.FIRST if usual.bias_is_last else BiasPlace.LAST
    are_weights = answer.kind is Kind.WEIGHTS
    is_named = answer.places(run.space.weight_count // class_count(run))
    of_the_bias = (False, True) if are_weights and not is_named else (False,)
    of_the_classes = (False, True) if are_weights and run.space.is_binary else (False,)
    for flags in itertools.product(of_the_bias, of_the_bias, of_the_classes):
        is_moved, is_threshold, is_swapped = flags
        place = other_place if is_moved else usual.place
        reading = itertools.compress((moved, Reading.THRESHOLD, Reading.SWAPPED), flags)
        yield Notation(place, usual.x0, is_threshold, is_swapped), tuple(reading)
