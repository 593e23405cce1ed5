"""One grader marks the quiz and `check`."""

import pytest

from pencil import AND, LI_HANG, XOR
from perceptron_core import check, train
from perceptron_core.base.marks import plain
from perceptron_core.course.grading.report import Grader
from perceptron_core.course.questions.table import QUESTIONS
from perceptron_core.runs.lab import Lab
from perceptron_core.runs.snapshot import Snapshot
from typed_answers import CASES, is_ambiguous, reply


def marked(kind, guess, data, t=0, **settings):
    return reply(kind, Snapshot(train(*data, **settings), t), guess)


def report(answer, data, **settings):
    run = train(*data, **settings)
    found = Grader(Lab(run.data, run.settings)).check(answer)
    return found, " ".join(map(plain, found.lines))


@pytest.mark.parametrize(
    ("case", "guess", "is_right"),
    [(case, *each) for case, guesses in CASES for each in guesses.items()],
)
def test_the_quiz_and_check_agree(case, guess, is_right):
    settings = dict(case)
    data = [settings.pop("point")], [1]
    assert marked("weights", guess, data, **settings).is_right is (
        None if is_ambiguous(guess) else is_right
    )
    assert check(*data, answer=guess, **settings)["matches"] == is_right


def test_the_quiz_reads_weights_as_its_own_prompt_writes_them():
    now = Snapshot(train(*LI_HANG, preset="mit"), 1)
    assert QUESTIONS["weights"].prompt(now).startswith("w = (3, 3), b = 1.")
    assert reply("weights", now, "w = (2, 2), b = 0").is_right


def test_an_unchanged_w_is_wrong_however_small_the_step():
    settings = {"algorithm": "adaline", "eta": 0.00001, "init": (0.512, 0.213, 0.771)}
    marking = marked("weights", "0.512, 0.213, 0.771", AND, t=1, **settings)
    assert (marking.is_right, "the old w" in marking.text) == (False, True)
    step = list(train(*AND, **settings))[1]
    assert marked(
        "weights", ", ".join(f"{w:.7f}" for w in step.weights_after), AND, 1, **settings
    ).is_right


@pytest.mark.parametrize(
    ("data", "settings", "is_right"),
    [
        (([[1], [2]], [1, -1]), {"threshold": 1, "x0": 0, "order": "first"}, True),
        (([[1], [2]], [1, -1]), {"threshold": 1, "x0": 0, "order": "random"}, True),
        (
            ([[1], [2]], [1, -1]),
            {"threshold": -1, "x0": 0, "order": "random", "max_updates": 1},
            False,
        ),
        (XOR, {"order": "random"}, True),
        (XOR, {"stop_after_correct": 2}, False),
        (XOR, {"stop_after_correct": 30, "max_updates": 5}, False),
        (AND, {"max_updates": 2}, False),
    ],
)
def test_never_is_right_only_where_it_is_proved(data, settings, is_right):
    assert marked("updates", None, data, **settings).is_right == is_right


def test_a_bias_with_the_other_sign_is_read_as_a_threshold():
    def readings(answer):
        found = check(*LI_HANG, answer=answer)["explanations"]
        return [each["reading"] for each in found if not each["settings"]]

    assert readings([3, 1, 1]) == [["bias as a threshold"]]
    assert readings([1, 1, 3]) == [["bias last", "bias as a threshold"]]


@pytest.mark.parametrize("place", ["last", "apart"])
def test_the_report_writes_and_reads_the_bias_in_its_place(place):
    found, text = report([2, 2, -5], LI_HANG, show_bias=place)
    assert ("w = (2, 2), b = −5" if place == "apart" else "(w₁, w₂, w₀) = (2, 2, −5)") in text
    assert found.separates
    found, text = report([-5, 2, 2], LI_HANG, show_bias=place)
    assert (found.separates, "misclassify 3 points" in text) == (False, False)
    assert "misclassify 2 points" in text


def test_an_unchanged_w_is_wrong_where_only_the_bias_moves():
    settings = {"algorithm": "adaline", "eta": 0.001, "init": "ones"}
    guesses = "1.00, 1.00, 1.00", "0.998, 1, 1", "1, 1"
    assert [marked("weights", each, AND, **settings).is_right for each in guesses] == [
        False,
        True,
        None,
    ]


def test_a_table_that_lacks_its_last_row_does_not_match():
    rows = [step.weights_after.tolist() for step in train(*LI_HANG)]
    found = check(*LI_HANG, table=rows[:-1])
    assert (found["matches"], found["first_wrong"]) == (False, None)


@pytest.mark.parametrize("negative", ["({})", "{}-", "({}.00)"])
def test_a_table_may_write_negatives_as_accountants_do(tmp_path, negative):
    lines = ["step,w1,w2,b"]
    for t, step in enumerate(train(*LI_HANG), 1):
        b, w1, w2 = map(int, step.weights_after)
        lines.append(f"({t}),{w1},{w2},{negative.format(-b) if b < 0 else b}")
    (tmp_path / "table.csv").write_text("\n".join(lines))
    assert check(*LI_HANG, table=tmp_path / "table.csv")["matches"]


def test_an_answer_needs_the_bias_if_the_run_has_one():
    assert not check(*LI_HANG, answer=[1, 1])["matches"]
    assert check([[2, 1]], [1], answer=[2, 1], x0=0)["matches"]


def test_an_answer_separates_or_not_under_the_threshold_in_use():
    found = [check(*LI_HANG, answer=[0, 1, 1], threshold=each)["separates"] for each in (3, 0)]
    assert found == [True, False]
