"""The two CSVs are written in blocks, and say what the loop's own events say."""

import csv
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron_core import train
from perceptron_core.learning.engine.fast import compiler
from perceptron_core.runs.csv_out import number_lines
from perceptron_core.runs.snapshot import Snapshot
from perceptron_core.runs.visit_table import visits_csv

SETTINGS = [
    {},
    {"eta": 0.3, "init": "random", "order": "first"},
    {"threshold": 0.7, "order": "reshuffled", "first_rows": (3, 3, 1)},
    {"standardize": True, "polynomial": 2, "order": "random"},
    {"algorithm": "dual", "x0": -0.1, "ties": "negative"},
    {"algorithm": "voted", "ties": "negative"},
    {"algorithm": "averaged"},
    {"algorithm": "mira"},
    {"algorithm": "dual", "kernel": "rbf", "gamma": 0.05},
    {"algorithm": "dual", "kernel": "poly"},
    {"multiclass": "winner"},
]


def rows_of(path):
    with path.open(newline="") as file:
        return [{k: float(v or "nan") for k, v in row.items()} for row in csv.DictReader(file)]


def weights_in(row):
    return [value for name, value in row.items() if name[0] == "w" and name[1].isdigit()]


@pytest.fixture(params=[0, 2, 17], ids="{} decimals".format)
def noisy(request, monkeypatch):
    compiler.load()
    monkeypatch.setattr("perceptron_core.exact.arrays.CHUNK_CELLS", 20_000)
    rng = np.random.default_rng(3)
    points = (2 * rng.normal(size=(90, 2))).round(request.param)
    return points, np.sign(points[:, 0] + 2 * rng.normal(size=90))


@pytest.mark.parametrize("settings", SETTINGS, ids=str)
def test_every_row_is_that_of_its_event(noisy, settings, tmp_path):
    run = train(*noisy, max_updates=160, **settings)
    tolerance = 1e-9 if "kernel" in settings else 0
    run.write_csv(tmp_path / "trace.csv")
    visits_csv(run).write(tmp_path / "visits.csv")
    for row, step in zip(rows_of(tmp_path / "trace.csv")[1:], run, strict=True):
        assert [row["t"], row["row"], row["x1"], row["x2"]] == [step.t, step.row, *step.point[:2]]
        assert math.isclose(row["score_before"], step.score, rel_tol=tolerance)
        assert tolerance or weights_in(row) == step.weights_after.ravel().tolist()
    for row, visit in zip(rows_of(tmp_path / "visits.csv"), run.visits(), strict=True):
        output = run.data.classes.numbers(np.array([visit.output]))[0]
        about = [visit.pass_number, visit.row, output, visit.updated]
        assert [row["pass"], row["row"], row["output"], row["updated"]] == about
        assert math.isclose(row["score"], visit.score, rel_tol=tolerance)
        assert tolerance or weights_in(row) == visit.weights_after.ravel().tolist()


@pytest.mark.parametrize("every", [1, 3, 40])
@pytest.mark.parametrize("settings", SETTINGS[4:], ids=str)
def test_test_errors_are_those_of_each_steps_own_hypothesis(noisy, settings, every, tmp_path):
    test = noisy[0][::-1].round(), noisy[1]
    run = train(*noisy, max_updates=80, test=test, **settings)
    run.write_csv(tmp_path / "trace.csv", every=every)
    for row in rows_of(tmp_path / "trace.csv"):
        t = int(row["t"])
        hypothesis = run.space.hypothesis(Snapshot(run, t).state)
        assert row["test_errors"] == run.problem.test_errors(hypothesis)
        if run.kept:
            assert row["result_test_errors"] == run.problem.test_errors(run.kept.hypothesis(t))


def test_a_score_too_small_for_a_float_keeps_its_sign(tmp_path):
    compiler.load()
    points = [[1e-200, 0], [2e-200, 0], [0, 1]] * 20
    run = train(points, [1, -1, 1] * 20, x0=0, max_updates=200)
    run.write_csv(tmp_path / "trace.csv")
    scores = [row["score_before"] for row in rows_of(tmp_path / "trace.csv")[1:]]
    assert scores == [step.score for step in run]
    assert 5e-324 in scores


@given(st.lists(st.tuples(st.floats(), st.integers(-9, 9)), min_size=1, max_size=5))
def test_every_number_reads_back(rows):
    text = number_lines(np.array(rows, float)).decode()
    cells = [line.split(",") for line in text.splitlines()]
    assert [whole for _, whole in cells] == [str(whole) for _, whole in rows]
    assert ["" if math.isnan(x) else x for x, _ in rows] == [x and float(x) for x, _ in cells]
