"""What must be true of every form in the table. A new form is tested here once it has its row."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from combinations import any_problem
from pencil import AND, LI_HANG, XOR
from perceptron_core import InputError, Settings, train
from perceptron_core.base.job import UNWATCHED
from perceptron_core.course.questions.table import QUESTIONS
from perceptron_core.exact.vector import Vector
from perceptron_core.explain.beats import beats_of, narrate_beat
from perceptron_core.explain.narration import narrate
from perceptron_core.explain.verdict import verdict
from perceptron_core.learning import loop, rule
from perceptron_core.learning.engine.fast import compiler
from perceptron_core.learning.engine.learn import follow_rule
from perceptron_core.learning.forms.algorithm import OPTIONAL_SETTINGS, Algorithm, Updates
from perceptron_core.learning.forms.table import ALGORITHMS
from perceptron_core.learning.proof import Proof
from perceptron_core.runs.snapshot import Snapshot

every_algorithm = pytest.mark.parametrize("algorithm", ALGORITHMS)
fewer = settings(max_examples=settings().max_examples // 3)
NOISY = (
    [[1, 0.5], [0.5, 2], [-1, 0.25], [2, -1], [0, -2], [1, 1], [0.1, 0]],
    [1, -1, -1, 1, 1, -1, 1],
)
OTHER_VALUES = {"eta": 0.01, "update": "error", "margin": 0.9, "threshold": 0.7, "kernel": "rbf"}


def would_update(run):
    last = run.trace.state(run.updates)
    rows = range(len(run.data))
    return any(loop.visit(run.algorithm, run.space, last, row) is not None for row in rows)


def story(run):
    return [(step.number, step.score, step.after) for step in run]


@every_algorithm
@fewer
@given(st.data())
def test_converged_means_that_nothing_is_wrong_and_nothing_would_change(algorithm, more):
    points, labels, given = more.draw(any_problem(algorithm))
    run = train(points, labels, **given)
    is_at_rest = (
        not would_update(run) and not run.space.mistakes(run.trace.state(run.updates)).any()
    )
    assert (run.outcome == "converged") == is_at_rest
    assert (verdict(run).title == "Converged") == is_at_rest


@every_algorithm
@fewer
@given(st.data())
def test_the_visits_the_steps_and_the_stored_states_tell_one_story(algorithm, more):
    points, labels, given = more.draw(any_problem(algorithm))
    run = train(points, labels, **given)
    visits = list(run.visits())
    assert story(visit for visit in visits if visit.updated) == story(run)
    assert [step.after for step in run] == list(run.trace.states(np.arange(run.updates) + 1))
    assert all(visit.after == visit.before for visit in visits if not visit.updated)
    if run.algorithm.updates is Updates.WHEN_W_CHANGES:
        assert all(step.after != step.before for step in run)


@every_algorithm
@fewer
@given(st.data())
def test_a_bound_is_claimed_only_for_the_perceptrons_own_update(algorithm, more):
    points, labels, given = more.draw(any_problem(algorithm))
    run = train(points, labels, **given)
    assert run.bound is None or run.updates <= run.bound
    if not (run.proof and run.linear):
        return
    for step in run:
        added = run.space.conventions.eta * run.space.rows.signed_sum(step.rows_added)
        assert run.space.vector(step.after) == run.space.vector(step.before) + added


@every_algorithm
@fewer
@given(st.data())
def test_every_step_can_be_told_asked_about_and_exported(algorithm, tmp_path, more):
    points, labels, given = more.draw(any_problem(algorithm))
    run = train(points, labels, **given)
    run.write_csv(tmp_path / "a.csv")
    assert len((tmp_path / "a.csv").read_text().splitlines()) == run.updates + 2
    for number in range(min(run.trace.visit_total, 8) + 1):
        now = Snapshot.at_visit(run, number)
        lines = narrate(now)
        for beat in beats_of(now) if now.step else ():
            lines += narrate_beat(now, beat)
        for question in QUESTIONS.values():
            lines += [question.prompt(now), question.answer(now)] if question.suits(run) else []
        assert not any(word in line for line in lines for word in ("None", "nan", "inf"))


@every_algorithm
def test_the_compiled_loop_never_changes_a_run(algorithm):
    compiler.load()
    run = train(*NOISY, algorithm=algorithm, max_updates=400)
    assert story(run) == story(
        follow_rule(run.problem, UNWATCHED).steps(np.arange(run.updates) + 1)
    )


@every_algorithm
@pytest.mark.parametrize("name", sorted(OPTIONAL_SETTINGS))
def test_a_setting_either_changes_the_run_or_is_refused(algorithm, name):
    given = {"algorithm": algorithm, "max_updates": 30}
    if name not in ALGORITHMS[algorithm].uses:
        with pytest.raises(InputError, match=f"setting {name} cannot be used"):
            train(*NOISY, **given, **{name: OTHER_VALUES[name]})
        return
    usual, other = train(*NOISY, **given), train(*NOISY, **given, **{name: OTHER_VALUES[name]})
    assert [step.score for step in usual] != [step.score for step in other] or story(
        usual
    ) != story(other)


@every_algorithm
def test_a_point_at_the_origin_is_no_fault(algorithm):
    run = train([[0, 0], [1, 1]], [1, -1], algorithm=algorithm, x0=0, max_updates=20)
    assert run.outcome in ("limit", "streak")
    assert Snapshot(run, run.updates).mistakes[0]


@every_algorithm
def test_its_usual_settings_come_and_go_with_it(algorithm):
    chosen = Settings().changed(algorithm=algorithm)
    assert chosen == Settings(algorithm=algorithm) == Settings(**chosen.as_dict())
    assert chosen.changed(algorithm="primal") == Settings()


# What a newcomer may write.


def test_a_rule_that_returns_an_equal_w_has_made_no_update(monkeypatch):
    def pla(w, x, y, eta):
        return w + (y if y * (w @ x) <= 0 else 0) * x

    monkeypatch.setitem(ALGORITHMS, "primal", Algorithm(pla))
    run = train(*LI_HANG)
    assert (run.updates, run.outcome, run.bound) == (7, "converged", None)
    assert train(*LI_HANG, max_updates=7).outcome == "converged"


def test_a_rule_that_never_rests_has_not_converged_at_its_limit(monkeypatch):
    def restless(w, x, y, eta):
        return w + (1 - y * (w @ x)) / (x @ x) * y * x / 2 + y * x / 100

    monkeypatch.setitem(ALGORITHMS, "primal", Algorithm(restless))
    run = train(*AND)
    assert (run.errors, run.outcome) == (0, "limit")
    assert verdict(run).title == "Separable, but not finished"


def test_a_rule_that_gives_up_ends_in_any_order(monkeypatch):
    monkeypatch.setitem(ALGORITHMS, "primal", Algorithm(lambda w, x, y, eta: w))
    assert train(*XOR, order="random").outcome == train(*XOR).outcome == "streak"


def test_a_algorithm_cannot_claim_what_it_does_not_do():
    with pytest.raises(ValueError, match="ON_MISTAKES"):
        Algorithm(rule.update, guarantee=Proof)
    with pytest.raises(ValueError, match="ON_MISTAKES"):
        Algorithm(rule.update, uses=frozenset({"margin"}))
    with pytest.raises(ValueError, match="etta"):
        Algorithm(rule.update, uses=frozenset({"etta"}))


def test_a_vector_has_the_operators_of_an_array():
    a, b = [3, -2, 0.5], [1, 4, -0.25]
    for formula in (
        lambda w, x: (w - x) / 4 + 1,
        lambda w, x: 2 - w * x / x,
        lambda w, x: -(abs(w) ** 2) * 0.5,
        lambda w, x: w * 16**x,
        lambda w, x: np.float64(0.5) * w + (w @ x) * x,
    ):
        assert formula(Vector.of(a), Vector.of(b)).floats() == pytest.approx(
            formula(np.array(a), np.array(b))
        )
