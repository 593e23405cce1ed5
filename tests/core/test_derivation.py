"""The derivation's lines, and a w_f that is given, against plain fractions and worked cases."""

import math
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest

from pencil import LI_HANG
from perceptron_core import InputError, train
from perceptron_core.base.marks import plain
from perceptron_core.explain.derivation import Update, derive
from perceptron_core.explain.verdict import verdict
from perceptron_core.geometry.triangle import Triangle
from perceptron_core.runs.moment import LINES
from perceptron_core.runs.snapshot import Snapshot
from perceptron_core.runs.steering import with_separator

FIVE = [[-2, 2], [-1, -3], [-2, -3], [0, 1], [2, -1]], [1, -1, -1, 1, 1]
CONVENTIONS = [
    {},
    {"eta": 0.3, "x0": 2},
    {"update": "error"},
    {"margin": 1.5, "eta": 0.5},
    {"init": (1, -4, 2)},
    {"init": (3, -1, -1), "margin": 1, "algorithm": "pocket"},
    {"algorithm": "dual"},
    {"algorithm": "dual", "kernel": "poly", "x0": 0.5},
    {"algorithm": "dual", "kernel": "rbf", "update": "error"},
    {"algorithm": "batch", "init": (0, -3, 1)},
    {"algorithm": "averaged", "polynomial": 2},
    {"multiclass": "winner"},
]


def chains(lines):
    """Each is the sides of one chain of relations, as a sign and a sum."""
    found = []
    for term in (term for line in lines for term in line.terms):
        if not term.sign:
            found.append([["", term.value]])
        elif term.sign == "+":
            found[-1][-1][1] += term.value
        else:
            found[-1].append([term.sign, term.value])
    return found


@pytest.mark.parametrize("settings", CONVENTIONS, ids=str)
@pytest.mark.parametrize("seed", range(3))
def test_every_relation_holds_at_every_update(settings, seed):
    points = np.random.default_rng(seed).integers(-6, 7, (14, 2))
    run = train(points, np.where(points @ [2, -3] > 1.5, 1, -1), **settings)
    assert run.updates
    for t in range(1, min(run.updates, 30) + 1):
        lines = derive(Snapshot(run, t))
        assert len(lines) == LINES
        for chain in chains(lines):
            for (_, left), (sign, right) in pairwise(chain):
                slack = {"=": -abs(left - right), "≥": left - right, "≤": right - left}[sign]
                assert slack > -1e-9 * (1 + abs(left)), (t, chain)


def test_the_second_update_of_three_points_by_hand():
    """w = (1, 3, 3) and y·x = −(1, 1, 1). w_f is (−4, 1, 1)/√18, and R² = 26."""
    lines = derive(Snapshot(train(*LI_HANG), 2))
    rho = 2 / math.sqrt(18)
    assert [term.value for term in lines[0].terms] == pytest.approx([2 * rho, rho, rho])
    assert [term.number for term in lines[3].terms] == ["8", "19", "−14", "3"]
    assert [term.number for term in lines[5].terms] == ["19", "26", "52"]
    assert plain(lines[6].reason).endswith("t\xa0≤\xa0R²/ρ²\xa0=\xa0117.")


def test_the_triangle_has_the_true_sides_and_angle():
    update = Update.of(Snapshot(train(*LI_HANG), 2))
    triangle = Triangle(math.sqrt(19), update.middle, update.square)
    assert triangle.new @ triangle.new == pytest.approx(8)
    assert triangle.angle == pytest.approx(math.acos(-7 / math.sqrt(19 * 3)))


def test_the_start_has_symbols_alone_and_a_visit_keeps_its_update():
    run = train(*LI_HANG)
    assert not any(term.number for line in derive(Snapshot(run, 0)) for term in line.terms)
    assert derive(Snapshot.at_visit(run, 4)) == derive(Snapshot(run, 2))


def test_a_given_separator_gives_its_own_bound():
    run = train(*FIVE, wf="6, 3, 4")
    assert run.margin.rho == pytest.approx(8 / math.sqrt(61))
    assert run.bound == Fraction(14 * 61, 64)
    assert run.problem.widest_bound == train(*FIVE).bound == pytest.approx(13.03, abs=0.005)
    assert "the widest margin gives the bound 13.03" in verdict(run).detail
    assert run.indices.tolist() == train(*FIVE).indices.tolist()
    assert run.summary()["settings"]["wf"] == [6, 3, 4]


@pytest.mark.parametrize(
    ("wf", "message"),
    [
        ((0, 1, 1), "point 1 has y·.w_f·x. = 0"),
        ((0, 0, 0), "does not separate"),
        ((3, 4), "needs 3 numbers"),
        ("widest", "margin, target, or numbers"),
    ],
)
def test_a_w_f_that_does_not_separate_is_refused(wf, message):
    with pytest.raises(InputError, match=message):
        train(*FIVE, wf=wf)


def test_without_a_bias_a_given_w_f_may_leave_it_out():
    run = train([[1, 2], [-2, -1]], [1, -1], x0=0, wf=(3, 4))
    assert (run.margin.rho, run.w_f.tolist()) == (pytest.approx(2), pytest.approx([0, 0.6, 0.8]))


def test_a_dragged_w_f_has_its_line_through_the_pointer():
    run = train(*LI_HANG, x0=2)
    settings = with_separator(run, np.array([2.5, 0]), np.array([5.0, 0]))
    assert settings.wf == (-1.25, 1, 0)
    with pytest.raises(InputError, match="point 1"):
        with_separator(run, np.array([3.5, 0]), np.array([5.0, 0]))
