"""Check my answer: the student's weights come from the tests' own pencil."""

import json

import pytest

import pencil
from pencil import AND, LI_HANG
from perceptron_core import InputError, check, train

SIX = [[2, 5], [3, 1], [1, 4], [4, 2], [0, 3], [3, 4]], [1, -1, 1, -1, 1, -1]


def by_hand(data=SIX, limit=10_000, **settings):
    return [pencil.floats(w) for w in pencil.pla(*data, limit, **settings)[1]]


def test_a_right_answer():
    found = check(*LI_HANG, answer="w = (−3, 1, 1)")
    assert found == {
        "read": "(w₀, w₁, w₂) = (−3, 1, 1)",
        "matches": True,
        "separates": True,
        "first_wrong": None,
        "wrong_scores": [],
        "explanations": [],
    }
    assert check(*LI_HANG, answer="1,1,-3", preset="mit")["matches"]


@pytest.mark.parametrize(
    "settings",
    [
        {"ties": "positive"},
        {"order": "first"},
        {"start_row": 2},
        {"eta": 2},
        {"ties": "negative", "order": "first"},
    ],
)
@pytest.mark.parametrize("data", [SIX, AND])
def test_each_explanation_gives_exactly_their_answer(data, settings):
    theirs = by_hand(data, **settings)[-1]
    found = check(*data, answer=theirs)
    assert found["matches"] == (theirs == by_hand(data)[-1])
    assert found["matches"] or 0 < len(found["explanations"][0]["settings"]) <= len(settings)
    for each in found["explanations"]:
        assert each["reading"] or train(*data, **each["settings"]).weights.tolist() == theirs


@pytest.mark.parametrize(
    ("answer", "settings", "reading"),
    [
        ([1, 1, -3], {}, ["bias last"]),
        ([3, -1, -1], {}, ["classes swapped"]),
        ([3, 1, 1], {"x0": -1}, []),
        ([0, 2, 2], {"max_passes": 1}, []),
    ],
)
def test_readings_and_early_stops(answer, settings, reading):
    first = check(*LI_HANG, answer=answer)["explanations"][0]
    assert (first["settings"], first["reading"]) == (settings, reading)


def test_float_rounding_is_named():
    found = check([[-0.8, 0.9], [0.8, -0.4], [-0.7, -0.4]], [1, -1, 1], answer=[1, -0.8, 0.9])
    assert found["explanations"][0]["reading"] == ["float rounding"]


def test_rounding_is_allowed_and_no_match_is_invented():
    points = [[1.237, 0.5], [-0.714, 0.25]], [1, -1]
    assert train(*points).weights.tolist() == [0, 1.951, 0.25]
    assert check(*points, answer="0, 1.95, 0.25")["matches"]
    assert not check(*points, answer="0, 1.96, 0.25")["matches"]
    assert not check(*points, answer="0, 2, 0")["matches"]
    found = check(*LI_HANG, answer=[-7.5, 2, 1.25])
    assert (found["matches"], found["separates"], found["explanations"]) == (False, True, [])
    with pytest.raises(InputError, match="need 3"):
        check(*LI_HANG, answer=[1])


def test_tables_by_update_and_by_visit():
    _, updates, visits = (pencil.pla(*LI_HANG, 99)[k] for k in range(3))
    for table in (updates, updates[1:], visits):
        rows = [pencil.floats(w) for w in table]
        assert check(*LI_HANG, table=rows)["matches"]
        short = check(*LI_HANG, table=rows[:3])
        assert (short["matches"], short["first_wrong"]) == (False, None)
        rows[4][1] += 1
        assert check(*LI_HANG, table=rows)["first_wrong"] == 5
    found = check(*SIX, table=by_hand(order="first")[1:])
    assert found["explanations"][0]["settings"] == {"order": "first"}


def test_the_command_shows_the_right_arithmetic(command, tmp_path):
    (mine := tmp_path / "mine.csv").write_text("t,w0,w1,w2\n1,1,3,3\n2,2,4,4\n")
    status, output, _ = command("check", "--example", "li-hang", "--table", mine)
    assert "(0, 2, 2)" not in output
    status, output, _ = command("check", "--example", "li-hang", "--table", mine, "--show-answers")
    assert (status, "Row 2 is the first that differs" in output) == (0, True)
    assert "(1, 3, 3) − (1, 1, 1) = (0, 2, 2)" in output
    command("run", "--example", "li-hang", "--visits", mine)
    assert json.loads(command("check", "--example", "li-hang", "--table", mine, "--json")[1])[
        "matches"
    ]


@pytest.mark.parametrize("place", ["first", "last", "apart"])
@pytest.mark.parametrize(
    "answer", ["b=-4, w1=3, w2=2", "w₂ = 2, w₁ = 3, w₀ = −4", "w = (3, 2), b = -4", "b=-4; w=[3 2]"]
)
def test_named_weights_match_in_any_order(answer, place):
    points, labels = [[0, 0], [0, 1], [1, 0], [1, 1]], [-1, -1, -1, 1]
    assert check(points, labels, answer=answer, show_bias=place)["matches"]
    assert not check(points, labels, answer="b=2, w1=-4, w2=3", show_bias=place)["matches"]


THREE = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]


@pytest.mark.parametrize(
    ("eta", "answer", "matches"),
    [
        (1.04, "-3.10, 1.00, 1.00", False),
        (0.51, "-3/2, 1/2, 1/2", False),
        (0.101, "-0.30, 0.10, 0.10", True),
    ],
)
def test_the_digits_that_were_typed_set_the_rounding(eta, answer, matches):
    assert check(*THREE, eta=eta, answer=answer)["matches"] == matches


@pytest.mark.parametrize(
    ("points", "settings"),
    [
        ([[2, 1], [0, 0], [-2, -3]], {"ties": "negative"}),
        ([[0, 0], [1, 1], [3, 2]], {"init": [1, 0, -1]}),
    ],
)
def test_swapped_classes_are_really_run(points, settings):
    answer = train(points, [-1, 1, 1], **settings).weights
    found = check(points, [1, -1, -1], answer=answer, **settings)["explanations"]
    swaps = [each["settings"] for each in found if each["reading"] == ["classes swapped"]]
    assert swaps == [{}]


def test_an_early_stop_is_found_for_an_average_and_in_a_table():
    average = check(*THREE, algorithm="averaged", answer="1/6, 13/6, 13/6")["explanations"][0]
    assert average["settings"] == {"max_passes": 2}
    table = check(*THREE, table=[[3, 3, 1], [2, 2, 0], [1, 1, -1]])["explanations"][0]
    assert (table["settings"], table["reading"]) == ({"max_passes": 2}, ["bias last"])


def test_a_voted_table_is_checked():
    assert check(*THREE, algorithm="voted", table=[[1, 3, 3], [0, 2, 3]])["first_wrong"] == 2


def test_the_weights_that_are_quoted_would_match(command):
    given = "check", "--example", "li-hang", "--preset", "mit", "--x0", "2"
    w0, *others = train(*THREE, x0=2).weights.tolist()
    right = ", ".join(f"{each:g}" for each in (*others, 2 * w0))
    assert "matches" in command(*given, f"--answer={right}")[1]
    quoted = command(*given, "--answer=9,9,9", "--show-answers")[1].partition("answer is")[2]
    assert "(1, 1), b = −4" in quoted and "matches" in command(*given, f"--answer={quoted}")[1]
