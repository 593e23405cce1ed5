"""A start from counts, classes with no row, a margin for rivals, and an own rule for classes."""

import numpy as np
import pytest

from perceptron_core import InputError, train
from perceptron_core.course.lesson_file import read_lab, write_lab
from perceptron_core.explain.narration import narrate
from perceptron_core.runs.lab import Lab
from perceptron_core.runs.moment import Moment
from perceptron_core.runs.snapshot import Snapshot
from perceptron_core.runs.visit_table import sheet_names, sheet_row, visits_csv

FIVE = [[2, 1, 5], [5, 3, 3], [1, 6, 2], [7, 2, 1], [3, 2, 6]], [1, 1, 1, -1, -1]
ONE_ROW = {"multiclass": "winner", "x0": 0, "init": "2,-6,9; 3,-5,9; 9,9,-3", "max_updates": 1}
THREE = [[1, 0], [0, 1], [-1, -1], [2, 1]], ["A", "B", "C", "A"]


def test_a_start_from_counts():
    assert train(*FIVE, counts="10,5,8,2,3", max_updates=0).weights.tolist() == [18, 30, 63, 61]
    halved = train(*FIVE, counts=[10, 5, 8, 2, 3], eta=0.5)
    assert halved.bound == train(*FIVE, init=(9, 15, 31.5, 30.5), eta=0.5).bound
    with pytest.raises(InputError, match="2 numbers, but there are 5 points"):
        train(*FIVE, counts="1,2")
    with pytest.raises(InputError, match="counts cannot be used"):
        train(*FIVE, counts="1,1,1,1,1", algorithm="mira")


def test_classes_that_have_no_row(tmp_path):
    run = train([[-3, 2, 5]], [2], classes=[1, 2, 3], **ONE_ROW)
    assert run.weights[:, 1:].tolist() == [[5, -8, 4], [0, -3, 14], [9, 9, -3]]
    mira = train([[-3, 2, 5]], [2], classes="1,2,3", algorithm="mira", **ONE_ROW)
    assert mira.weights[1, 1:] == pytest.approx(np.array([3, -5, 9]) + np.array([-3, 2, 5]) / 38)
    write_lab(Moment(Lab(run.data, run.settings)), tmp_path / "a.plab")
    assert read_lab(tmp_path / "a.plab")[0].lab.train().weights.tolist() == run.weights.tolist()


def test_listed_classes_keep_their_order_and_cover_the_rows():
    assert train(*THREE, classes="C,B,A", multiclass="winner").data.labels.tolist() == [3, 2, 1, 3]
    with pytest.raises(InputError, match="“C” occurs in the labels, but is not one of"):
        train(*THREE, classes="A,B", multiclass="winner")


def test_rivals_with_a_margin():
    run = train([[0, 0], [1, 1]], [1, 2], multiclass="rivals", margin=0.1)
    assert run.updates_per_pass.tolist() == [2, 1, 0]
    assert run.weights.tolist() == [[1, -1, -1], [-1, 1, 1]]
    wide = train(*THREE, multiclass="rivals", margin=3)
    scores = np.sort(np.column_stack([np.ones(4), THREE[0]]) @ wide.weights.T)
    assert (scores[:, -1] - scores[:, -2]).min() > 3
    assert wide.updates > train(*THREE, multiclass="rivals").updates


def winner(w, x, y, t):
    predicted = (w @ x).argmax()
    if predicted != y:
        w[y] += x
        w[predicted] -= x
    return w


def test_an_own_rule_learns_several_classes():
    ours, theirs = (
        train(*THREE, multiclass="winner"),
        train(*THREE, multiclass="winner", rule=winner),
    )
    assert theirs.weights.tolist() == ours.weights.tolist()
    assert list(map(sheet_row, theirs.visits())) == list(map(sheet_row, ours.visits()))
    assert "Δw" in " ".join(narrate(Snapshot(theirs, 1)))
    with pytest.raises(InputError, match="in the same shape as the old"):
        train(*THREE, multiclass="winner", rule=lambda w, x, y, t: w[0])


def test_the_visits_have_every_classs_score():
    run = train(*THREE, multiclass="winner")
    visit = list(run.visits())[3]
    scores = (visit.weights_before @ visit.x).tolist()
    row = dict(zip(sheet_names(run), sheet_row(visit), strict=True))
    assert [float(row[f"score of {name}"].replace("−", "-")) for name in "ABC"] == scores
    table = visits_csv(run)
    assert table.names[-3:] == ["score1", "score2", "score3"]
    assert np.vstack(list(table.blocks))[3, -3:].tolist() == scores
