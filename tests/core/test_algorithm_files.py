"""The rule in a form's file is what runs, and a form claims only what it says it can."""

import csv
import pydoc
from dataclasses import replace
from fractions import Fraction

from pencil import AND, LI_HANG
from perceptron_core import train
from perceptron_core.base.marks import plain
from perceptron_core.explain.narration import working
from perceptron_core.explain.verdict import verdict
from perceptron_core.learning import rule
from perceptron_core.learning.engine import learn
from perceptron_core.learning.engine.fast import compiler
from perceptron_core.learning.engine.fast.sums import SummedTrace
from perceptron_core.learning.forms import primal
from perceptron_core.learning.forms.algorithm import Algorithm
from perceptron_core.learning.forms.table import ALGORITHMS
from perceptron_core.learning.settings.declared import SPECS
from perceptron_core.runs.snapshot import Snapshot

LONG = [[10, 0], [11, 0]], [-1, 1]


def doubled(w, x, y, eta):
    return w + 2 * eta * y * x


def test_an_edited_rule_changes_weights_events_and_csv_even_with_the_accelerator_at_hand(
    monkeypatch, tmp_path
):
    compiler.load()
    monkeypatch.setitem(ALGORITHMS, "primal", replace(primal.ALGORITHM, update=doubled))
    run = train(*LONG)
    assert (run.updates, run.weights.tolist()) == (445, [-42, 4, 0])
    assert list(run)[-1].weights_after.tolist() == [-42, 4, 0]
    run.write_csv(tmp_path / "a.csv")
    assert list(csv.DictReader((tmp_path / "a.csv").read_text().splitlines()))[-1]["w0"] == "-42"


def test_a_slightly_edited_rule_is_not_accelerated_either(monkeypatch):
    compiler.load()
    assert isinstance(train(*LONG).trace, SummedTrace)
    monkeypatch.setattr(rule, "is_mistake", lambda score, y: y * score <= Fraction(1, 100))
    monkeypatch.setattr(learn, "_agreements", {})
    assert not isinstance(train(*LONG).trace, SummedTrace)


def test_a_new_algorithm_is_only_a_rule_and_claims_no_bound(monkeypatch, tmp_path):
    def relaxation(w, x, y, eta):
        shortfall = 1 - y * (w @ x)
        return w + shortfall / (x @ x) * y * x if shortfall > Fraction(1, 10) else w

    monkeypatch.setitem(ALGORITHMS, "primal", Algorithm(relaxation))
    run = train([[1, 0], [-1, 0]], [1, -1])
    assert (verdict(run).in_words, run.summary()["bound"]) == ("Converged. T = 2 updates.", None)
    assert plain(working(Snapshot(run, 2))[1]).endswith("(−0.5, 0.5, 0) = (0, 1, 0)")
    run.write_csv(tmp_path / "a.csv")
    last = list(csv.DictReader((tmp_path / "a.csv").read_text().splitlines()))[-1]
    assert [last[name] for name in ("w1", "norm_w", "norm_w_max", "bound")] == ["1", "1", "", ""]


def test_a_rule_that_stops_with_mistakes_left_has_not_converged(monkeypatch):
    def strict(w, x, y, eta):
        return w + y * x if y * (w @ x) < 0 else w

    monkeypatch.setitem(ALGORITHMS, "primal", Algorithm(strict))
    assert (train(*AND).outcome, train(*AND).errors) == ("streak", 4)


def test_every_visit_is_an_event():
    visits = list(train(*LI_HANG).visits())
    assert [visit.row for visit in visits[:6]] == [1, 2, 3, 1, 2, 3]
    assert [visit.score for visit in visits[:6]] == [0, 22, 7, 12, 14, 4]
    assert [visit.number for visit in visits if visit.updated] == [1, 3, 6, 9, 10, 12, 15]
    assert visits[1].weights_after.tolist() == visits[1].weights_before.tolist() == [1, 3, 3]


def test_help_shows_every_keyword():
    text = pydoc.render_doc(train, renderer=pydoc.plaintext)
    for keyword in [*SPECS, "preset", "test", "label", "skip_rows"]:
        assert f" {keyword}=" in text
        assert f" {keyword}\n" in text


def test_a_run_describes_itself():
    described = "<Run: primal, converged after 7 updates, w = (−3, 1, 1), 0 of 3 points wrong>"
    assert repr(train(*LI_HANG)) == described


def test_an_edited_dual_is_followed_too(monkeypatch):
    def plain_bias(state, i, y, eta):
        return state.plus(i, alpha=eta, b=eta * y)

    compiler.load()
    monkeypatch.setitem(ALGORITHMS, "dual", replace(ALGORITHMS["dual"], update=plain_bias))
    assert train(*LONG, algorithm="dual", x0=2).updates == 445
