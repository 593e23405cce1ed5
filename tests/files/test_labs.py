import errno
import json
import os
import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from perceptron_core import InputError, Settings, train
from perceptron_core.data.dataset import Dataset
from perceptron_core.data.generators import Recipe
from perceptron_core.formats.lab_file import read_lab, write_lab
from perceptron_core.runs.lab import Lab

SAMPLES = Path(__file__).parents[1] / "samples"


def test_version_1_opens_whole():
    lab, cursor = read_lab(SAMPLES / "version-1.plab")
    assert (cursor, lab.title, lab.data.names) == (2, "pets.csv", ("Größe", "weight"))
    assert lab.data.points.tolist() == [[3, 3], [4, 3], [1, 1]]
    assert (lab.data.file_rows.tolist(), lab.data.classes.positive) == ([1, 3, 4], "dog")
    assert lab.settings == Settings(algorithm="pocket", eta=0.1, order="shuffled", seed=5)
    assert lab.test.labels.tolist() == [1, -1]
    assert lab.train().indices.tolist() == [3, 0, 3, 3, 0, 3, 3]


def test_version_1_keeps_a_generators_recipe_and_target():
    lab, _ = read_lab(SAMPLES / "version-1-generated.plab")
    assert lab.recipe == Recipe("random-line", 6, gap=0.1)
    assert (lab.train().margin.is_target, lab.train().updates) == (True, 2)


def test_version_2_keeps_several_classes_and_the_new_settings():
    lab, _ = read_lab(SAMPLES / "version-2.plab")
    assert (lab.data.classes.names, lab.settings.first_rows) == (("ant", "cat", "dog"), (3, 1))
    assert lab.train().predict(lab.data.points).tolist() == ["cat", "cat", "ant", "ant", "dog"]


@pytest.mark.parametrize("features", [0, 2, 300])
def test_a_saved_lab_replays_the_same_run(tmp_path, features):
    rng = np.random.default_rng(0)
    points = rng.normal(size=(40, features)) * (rng.random((40, features)) < 0.2)
    data = Dataset(points, rng.choice(np.int8([-1, 1]), 40)) if features else Dataset()
    lab = Lab(data, Settings(order="random", seed=9, init="random"), title='"<b>')
    write_lab(lab, 3, tmp_path / "a.plab")
    again, cursor = read_lab(tmp_path / "a.plab")
    assert (again.data.has_rows_of(data), replace(again, data=data), cursor) == (True, lab, 3)
    assert not features or train(tmp_path / "a.plab").summary() == lab.train().summary()


def test_a_long_lab_with_an_odd_title_opens_whole(tmp_path):
    points = np.random.default_rng(0).normal(size=(200_000, 1))
    data = Dataset(points, np.where(points[:, 0] > 0, 1, -1), 2 * np.arange(1, 200_001))
    write_lab(Lab(data, title="caf\udce9 😀"), 0, tmp_path / "a.plab")
    lab, _ = read_lab(tmp_path / "a.plab")
    assert (lab.data.has_rows_of(data), lab.title) == (True, "caf\ufffd 😀")
    assert np.array_equal(lab.data.file_rows, data.file_rows)


def test_newer_and_damaged_labs_are_named(tmp_path):
    text, path = (SAMPLES / "version-1.plab").read_text(), tmp_path / "a.plab"
    for content, cause in (
        (text.replace('"version": 1', '"version": 99'), "newer Perceptron Lab"),
        (text[:-40], "damaged"),
        ("[]", "not a Perceptron Lab file"),
        (text.replace("[4.0, 3.0]", "[NaN, 3.0]"), "NaN"),
    ):
        path.write_text(content)
        with pytest.raises(InputError, match=cause):
            read_lab(path)


@pytest.mark.parametrize("sample", ["version-1.plab", "version-1-generated.plab", "version-2.plab"])
def test_fuzzed_labs_end_in_a_run_or_a_message(tmp_path, sample):
    rng, path = random.Random(1), tmp_path / "a.plab"
    junk = [None, [], {}, "x", -1, 0, 3, 1e308, 10**30, True, [[1]], [1, 2], {"a": 1}, 0.5]
    for _ in range(600):
        saved = parent = json.loads((SAMPLES / sample).read_text())
        while True:
            key = rng.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
            if not (parent[key] and isinstance(parent[key], dict | list)) or rng.random() < 0.2:
                break
            parent = parent[key]
        if rng.random() < 0.2:
            del parent[key]
        else:
            parent[key] = rng.choice(junk)
        path.write_text(json.dumps(saved))
        try:
            summary = train(path, max_updates=20).summary()
        except InputError as error:
            assert len(str(error)) > 15
        else:
            assert json.dumps(summary, allow_nan=False)


def test_a_full_disk_leaves_the_old_file_and_no_scraps(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    (path := tmp_path / "a.plab").write_text("precious")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space left"):
        write_lab(Lab(), 0, path)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "precious")
