"""Labs of every version open whole, and are saved safely."""

import errno
import json
import os
import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from perceptron_core import InputError, Settings, train
from perceptron_core.course.dollars import pieces
from perceptron_core.course.lesson import Lesson, Page
from perceptron_core.course.lesson_file import read_lab, write_lab
from perceptron_core.course.questions.choices import Choice
from perceptron_core.course.tasks import Goal, Task
from perceptron_core.data.dataset import Dataset
from perceptron_core.data.generators import Recipe
from perceptron_core.runs.cursor import Cursor, Stride
from perceptron_core.runs.lab import Lab
from perceptron_core.runs.moment import Moment

SAMPLES = Path(__file__).parents[1] / "samples"


def test_version_1_opens_whole():
    moment, lesson = read_lab(SAMPLES / "version-1.plab")
    lab, cursor = moment.lab, moment.cursor.place
    assert (moment.shown, lesson.pages) == (None, ())
    assert (cursor, lab.title, lab.data.names) == (2, "pets.csv", ("Größe", "weight"))
    assert lab.data.points.tolist() == [[3, 3], [4, 3], [1, 1]]
    assert (lab.data.file_rows.tolist(), lab.data.classes.positive) == ([1, 3, 4], "dog")
    assert lab.settings == Settings(algorithm="pocket", eta=0.1, order="shuffled", seed=5)
    assert lab.test.labels.tolist() == [1, -1]
    assert lab.train().indices.tolist() == [3, 0, 3, 3, 0, 3, 3]


def test_version_1_keeps_a_generators_recipe_and_target():
    lab = read_lab(SAMPLES / "version-1-generated.plab")[0].lab
    assert lab.recipe == Recipe("random-line", 6, gap=0.1)
    assert (lab.train().margin.is_given, lab.train().updates) == (True, 2)


def test_version_2_keeps_several_classes_and_the_new_settings():
    lab = read_lab(SAMPLES / "version-2.plab")[0].lab
    assert (lab.data.classes.names, lab.settings.first_rows) == (("ant", "cat", "dog"), (3, 1))
    assert lab.train().predict(lab.data.points).tolist() == ["cat", "cat", "ant", "ant", "dog"]


def test_version_3_keeps_what_was_on_show_and_the_pages():
    moment, lesson = read_lab(SAMPLES / "version-3.plab")
    assert (moment.shown.stage, moment.shown.overlays) == (("squeeze", "canvas"), {"margin"})
    assert (moment.cursor.place, moment.pinned.settings, lesson.title) == (
        2,
        Settings(eta=0.5),
        "Größe",
    )
    first, second, changed = lesson.pages
    assert (first.caption, first.plays, first.moment.lab.data) == (
        "<b>T is {{T}}",
        2,
        moment.lab.data,
    )
    assert (second.question, second.prompt, second.answer) == ("mistake", "Which?", "That one.")
    assert (second.moment.cursor, second.moment.shown.box) == (
        Cursor(4, Stride.VISIT),
        (-1, -1, 5, 4),
    )
    assert (len(second.lab.data), len(changed.lab.data), len(changed.lab.test)) == (3, 4, 1)
    assert changed.has_words_of(second)


def test_version_3_mends_test_labels_that_a_third_class_left_behind(tmp_path):
    saved = json.loads((SAMPLES / "version-2.plab").read_text("utf-8"))
    two = {"negative": "−1", "positive": "+1", "others": "refused", "names": []}
    labels = [1, -1, 1, -1, 1]
    saved |= {"version": 3, "test": saved["data"] | {"classes": two, "labels": labels}}
    (tmp_path / "a.plab").write_text(json.dumps(saved))
    assert read_lab(tmp_path / "a.plab")[0].lab.test.labels.tolist() == [1, 2, 1, 2, 1]


def test_version_4_keeps_a_rules_name_and_one_hot_columns():
    moment, _ = read_lab(SAMPLES / "version-4.plab")
    assert (moment.lab.data.columns.one_hot, moment.pinned.rule.name) == ((2, 3, 4), "mine.py")
    assert moment.lab.train().updates == 4
    with pytest.raises(InputError, match=r"rule mine\.py.*rule=FILE"):
        moment.pinned.train()


