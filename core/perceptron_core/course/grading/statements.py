"""Grouping of an answer's claims by the visit that they describe, and checking of each group."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice

import numpy as np

from ...exact.arrays import Floats
from ...learning.forms.notation import Notation
from ...runs.run import Run
from ...runs.snapshot import Snapshot
from ..answer import BIAS, Answer, Kind
from .claims import Claim, Topic, When
from .facts import Facts, facts_at, facts_of
from .final_answer import weights_or_alphas
from .matching import matches_result, written_at

Statement = list[Claim]
"""Claims about the same visit."""

_STATES = (Topic.WEIGHTS, Topic.ALPHAS, Topic.LINE)
_OF_A_VISIT = (Topic.SCORE, Topic.SIGNED_SCORE, Topic.LABEL, Topic.POINT, Topic.CHANGE)
_TOTALS = (
    Topic.UPDATES_LEFT,
    Topic.UPDATES,
    Topic.STEPS,
    Topic.PASSES,
    Topic.ALL_PASSES,
    Topic.POINTS,
)
_MOST_CLAIMS = 40  # in one statement
_MOST_VISITS = 3_000
_MOST_TRIES = 30_000  # for one answer, which takes about a second
_WITHOUT_THE_BIAS = -1  # in place of a subscript: all the entries but the bias


def is_state(claim: Claim) -> bool:
    """Return whether a claim gives all the weights, or all α."""
    return claim.topic in _STATES and claim.index is None


def with_whole_vectors(claims: list[Claim], run: Run) -> list[Claim]:
    """Join parts such as w1 = 1, w2 = 1, b = −3 into one claim."""
    joined: list[Claim] = []
    start = 0
    while start < len(claims):
        claim, used = _vector_from(claims, start, run)
        if claim.topic is Topic.WEIGHTS and not claim.is_named and used == 1:
            claim = _with_its_meaning(claim, joined[-1:], claims[start + 1 : start + 9], run)
        joined.append(claim)
        start += used
    has_whole_w = any(is_state(each) and _has_bias(each.value, run) for each in joined)
    return [_beside_whole_weights(each, run) for each in joined] if has_whole_w else joined


def _beside_whole_weights(claim: Claim, run: Run) -> Claim:
    """Reinterpret a vector of the wrong length, if the answer also gives a complete w."""
    if _lacks_bias(claim, run):
        return replace(claim, index=_WITHOUT_THE_BIAS)
    has_other_length = claim.value.length - run.space.weight_count not in (0, -1)
    if claim.topic is Topic.WEIGHTS and not claim.is_named and has_other_length:
        return replace(claim, topic=Topic.UNNAMED)
    return claim


def _has_bias(value: Answer, run: Run) -> bool:
    return value.kind is Kind.ALPHAS or value.length == run.space.weight_count


def _lacks_bias(claim: Claim, run: Run) -> bool:
    is_short = claim.value.length == run.space.weight_count - 1 and bool(run.space.x0)
    return claim.topic is Topic.WEIGHTS and claim.index is None and is_short


def _names_of(claim: Claim, run: Run) -> list[str]:
    """Return the names of a part's numbers. The list is empty if the claim is not a part."""
    features = run.space.weight_count - 1
    if claim.topic is Topic.BIAS:
        return [BIAS]
    if claim.topic in (Topic.WEIGHTS, Topic.ALPHAS) and claim.index is not None:
        return [f"{'w' if claim.topic is Topic.WEIGHTS else 'α'}{claim.index}"]
    if claim.topic is Topic.WEIGHTS and claim.value.length == features:
        return [f"w{j + 1}" for j in range(features)]
    return []


def _vector_from(claims: list[Claim], start: int, run: Run) -> tuple[Claim, int]:
    """Join consecutive parts such as w1 = 1, w2 = 2 into a vector, and count the parts used."""
    first = claims[start]
    of_w = {f"w{j}" for j in range(1, run.space.weight_count)}
    of_alpha = [f"α{k + 1}" for k in range(len(run.data))] if first.topic is Topic.ALPHAS else []
    names: list[str] = []
    parts: list[Answer] = []
    found = first, 1
    for used, claim in enumerate(map(claims.__getitem__, range(start, len(claims))), 1):
        if claim.topic is Topic.STEP_NUMBER and names and claim.place == first.place:
            continue  # as in w7 = (1, 1), b7 = −3
        more = _names_of(claim, run)
        is_elsewhere = claim.place != first.place and not (claim.is_named and first.is_named)
        if (
            not more
            or set(more) & set(names)
            or (is_elsewhere and re.search("[a-z]{3}", first.sentence))
        ):
            break
        names += more
        parts.append(claim.value)
        biases = set(names) - of_w
        is_whole_w = of_w <= set(names) and biases in (set(), {BIAS}, {"w0"})
        if used > 1 and (is_whole_w or set(names) == set(of_alpha)):
            if not is_whole_w:
                parts = [parts[names.index(name)] for name in of_alpha]
            has_texts = all(part.texts for part in parts)
            texts = tuple(text for part in parts for text in part.texts) if has_texts else ()
            value = Answer(np.hstack([part.rows for part in parts]), texts=texts)
            value = replace(value, names=tuple(names)) if is_whole_w else value
            value = value if is_whole_w else replace(value, kind=Kind.ALPHAS)
            topic = Topic.WEIGHTS if is_whole_w else Topic.ALPHAS
            found = replace(first, topic=topic, value=value, index=None, is_named=True), used
            if biases or not is_whole_w:
                break
    return found


