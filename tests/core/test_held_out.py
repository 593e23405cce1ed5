"""Holding out a share of the points as a test set."""

import json

import numpy as np
import pytest

from perceptron_core import InputError, Settings, train
from perceptron_core.course.lesson_file import read_lab, write_lab
from perceptron_core.data.generators import Recipe
from perceptron_core.runs.lab import Lab
from perceptron_core.runs.moment import Moment

WHOLE = Lab.generated(Recipe("blobs", 50), Settings()).data


def rows(*sets):
    return sorted(tuple(point) for each in sets for point in each.points.tolist())


def test_each_point_is_in_exactly_one_set_and_the_seed_chooses_which():
    first, second = (Lab(WHOLE, Settings(test_share=0.3, seed=seed)) for seed in (1, 2))
    assert (len(first.data), len(first.test)) == (35, 15)
    assert rows(first.data, first.test) == rows(WHOLE) and rows(first.test) != rows(second.test)
    assert rows(first.with_settings(second.settings).test) == rows(second.test)


def test_the_points_come_back_in_their_order_also_after_saving(tmp_path):
    write_lab(Moment(Lab(WHOLE, Settings(test_share=0.3))), tmp_path / "a.plab")
    lab = read_lab(tmp_path / "a.plab")[0].lab
    assert (len(lab.data), len(lab.test)) == (35, 15)
    whole = lab.with_settings(Settings())
    assert whole.test is None and whole.data.points.tolist() == WHOLE.points.tolist()


def test_the_test_error_is_that_of_the_held_out_points():
    settings = {"test_share": 0.4, "max_updates": 1}
    run = train(WHOLE.points, WHOLE.labels, **settings)
    test = Lab(WHOLE, Settings(**settings)).test
    scores = test.points @ run.weights[1:] + run.weights[0]
    assert len(run.data) == 30 and run.e_test == np.mean(test.labels * scores <= 0)


def test_the_command_holds_out_points(command):
    status, output, _ = command("run", "--example", "iris", "--test-share", "0.2", "--json")
    assert status == 0 and json.loads(output)["e_test"] is not None


@pytest.mark.parametrize("more", [{"test_share": 1}, {"test_share": 0.2, "test": ([[0, 0]], [1])}])
def test_a_share_that_cannot_be_held_out_is_refused(more):
    with pytest.raises(InputError):
        train(WHOLE.points, WHOLE.labels, **more)