def test_a_file_that_is_held_for_a_moment_is_still_replaced(tmp_path, monkeypatch):
    refusals, replace_file = [PermissionError(errno.EACCES, "held")] * 3, Path.replace

    def held(draft, target):
        if refusals:
            raise refusals.pop()
        return replace_file(draft, target)

    monkeypatch.setattr(Path, "replace", held)
    write_lab(Moment(), tmp_path / "a.plab")
    assert [path.name for path in tmp_path.iterdir()] == ["a.plab"]


def test_pages_that_share_their_points_store_them_once(tmp_path):
    points = np.random.default_rng(0).normal(size=(2_000, 2))
    moment = Moment(Lab(Dataset(points, np.ones(2_000, np.int8))))
    write_lab(moment, tmp_path / "a.plab")
    write_lab(moment, tmp_path / "b.plab", Lesson("", (Page(moment),) * 20))
    assert (tmp_path / "b.plab").stat().st_size < 1.1 * (tmp_path / "a.plab").stat().st_size


@pytest.mark.parametrize("features", [0, 2, 300])
def test_a_saved_lab_replays_the_same_run(tmp_path, features):
    rng = np.random.default_rng(0)
    points = rng.normal(size=(40, features)) * (rng.random((40, features)) < 0.2)
    data = Dataset(points, rng.choice(np.int8([-1, 1]), 40)) if features else Dataset()
    lab = Lab(data, Settings(order="random", seed=9, init="random"), title='"<b>')
    write_lab(Moment(lab, Cursor(3)), tmp_path / "a.plab")
    moment, _ = read_lab(tmp_path / "a.plab")
    again, cursor = moment.lab, moment.cursor.place
    assert (again.data.has_rows_of(data), replace(again, data=data), cursor) == (True, lab, 3)
    assert not features or train(tmp_path / "a.plab").summary() == lab.train().summary()


def test_a_long_lab_with_an_odd_title_opens_whole(tmp_path):
    points = np.random.default_rng(0).normal(size=(200_000, 1))
    data = Dataset(points, np.where(points[:, 0] > 0, 1, -1), 2 * np.arange(1, 200_001))
    write_lab(Moment(Lab(data, title="caf\udce9 😀")), tmp_path / "a.plab")
    lab = read_lab(tmp_path / "a.plab")[0].lab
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


@pytest.mark.parametrize(
    "sample", ["version-1.plab", "version-1-generated.plab", "version-2.plab", "version-3.plab"]
)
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
        write_lab(Moment(), path)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "precious")


@pytest.mark.parametrize("stride", Stride)
def test_a_lab_keeps_its_cursor(tmp_path, stride):
    write_lab(Moment(cursor=Cursor(5, stride)), tmp_path / "a.plab")
    assert read_lab(tmp_path / "a.plab")[0].cursor == Cursor(5, stride)


def test_version_3_keeps_stepping_by_visit_and_by_beat_at_once(tmp_path):
    text = (SAMPLES / "version-3.plab").read_text()
    (tmp_path / "a.plab").write_text(text.replace('"by_beat": false', '"by_beat": true'))
    pages = read_lab(tmp_path / "a.plab")[1].pages
    assert pages[1].moment.cursor == Cursor(4, Stride.VISIT_OR_BEAT)


def test_version_4_keeps_winnow_and_a_stride():
    moment, _ = read_lab(SAMPLES / "version-4-winnow.plab")
    assert (moment.cursor, moment.lab.settings) == (
        Cursor(3, Stride.VISIT),
        Settings(algorithm="winnow"),
    )
    assert moment.lab.train().weights.tolist() == [0, 4, 1]


