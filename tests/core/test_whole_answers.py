"""An answer is right only if every number in it belongs to a claim that holds."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pencil import LI_HANG
from perceptron_core import InputError, check, train
from perceptron_core.course.grading.report import Grader
from perceptron_core.runs.lab import Lab

RUN = train(*LI_HANG)
GRADER = Grader(Lab(RUN.data, RUN.settings))
TABLE = "update|row|y|score|w0|w1|w2\n" + "\n".join(
    "|".join(
        f"{each:g}" for each in (step.t, step.row, step.label, step.score, *step.weights_after)
    )
    for step in RUN
)
RIGHT = [
    "Starting from (0, 0, 0), it took 7 updates to reach w = (-3, 1, 1).",
    "The updates were on rows 1, 3, 3, 3, 1, 3, 3. Final weights: -3 1 1",
    "Update 2: row 3, score 7, w = (1,3,3) - (1,1,1) = (0,2,2)\nFinal: w0 = -3, w1 = 1, w2 = 1",
    "Row 2 is never updated, and row 3 was updated 5 times. So w = (1, 1) and b = -3.",
    "w = 2*(3,3) - 5*(1,1) = (1,1), b = 2 - 5 = -3",
    "α1 = 2, α3 = 5, the others 0. w = (-3, 1, 1)",
    "经过7次更新，最终权值 w=(1,1)，偏置 b=-3。",
    "With the bias last, (1, 1, -3). The boundary is x1 + x2 - 3 = 0.",
    f"{TABLE}\nSo the answer is (-3, 1, 1).",
]


def verdict(text):
    try:
        return GRADER.check(text).matches
    except InputError:
        return None


@pytest.mark.parametrize("text", RIGHT)
def test_no_number_of_a_right_answer_can_be_changed(text):
    assert verdict(text)
    numbers = list(re.finditer(r"(?<![wxα\d])\d+", text))
    changed = (f"{text[: each.start()]}{int(each[0]) + 20}{text[each.end() :]}" for each in numbers)
    assert numbers and [each for each in changed if verdict(each)] == []


@pytest.mark.parametrize(
    "addition",
    [
        "Or maybe not.",
        "Actually, ignore that.",
        "It never converges.",
        "Every row needed an update.",
        "Row 1 is never updated.",
        "It converged after 2 passes.",
        "42",
        "不确定。",
        "Final answer: (-2, 2, 2)",
    ],
)
@pytest.mark.parametrize("text", ["w = (-3, 1, 1)", TABLE])
def test_what_is_added_to_a_right_answer_is_left_to_the_teacher(text, addition):
    assert verdict(f"{text}\n{addition}") is None


def test_signed_scores_need_their_heading():
    signed = re.sub(r"\|-1\|(\d)\|(?=\S+\|\S+\|)", r"|-1|-\1|", TABLE)
    assert verdict(signed) is None
    assert verdict(signed.replace("score", "y·score"))


PIECES = (
    *("w", "b", "α", "x1", "x9", "row ", "update ", "pass ", "score", "final ", "w0", "θ", "G"),
    *("=", ",", " ", "\n", "\t", "|", "(", ")", "[", "]", "-", "+", "*", "/", "<", "->", ":"),
    *("0", "1", "3", "1e400", "0.5", "9" * 30, "(-3,1,1)", "(1,3,3)", " updates", "<p>", "\\\\"),
)


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=14).map("".join), min_size=12))
def test_any_text_gets_a_verdict_or_a_question(texts):
    assert set(map(verdict, texts)) <= {True, False, None}


def test_a_convention_in_force_is_not_blamed():
    data = [[2, 5], [3, 1], [1, 4], [4, 2], [0, 3], [3, 4]], [1, -1, 1, -1, 1, -1]
    half = train(*data, preset="raschka").weights / 2
    found = check(*data, answer=half, preset="raschka")["explanations"][0]
    assert found["text"] == "You get exactly this if the update is η·y·x."
    assert train(*data, preset="raschka", **found["settings"]).weights.tolist() == half.tolist()


def test_the_trace_that_we_export_is_a_right_table(tmp_path):
    RUN.write_csv(tmp_path / "trace.csv")
    assert check(*LI_HANG, table=tmp_path / "trace.csv")["matches"]
