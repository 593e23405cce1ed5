"""Many runs with fresh seeds."""

import numpy as np
import pytest

from pencil import AND, LI_HANG
from perceptron_core import InputError, Settings, train_many
from perceptron_core.base.errors import CancelledError
from perceptron_core.base.job import Job
from perceptron_core.data.generators import GENERATORS, Recipe
from perceptron_core.geometry.histogram import histogram_of
from perceptron_core.learning.settings.presets import PRESETS
from perceptron_core.runs.lab import Lab
from perceptron_core.runs.trials import ALL_EQUAL, run_trials


@pytest.mark.parametrize(("points", "updates", "e_out"), [(10, 9, 0.11), (100, 105, 0.013)])
def test_caltech_exercise(points, updates, e_out):
    lab = Lab.generated(Recipe("random-line", points), Settings(order="random"))
    summary = run_trials(lab, 1000).summary()
    assert summary["updates"]["mean"] == pytest.approx(updates, rel=0.2)
    assert summary["e_out"]["mean"] == pytest.approx(e_out, rel=0.1)


def test_each_trial_can_be_replayed():
    lab = Lab.generated(
        Recipe("random-line", 20), Settings(order="shuffled", init="random", seed=3)
    )
    trials = run_trials(lab, 12)
    replayed = [trials.lab_of(index).train() for index in range(12)]
    assert [run.updates for run in replayed] == trials.columns["updates"].tolist()
    assert [run.weights[0] for run in replayed] == trials.columns["w0"].tolist()
    assert len(set(trials.columns["updates"])) > 3


def test_notes_on_equal_runs_and_limits():
    assert train_many(*LI_HANG, runs=3).notes() == [ALL_EQUAL]
    stopped = train_many(*AND, runs=5, order="random", max_updates=2)
    assert stopped.summary()["outcomes"] == {"converged": 0, "limit": 5, "streak": 0, "diverged": 0}


def test_a_statistic_says_how_many_runs_it_covers():
    lab = Lab.generated(Recipe("blobs", 8, gap=1), Settings(max_updates=20))
    trials = run_trials(lab, 40)
    separable = sum(trials.lab_of(index).train().margin.separable for index in range(40))
    assert 0 < separable < 40
    assert (trials.summary()["bound"]["runs"], trials.summary()["updates"]["runs"]) == (
        separable,
        40,
    )
    assert f"Only {separable} runs have a bound" in " ".join(trials.notes())


def test_the_histogram_holds_each_run_in_its_bar():
    trials = run_trials(Lab.generated(Recipe("random-line", 30), Settings()), 200)
    for measure in ("updates", "w0", "e_in", "e_out"):
        histogram, values = histogram_of(trials.columns[measure]), trials.columns[measure]
        edges = (
            np.append(histogram.edges[:-1], np.inf) if histogram.is_open_ended else histogram.edges
        )
        assert histogram.counts.tolist() == np.histogram(values, edges)[0].tolist()
        assert len(histogram.counts) <= 41
    assert histogram_of(trials.columns["updates"]).is_open_ended


def test_trials_can_be_cancelled():
    job = Job(lambda progress: progress[1] == 5 and job.cancel())
    with pytest.raises(CancelledError):
        run_trials(Lab.generated(Recipe("blobs"), Settings()), 1_000_000, job)


@pytest.mark.parametrize("name", [name for name in GENERATORS if name != "pencil"])
def test_generators_follow_their_seed(name):
    first, again, other = (Recipe(name, 50).generate(seed) for seed in (1, 1, 2))
    assert len(first) == 50
    assert first.has_rows_of(again)
    assert not first.has_rows_of(other)


def test_margin_and_noise():
    data = Recipe("random-line", 400, gap=0.2, noise=0.1).generate(0)
    scores = data.points @ data.target.line[1:] + data.target.line[0]
    assert abs(scores).min() > 0.2
    assert (np.sign(scores) != data.labels).sum() == 40
    with pytest.raises(InputError, match="Margin must be"):
        Recipe("random-line", gap=5)


def test_semicircles_have_the_textbook_shape():
    data = Recipe("semicircles", 2000).generate(0)
    top, bottom = data.points[data.labels < 0], data.points[data.labels > 0] - [12.5, -5]
    for half, side in ((top, 1), (bottom, -1)):
        assert np.hypot(*half.T).min() == pytest.approx(10, abs=0.05)
        assert np.hypot(*half.T).max() == pytest.approx(15, abs=0.05)
        assert (half[:, 1] * side).min() >= 0


@pytest.mark.parametrize("settings", [{}, {"standardize": True}, {"scale": 3, "x0": 2}])
@pytest.mark.parametrize("gap", [0, 0.1])
def test_disagreement_matches_counting_on_a_grid(settings, gap):
    run = Lab.generated(Recipe("random-line", 8, gap), Settings(seed=4, **settings)).train()
    assert run.e_out > 0.01
    assert run.e_out == pytest.approx(run.data.target.disagreement_on_grid(run.predict), abs=2e-3)


def test_the_target_can_stand_as_w_f():
    best, target = (
        Lab.generated(Recipe("random-line"), Settings(wf=wf)).train() for wf in ("margin", "target")
    )
    line = np.array(target.data.target.line)
    assert target.w_f == pytest.approx(line / np.linalg.norm(line))
    assert target.bound > best.bound >= best.updates


def test_presets_keep_the_algorithm():
    chosen = PRESETS["caltech"].applied_to(Settings(algorithm="pocket", eta=3, start_row=2))
    assert (chosen.algorithm, chosen.order, chosen.eta, chosen.start_row) == (
        "pocket",
        "random",
        None,
        1,
    )
    assert PRESETS["caltech"].applied_to(Settings(algorithm="batch")).order == "cyclic"
