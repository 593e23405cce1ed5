"""More than two classes."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_digits
from sklearn.linear_model import Perceptron

import pencil
from pencil import any_points, typed_points
from perceptron_assets import example_path
from perceptron_core import InputError, train
from perceptron_core.base.job import UNWATCHED
from perceptron_core.explain.verdict import verdict
from perceptron_core.learning.engine.fast import compiler
from perceptron_core.learning.engine.fast.class_by_class import learn_class_by_class
from perceptron_core.learning.engine.learn import follow_rule
from perceptron_core.runs.series import proof_curves
from perceptron_core.runs.visit_sheet import as_latex, as_markdown

FIVE = [[1, 1], [2, 0], [0, 2], [-1, 1], [-1, -1]], [1, 1, 2, 2, 3]


def test_rivals():
    summary = train([[-1, -1], [0, 0], [1, 1]], [1, 2, 3], multiclass="rivals").summary()
    assert (summary["passes"], summary["bound"], summary["classes"]) == (3, None, [1, 2, 3])
    assert summary["weights"] == [[-1, -1, -1], [0, 0, 0], [-2, 2, 2]]


def test_the_winner_rule(tmp_path):
    run = train(*FIVE, multiclass="winner")
    assert (run.updates, run.weights.tolist()) == (3, [[-1, 2, 0], [0, -1, 1], [1, -1, -1]])
    assert verdict(run).summary == "T = 3 updates, within the bound of 2R²/ρ² ≈ 14.9."
    run.write_csv(tmp_path / "a.csv")
    assert ",w1_0,w1_1,w1_2,w2_0," in (tmp_path / "a.csv").read_text()
    assert train(*FIVE, multiclass="winner", init="-1,2,0; 0,-1,1; 1,-1,-1").updates == 0
    assert next(iter(train(*FIVE, multiclass="winner", class_ties="last"))).row == 1


def test_names_come_back_and_serve_for_test_points():
    names = ["cat", "cat", "ant", "ant", "dog"]
    run = train(FIVE[0], names, multiclass="winner", test=([[2, 0], [-1, -1]], ["cat", "ant"]))
    assert (run.summary()["classes"], run.e_test) == (["ant", "cat", "dog"], 0.5)
    assert run.predict(FIVE[0]).tolist() == names
    with pytest.raises(InputError, match="multiclass='winner'"):
        train(*FIVE)


def labelled(points, draw):
    return [[*point] for point in points] + [[7.0] * len(points[0])], [
        draw(st.integers(1, 4)) for _ in points
    ] + [5]


@given(
    any_points(),
    st.sampled_from(["winner", "rivals", "one-vs-rest"]),
    st.sampled_from(["first", "last"]),
    st.data(),
)
def test_errors_are_wrong_predictions(data, rule, ties, more):
    points, labels = labelled(data[0], more.draw)
    run = train(points, labels, multiclass=rule, class_ties=ties, max_updates=40)
    wrong = int((run.predict(points) != labels).sum())
    assert wrong == run.errors == run.space.mistakes(run.trace.state(run.updates)).sum()


@given(typed_points(sizes=(3, 12)), st.sampled_from(["zero", "random"]), st.data())
def test_the_winners_guarantee_and_its_updates(data, init, more):
    points, labels = labelled(data[0], more.draw)
    run = train(points, labels, multiclass="winner", init=init, eta=0.5, max_updates=200)
    classes, curves = sorted(set(labels)), proof_curves(run.trace)
    W = [[pencil.exact(v) for v in w] for w in next(run.visits()).weights_before]
    for visit in run.visits():
        x, y = pencil.augmented(points, 1)[visit.index], classes.index(labels[visit.index])
        scores = [pencil.dot(w, x) for w in W]
        if (k := scores.index(max(scores))) != y:
            W[y], W[k] = (
                [v + s * a / 2 for v, a in zip(W[j], x, strict=True)] for j, s in ((y, 1), (k, -1))
            )
    assert run.weights.tolist() == list(map(pencil.floats, W))
    assert (curves["norm_w"] <= curves["norm_w_max"]).all()
    if run.bound is not None:
        assert (curves["wf_dot_w"] >= curves["wf_dot_w_min"]).all()
        assert run.updates <= run.bound


@given(
    any_points(),
    st.sampled_from(
        [
            {"max_updates": 9},
            {"max_passes": 6},
            {"max_updates": 60, "order": "reshuffled", "init": "random"},
        ]
    ),
    st.data(),
)
def test_class_by_class_is_the_plain_loops_run(data, settings, more):
    problem = train(*labelled(data[0], more.draw), multiclass="one-vs-rest", **settings).problem
    plain, fast = follow_rule(problem, UNWATCHED), learn_class_by_class(problem, UNWATCHED)
    assert (fast.rows.tolist(), fast.outcome, fast.visit_total) == (
        plain.rows.tolist(),
        plain.outcome,
        plain.visit_total,
    )
    assert fast.state(fast.updates) == plain.state(plain.updates)


def test_one_against_the_rest_on_the_digits_is_scikit_learns():
    compiler.load()
    points, labels = load_digits(return_X_y=True)
    theirs = Perceptron(tol=None, shuffle=False, max_iter=20).fit(points, labels)
    run = train(example_path("digits"), multiclass="one-vs-rest", max_passes=20)
    assert run.weights.tolist() == np.column_stack([theirs.intercept_, theirs.coef_]).tolist()
    assert run.predict(points).tolist() == theirs.predict(points).tolist()


def test_each_class_has_its_own_bound():
    assert "each class has its own bound" in verdict(train(*FIVE, multiclass="one-vs-rest")).detail
    between = train([1, 2, 3], [1, 2, 3], multiclass="one-vs-rest")
    assert (between.margin.separable, "class 2 from the rest" in verdict(between).detail) == (
        False,
        True,
    )


def test_names_stay_text_in_copied_tables():
    run = train([1, 2, 9], ["a|b", r"\x{}", "a%b"], multiclass="winner", max_passes=1)
    assert r"| a\|b |" in as_markdown(run)
    assert r"a\%b" in as_latex(run)
    assert r"\x" not in as_latex(run)


def test_a_start_has_one_row_for_each_class():
    data, settings = ([[1, 1], [0, 2], [-1, -1]], [1, 2, 3]), {"multiclass": "winner", "x0": 0}
    start = [[0, 1, 2], [0, 3, 4], [0, 5, 6]]
    for init in ("1,2; 3,4; 5,6", start, np.array(start)):
        assert train(*data, init=init, max_updates=0, **settings).weights.tolist() == start
    with pytest.raises(InputError, match="2 rows, but there are 3 classes"):
        train(*data, init="1,2,3; 4,5,6", **settings)