@pytest.mark.parametrize(
    ("panel", "stage", "tool"),
    [
        ("lifted", ("squeeze", "lifted"), ""),
        ("canvas", ("squeeze", "canvas"), ""),
        ("visits", ("squeeze", "visits"), "tables"),
        ("histogram", ("squeeze", "histogram"), "trials"),
        ("trace", ("squeeze", "canvas"), "tables"),
        ("check", ("squeeze", "canvas"), "check"),
    ],
)
def test_a_view_that_version_3_had_as_a_panel_goes_on_the_stage(tmp_path, panel, stage, tool):
    saved = json.loads((SAMPLES / "version-3.plab").read_text("utf-8"))
    saved["shown"]["panel"] = panel
    (tmp_path / "a.plab").write_text(json.dumps(saved))
    shown = read_lab(tmp_path / "a.plab")[0].shown
    assert (shown.stage, shown.panel) == (stage, tool)


@pytest.mark.parametrize("words", ["$x$ costs $5", r"a \$ b $$c$$", "$a$" * 200, "from $5 to $6"])
def test_a_lesson_of_version_3_keeps_its_dollars(tmp_path, words):
    saved = json.loads((SAMPLES / "version-3.plab").read_text("utf-8"))
    saved["pages"][0] |= {"caption": words, "prompt": words[:9], "answer": words[:9]}
    (tmp_path / "old.plab").write_text(json.dumps(saved))
    moment, lesson = read_lab(tmp_path / "old.plab")
    write_lab(moment, tmp_path / "new.plab", lesson)
    page = read_lab(tmp_path / "new.plab")[1].pages[0]
    texts = ["".join(pieces(each)) for each in (page.caption, page.prompt, page.answer)]
    assert texts == [words, words[:9], words[:9]]


def test_version_6_keeps_the_neuron_and_the_held_out_points():
    neuron, testing = read_lab(SAMPLES / "version-6.plab")[1].pages
    assert (neuron.moment.shown.stage, neuron.question) == (("canvas", "neuron"), "score")
    assert (len(testing.lab.data), len(testing.lab.test)) == (20, 30)
    assert testing.moment.shown.overlays == {"disagreement"}


def test_version_5_keeps_a_whole_lecture():
    moment, lesson = read_lab(SAMPLES / "version-5.plab")
    text, deriving = lesson.pages
    assert (moment.lab.settings.wf, moment.lab.train().bound) == ((-3, 1, 1), 286)
    assert (text.title, text.has_a_stage, text.caption) == ("The rule", False, "$w + y x$")
    assert text.choices == (Choice("a", "because", is_right=True), Choice("b"))
    assert (deriving.suggestion, deriving.needs_the_app) == ("step", False)
    assert deriving.task == Task(Goal.BOUND_BELOW, 200)
    shown = deriving.moment.shown
    assert (shown.lines, shown.hidden, shown.steers) == (3, {"line", "loss"}, True)
    assert deriving.moment.cursor.place == 2  # and not 4, to which it had been played


@pytest.mark.parametrize("change", ["settings", "points", "pin", "views"])
def test_a_changed_page_of_version_5_loses_nothing(tmp_path, change):
    saved = json.loads((SAMPLES / "version-5.plab").read_text("utf-8"))
    page = saved["pages"][1] | {"student": "s1"}
    changes = page["changes"]
    changes["shown"]["overlays"] = ["trail"]
    if change == "settings":
        changes["lab"]["settings"] = {"eta": 2}
    elif change == "points":
        saved["datasets"].append(saved["data"] | {"points": [[3, 3], [4, 3], [0, 1]]})
        changes["lab"]["data"] = 2
    elif change == "pin":
        page["pinned"] = page["lab"] | {"settings": {"eta": 2}}
    (tmp_path / "a.plab").write_text(json.dumps(saved | {"pages": [page]}))
    pages = read_lab(tmp_path / "a.plab")[1].pages
    assert pages[-1].moment.shown.overlays == {"trail"}
    assert [(each.caption, each.student, each.moment.cursor.place) for each in pages] == [
        ("Look", "s1", 2),
        *[("Look", "", 4)] * (change != "views"),
    ]
    assert pages[0].lab.data.points[-1].tolist() == [1, 1] and pages[0].lab.settings.eta is None
    assert pages[-1].lab.data.points[-1, 0] == (0 if change == "points" else 1)
    assert pages[-1].lab.settings.eta == (2 if change == "settings" else None)
    assert bool(pages[0].moment.pinned) == (change == "pin")
