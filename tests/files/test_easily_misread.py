"""Files that are easy to misread, on the command line and in Python."""

import json
import locale

import pytest

import pencil
from course_files import flags
from file_cases import CASES, NOT_TABLES, QUESTIONS, RESULTS, SIX, THE_SIX
from perceptron_core import ColumnLeftOutWarning, InputError, train

pytestmark = pytest.mark.filterwarnings("ignore::perceptron_core.ColumnLeftOutWarning")


@pytest.fixture
def summary(command):
    """The JSON of a run, whose notes must be on standard error too."""

    def of(name, *arguments):
        status, output, notes = command("run", CASES / name, *arguments, "--json")
        assert status == 0, notes
        result = json.loads(output)
        assert set(result["notes"]) <= set(notes.splitlines())
        return result | {"notes": " ".join(result["notes"])}

    return of


@pytest.mark.parametrize(("name", "options"), SIX)
def test_the_six(summary, name, options):
    data = train(CASES / name, **options).data
    assert (data.points.tolist(), data.labels.tolist()) == THE_SIX
    assert summary(name, *flags(options, CASES))["weights"] == train(*THE_SIX).weights.tolist()


@pytest.mark.parametrize(("name", "options", "updates", "weights"), RESULTS)
def test_results(summary, name, options, updates, weights):
    for found in (summary(name, *flags(options, CASES)), train(CASES / name, **options).summary()):
        assert (found["updates"], found["weights"]) == (updates, weights)


@pytest.mark.parametrize(
    ("name", "last"),
    [("one_hot_targets.csv", 3), ("one_hot_named.csv", "t3"), ("one_hot_y.mat", 3)],
)
def test_one_hot_columns_are_one_label(summary, name, last):
    result = summary(name, "--positive", last)
    assert (result["features"], result["separable"]) == (2, False)
    path = CASES / name
    run = train(path, multiclass="winner", test=path)
    assert (run.data.labels.tolist(), run.e_test) == ([1, 1, 2, 2, 3, 3], run.errors / 6)


def test_one_of_the_one_hot_columns_as_the_label_leaves_out_the_others(summary):
    result = summary("one_hot_named.csv", "--label", "t3")
    assert (result["features"], result["separable"]) == (2, False)
    assert summary("one_hot_named.csv", "--features", "1-4")["features"] == 4


def test_a_first_row_of_0_and_1_under_a_header_is_a_point(summary):
    result = summary("first_row_0_1.csv", "--multiclass", "winner")
    assert (result["points"], result["classes"]) == (3, [1, 2, 3])


def test_codes_are_not_dropped_as_gaps(command):
    status, _, notes = command("run", CASES / "codes_and_gaps.csv", "--drop-incomplete")
    assert (status, "text in column 3 (ticket)" in notes) == (2, True)


def test_hidden_rows_are_read_and_reported(summary):
    result = summary("hidden_row.xlsx")
    assert (result["points"], result["separable"]) == (7, False)
    assert "hidden rows" in result["notes"]


@pytest.mark.parametrize(("name", "cause", "flag"), QUESTIONS)
def test_questions_name_their_cause_and_flag(command, name, cause, flag):
    status, output, notes = command("run", CASES / name)
    assert (status, output, cause in notes, flag in notes) == (
        2,
        "",
        True,
        True,
    )


@pytest.mark.parametrize("name", NOT_TABLES)
def test_what_is_no_table_is_shown_one(command, name):
    status, output, notes = command("run", CASES / name)
    assert (status, output, "“1.5, 2.5, 1” on one line" in notes) == (2, "", True)


@pytest.mark.parametrize(
    ("name", "options", "labels"),
    [
        ("label_first_constant_last.csv", {"label": 1}, [-1, 1, -1, 1, -1, 1]),
        ("label_first_chinese.csv", {}, [1, 1, 1, -1, -1, -1]),
        ("digits_first_constant_last.csv", {"positive": 7}, [1, -1, 1, -1, -1, -1]),
        ("outcome_not_last.csv", {"label": "Passed"}, [1, -1] * 4),
    ],
)
def test_the_label_is_the_first_column(name, options, labels):
    data = train(CASES / name, **options).data
    assert (data.columns.label, data.labels.tolist()) == (0, labels)


@pytest.mark.parametrize(
    ("name", "other"), [("label_first_binary_last.txt", 1), ("two_label_columns.csv", 3)]
)
def test_a_second_candidate_is_named_with_its_flag(summary, name, other):
    assert (
        f"column {other}, so that could also be the label. Use --label {other}"
        in summary(name)["notes"]
    )
    assert f"The label is column {other}." in summary(name, "--label", other)["notes"]


def test_answers_leave_out_the_column_and_keep_the_rows(summary):
    for name, features, size in (
        ("mixed_code_column.csv", "2,4", 8),
        ("headerless_ids.csv", "3-4", 12),
    ):
        result = summary(name, "--features", features)
        assert (result["points"], result["features"]) == (size, 2)


@pytest.mark.parametrize("name", ["utf8_counter.csv", "row_names_header.csv", "gbk_counter.csv"])
def test_a_row_counter_is_left_out_and_python_warns(summary, name):
    result = summary(name)
    assert (result["features"], result["separable"]) == (2, False)
    assert "left out" in result["notes"].lower()
    with pytest.warns(ColumnLeftOutWarning, match="column 1"):
        train(CASES / name)


def test_chinese_excel(summary, monkeypatch):
    path = CASES / "gbk_counter.csv"
    monkeypatch.setattr(locale, "getencoding", lambda: "UTF-8")
    assert "read as windows-1252" in summary(path)["notes"]
    assert train(path, encoding="gbk").data.names == ("长度", "宽度")
    with pytest.raises(InputError, match="not utf-8 text"):
        train(path, encoding="utf-8")
    monkeypatch.setattr(locale, "getencoding", lambda: "cp936")
    assert train(path).data.names == ("长度", "宽度")
    assert "read as cp936" in summary(path)["notes"]


def test_names_are_kept():
    run = train(CASES / "index_col.csv")
    assert (run.data.names, run.margin.separable) == (("index", "density"), True)
    assert train(CASES / "named.arff").data.names == ("len", "wid")


def test_a_column_of_ones_doubles_the_bias(summary):
    assert (
        "column 1, which duplicates the bias unless x₀ = 0" in summary("ones_column.txt")["notes"]
    )
    without = summary("ones_column.txt", "--x0", 0)
    assert "doubles" not in without["notes"]
    assert without["weights"][1:] == train(*THE_SIX).weights.tolist()


def test_fractions_are_exact():
    points = [["1/2", 1], ["-1/3", 2], ["3/4", -1], [-2, "1/5"]]
    rows, weights, _ = pencil.pla(points, [1, -1, 1, -1], 1000)
    run = train(CASES / "fractions.csv")
    assert (run.indices.tolist(), run.weights.tolist()) == (rows, pencil.floats(weights[-1]))


def test_a_damaged_lab_is_refused_by_cause():
    with pytest.raises(
        InputError, match="damaged: the entries of “points” are not all of the same type"
    ):
        train(CASES / "mixed_points.plab")


def test_years_are_read_as_they_are_and_offer_standardising(command, summary):
    _, output, notes = command("run", CASES / "years.csv", "--max-updates", 1000)
    assert ("20 points, 1 feature" in output, "Use --standardize" in notes) == (True, True)
    assert summary("years.csv", "--standardize")["updates"] == 2
