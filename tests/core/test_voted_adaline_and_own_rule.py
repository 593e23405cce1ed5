"""Voted, Adaline and the student's own rule."""

import numpy as np
import pytest
from hypothesis import given

import pencil
from pencil import AND, LI_HANG, typed_points
from perceptron_core import InputError, train
from perceptron_core.data.generators import GENERATORS, Recipe
from perceptron_core.explain.verdict import verdict
from perceptron_core.geometry.run_geometry import RunGeometry

SIX = [[0, 2], [1, 2], [2, 1], [-3, 1], [-2, -1], [-3, -2]], [1, 1, 1, -1, -1, -1]


def test_the_votes_of_li_hangs_points():
    votes = train(*LI_HANG, algorithm="voted").summary()["votes"]
    assert [vote["count"] for vote in votes] == [2, 3, 3, 1, 2, 3, 4]
    assert votes[0]["weights"] == [1, 3, 3]


@given(typed_points(sizes=(3, 12)))
def test_the_vote_is_that_of_every_visits_w(data):
    visited = pencil.pla(*data, 30)[2]
    votes = [
        sum(1 if pencil.dot(w, x) >= 0 else -1 for w in visited)
        for x in pencil.augmented(data[0], 1)
    ]
    run = train(*data, algorithm="voted", max_updates=30)
    assert run.decision_function(data[0]).tolist() == votes
    assert run.errors == sum(vote * y <= 0 for vote, y in zip(votes, data[1], strict=True))


def test_adaline_by_hand():
    run = train(*SIX, algorithm="adaline", eta=0.1, init=(1, 0, 0), max_passes=2)
    assert run.weights == pytest.approx([0.59699392, 0.62590144, -0.17152064], abs=1e-8)
    assert (run.outcome, run.updates, run.bound) == ("limit", 12, None)


def test_adaline_picks_a_stable_step_and_heads_for_least_squares():
    run = train(*SIX, algorithm="adaline")
    best = np.linalg.lstsq(np.column_stack([np.ones(6), SIX[0]]), SIX[1])[0]
    assert run.summary()["settings"]["eta"] == 0.01
    assert "η = 0.01" in verdict(run).detail
    assert run.weights == pytest.approx(best, abs=0.06)
    assert RunGeometry(run).aim[1] == pytest.approx(best)


@pytest.mark.parametrize("passes", [3, 500])
def test_adaline_says_why_it_blows_up(passes):
    run = train(*SIX, algorithm="adaline", eta=1, max_passes=passes)
    assert "η is too large" in verdict(run).detail
    assert run.outcome == ("limit" if passes == 3 else "diverged")


def test_an_own_rule_is_traced_like_ours_with_no_bound(tmp_path):
    seen = []

    def update(w, x, y, t):
        seen.append(t)
        if y * (w @ x) <= 0:
            w += y * x
        return w

    run, ours = train(*LI_HANG, rule=update), train(*LI_HANG)
    run.write_csv(tmp_path / "a.csv")
    for mine, theirs in zip(run.visits(), ours.visits(), strict=True):
        assert (mine.updated, mine.weights_after.tolist()) == (
            theirs.updated,
            theirs.weights_after.tolist(),
        )
    assert (run.outcome, run.bound, seen) == ("converged", None, list(range(1, 19)))


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (
            "def update(w, x, y, t):\n    return w + x / (3 - t) * (1 / (3 - t))",
            r"visit 3: Zero.*line 2 “return w",
        ),
        ("def update(w, x, y, t)\n    pass", "line 1 “def update"),
        ("def update(w, x, y, t):\n    pass", "must return the new w.*None"),
        ("x = 1", "must define a function update"),
        ("import sys\nsys.exit()", "line 2"),
    ],
)
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_a_fault_in_a_rule_shows_its_line(tmp_path, source, cause):
    (path := tmp_path / "mine.py").write_text(source)
    with pytest.raises(InputError, match=cause):
        train(*AND, rule=path)


@pytest.mark.parametrize("name", [name for name in GENERATORS if name != "pencil"])
@pytest.mark.parametrize("dimension", [1, 5])
def test_generators_in_other_dimensions(name, dimension):
    data = Recipe(name, 60, dimension=dimension).generate(0)
    assert data.points.shape == (60, dimension)
    assert name != "random-line" or train(data.points, data.labels, max_updates=0).margin.separable


def test_the_thickness_of_the_semicircles():
    data = Recipe("semicircles", 2000, thickness=2).generate(0)
    assert np.hypot(*data.points[data.labels < 0].T).max() == pytest.approx(12, abs=0.05)


def test_an_own_rule_gets_all_its_passes():
    def now_and_then(w, x, y, t):
        return w + y * x * (t % 5 == 0)

    run = train([[0, 0], [0, 1], [1, 0], [1, 1]], [-1, -1, -1, 1], rule=now_and_then, max_passes=3)
    assert [visit.number for visit in run.visits() if visit.updated] == [5, 10]