def _with_its_meaning(claim: Claim, before: list[Claim], after: list[Claim], run: Run) -> Claim:
    """Decide whether an unnamed vector is the point that was just mentioned, α, or the weights."""
    follows_a_row = any(each.topic is Topic.ROW and each.place == claim.place for each in before)
    has_more = any(each.topic is Topic.WEIGHTS and each.place == claim.place for each in after)
    if follows_a_row and (has_more or _lacks_bias(claim, run)):
        index = int(before[0].number) - 1
        point = run.space.rows.point(index) if 0 <= index < len(run.data) else np.array([])
        numbers = claim.value.rows[0]
        if any(np.array_equal(point, part) for part in (numbers, numbers[1:], numbers[:-1])):
            return replace(claim, topic=Topic.POINT)
    value = weights_or_alphas(claim.value, run)
    topic = Topic.ALPHAS if value.kind is Kind.ALPHAS else Topic.WEIGHTS
    return replace(claim, topic=topic, value=value)


def statements_of(claims: list[Claim]) -> list[Statement]:
    """Begin a new statement wherever the text moves on to another visit."""
    statements: list[Statement] = []
    for claim in claims:
        if (
            not statements
            or len(statements[-1]) == _MOST_CLAIMS
            or _moves_on(statements[-1], claim)
        ):
            statements.append([])
        statements[-1].append(claim)
    return statements


def _moves_on(statement: Statement, claim: Claim) -> bool:
    last = statement[-1]
    same = [each for each in statement if (each.topic, each.index) == (claim.topic, claim.index)]
    if When.START in (last.when, claim.when) or (claim.when is When.END and is_state(last)):
        return True
    if claim.is_position:
        if any(each.number != claim.number for each in same):
            return True
        has_content = not all(each.is_position for each in statement)
        return claim.place != last.place and has_content
    if claim.place != last.place:
        is_total = any(each.topic in _TOTALS for each in (claim, *statement))
        return bool(same) or is_total or claim.when is When.END or not is_located(statement)
    has_row = any(each.topic is Topic.ROW for each in statement)
    return bool(same) and not (has_row and len(same) == 1 and is_state(claim))


def is_located(statement: Statement) -> bool:
    """Return whether a statement says which visit it is about."""
    return any(
        each.is_position or (each.when is When.EARLIER and is_state(each)) for each in statement
    )


def agrees(claim: Claim, forms: list[Floats]) -> bool:
    """Compare a claim with each way of writing the true value.

    A claim with a subscript is compared with one entry of the first way.
    """
    if claim.index is not None and claim.index != _WITHOUT_THE_BIAS:
        place = claim.index - (claim.topic is Topic.ALPHAS)
        is_entry = bool(forms) and len(forms[0]) > 1
        forms = [form[place : place + 1] for form in forms[:1]] if is_entry else forms
    elif claim.topic is Topic.CHANGE and claim.value.length == 1:
        forms = [np.array([entry]) for form in forms[:1] for entry in form]
    value = claim.value
    return any(len(form) == value.length and value.agrees(form[None])[0] for form in forms)


