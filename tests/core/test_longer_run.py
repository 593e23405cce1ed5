"""A short run is lengthened by a few points, and still converges."""

import numpy as np

import pencil
from perceptron_core.base.job import UNWATCHED
from perceptron_core.data.dataset import Dataset
from perceptron_core.geometry.longer_run import can_be_lengthened, lengthened
from perceptron_core.runs.lab import Lab


def first_clicks(rng):
    """Two loose groups on opposite sides of the first screen."""
    centre, count = rng.uniform(-3, 3, 2), rng.integers(1, 5)
    points = np.vstack([side * centre + rng.normal(0, 0.6, (count, 2)) for side in (1, -1)])
    return Lab(Dataset(points.round(1), np.repeat(np.array([1, -1], np.int8), count)))


def test_first_clicks_come_to_take_at_least_ten_updates():
    rng, lengths = np.random.default_rng(0), []
    for lab in (first_clicks(rng) for _ in range(60)):
        if can_be_lengthened(run := lab.train()):
            data = lengthened(lab, run, UNWATCHED).data
            assert data.points[: len(lab.data)].tolist() == lab.data.points.tolist()
            lengths.append(len(pencil.pla(data.points.tolist(), data.labels.tolist(), 1000)[0]))
    assert len(lengths) > 30
    assert 10 <= min(lengths) <= max(lengths) <= 30


def test_a_single_class_is_not_lengthened():
    assert not can_be_lengthened(Lab(Dataset(np.ones((1, 2)), np.ones(1, np.int8))).train())