class StatementChecker:
    """A checker for statements about one run. A statement holds if it is true at some visit."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._notation = Notation.of(run.space.conventions)
        self._facts: dict[tuple[int, int], Facts] = {}

    @cached_property
    def _of_the_run(self) -> Facts:
        return facts_of(self._run)

    @cached_property
    def _steps(self) -> list[Snapshot]:
        run = self._run
        visits = islice(run.visits(), _MOST_VISITS)
        return [Snapshot(run, 0), *(Snapshot(run, visit.t, visit) for visit in visits)]

    def first_false(self, statements: list[Statement]) -> Statement | None:
        """Return the first statement that cannot be confirmed."""
        rows = [each.number for each in chain(*statements) if each.topic is Topic.ROW]
        counts_from_zero = 0 in rows
        tries = iter(range(_MOST_TRIES))
        latest = Snapshot(self._run, 0)
        for whole in statements:
            left = [self._run.updates - t for t in (latest.t, latest.t - bool(latest.step))]
            statement = [
                c for c in whole if c.topic is not Topic.UPDATES_LEFT or c.number not in left
            ]
            open_claims = [each for each in statement if not self._is_settled(each, statement)]
            if not open_claims:
                continue
            if not self._is_about_a_visit(statement):
                return open_claims
            claims = [each for each in statement if each in open_claims or is_state(each)]
            for step, _try in zip(
                self._candidates(statement, latest.visits_made), tries, strict=False
            ):
                if all(self._holds(each, step, statement, counts_from_zero) for each in claims):
                    latest = step
                    break
            else:
                return open_claims
        return None

    def is_a_state(self, answer: Answer) -> bool:
        """Return whether the run ever has these weights."""
        steps = np.arange(min(self._run.updates, _MOST_VISITS) + 1)
        ours = written_at(answer, self._run, steps, self._notation)
        return ours is not None and bool(answer.agrees(ours).any())

    def _is_about_a_visit(self, statement: Statement) -> bool:
        return (
            is_located(statement)
            or any(
                each.when is When.START or (each.topic in _OF_A_VISIT and each.value.length < 5)
                for each in statement
            )
            or (any(map(is_state, statement)) and any(c.topic is Topic.UPDATES for c in statement))
        )

    def _is_settled(self, claim: Claim, statement: Statement) -> bool:
        """Return whether a claim is true of the whole run, so that it needs no visit."""
        facts = self._of_the_run
        if claim.topic in (*_STATES, Topic.BIAS):
            if is_located(statement) or claim.when is When.START:
                return False
            if is_state(claim) and matches_result(claim.value, self._run, self._notation):
                return True
            if is_state(claim) and claim.topic is not Topic.ALPHAS:
                return False
        if claim.topic is Topic.ROW and not claim.is_position:
            if any(each.topic is Topic.PASS_NUMBER for each in statement):
                return False
            unused = set(range(1, len(self._run.data) + 1)) - set(self._run.indices + 1)
            if any(each.topic is Topic.UPDATES and not each.number for each in statement):
                return set(claim.value.rows[0]) <= unused
        if claim.topic is Topic.UPDATES and any(each.is_position for each in statement):
            return claim.number == self._run.updates  # otherwise it counts for that row or pass
        return not claim.is_position and agrees(claim, facts.get(claim.topic, []))

    def _candidates(self, statement: Statement, latest: int) -> Iterator[Snapshot]:
        """Yield the visits that a statement could describe: those it names, then all later ones."""
        run = self._run
        for claim in statement:
            number = int(claim.number) if claim.is_position else -1
            if claim.topic is Topic.PASS_NUMBER and 0 < number <= run.passes:
                end = min(number * run.space.visits_per_pass, run.trace.visit_total)
                yield Snapshot.at_visit(run, end)
            elif claim.topic is not Topic.ROW and 0 <= number <= run.updates:
                yield Snapshot(run, number)
        yield from islice(self._steps, latest, None)
        yield from islice(self._steps, latest)

    def _holds(self, claim: Claim, step: Snapshot, statement: Statement, from_zero: bool) -> bool:
        run = self._run
        key = step.t, step.visits_made
        if key not in self._facts:
            self._facts[key] = facts_at(step)
        facts = self._facts[key]
        if (claim.when is When.END and step.t != run.updates) or (
            claim.when is When.START and step.visit
        ):
            return False
        forms = facts.get(claim.topic, [])
        match claim.topic:
            case Topic.WEIGHTS | Topic.ALPHAS | Topic.LINE | Topic.BIAS:
                return self._has_state(claim, step, statement, forms)
            case Topic.ROW if not claim.is_position:
                return self._are_rows_of_the_pass(claim, step)
            case Topic.ROW:
                forms = forms[from_zero:][:1]
            case Topic.UPDATE_NUMBER if step.visit and not step.step:
                return False
            case Topic.UPDATES if any(each.topic is Topic.ROW for each in statement):
                visited = step.visit.visited if step.visit else -1
                forms = [np.array([np.count_nonzero(run.trace.rows == visited)], float)]
            case Topic.UPDATES if not any(each.topic is Topic.PASS_NUMBER for each in statement):
                forms = forms[:1]
            case Topic.UPDATED | Topic.PASS_NUMBER if len(forms) == 2:
                forms = forms[: 1 + (claim.number == 0 and claim.topic is Topic.PASS_NUMBER)]
            case Topic.UNNAMED:
                topics = (Topic.SCORE, Topic.SIGNED_SCORE, Topic.LABEL)
                forms = [form for topic in topics for form in facts.get(topic, [])]
        return agrees(claim, forms)

    def _has_state(
        self, claim: Claim, step: Snapshot, statement: Statement, forms: list[Floats]
    ) -> bool:
        """Return whether the claimed weights are right at this visit.

        They are taken as the weights after the visit, unless a score or newer weights follow them.
        """
        later = statement[statement.index(claim) + 1 :]
        may_be_old = claim.when is When.EARLIER or any(
            each.topic in (claim.topic, Topic.SCORE, Topic.SIGNED_SCORE) for each in later
        )
        if is_state(claim) and claim.topic is not Topic.ALPHAS:
            steps = np.array([step.t - (may_be_old and bool(step.step)), step.t])
            ours = written_at(claim.value, self._run, steps, self._notation)
            return ours is not None and bool(claim.value.agrees(ours).any())
        after, before = forms[: len(forms) // 2], forms[len(forms) // 2 :]
        return agrees(claim, after) or (may_be_old and agrees(claim, before))

    def _are_rows_of_the_pass(self, claim: Claim, step: Snapshot) -> bool:
        number = step.visit.pass_number if step.visit else 0
        updates = (each.step for each in self._steps if each.step)
        rows = [update.row for update in updates if update.pass_number == number]
        return bool(rows == claim.value.rows[0].tolist())
