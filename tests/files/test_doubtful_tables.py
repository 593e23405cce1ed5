"""A reading that drops or keeps something like a label, or a line of sizes, is a question."""

import json
from pathlib import Path

import openpyxl
import pytest

CASES = Path(__file__).parents[1] / "cases" / "data"


@pytest.mark.parametrize(
    ("arguments", "question", "advice", "expected"),
    [
        ("workspace-small-table.mat", "Probe, or in column 3", "--label 3", (4, 2)),
        ("word-label-first.csv", "Which column is the label", "--label 1", (6, 3)),
        ("two-labels.csv --label 4", "second label in column 5", "--features 1-3", (12, 3)),
        ("sizes-line.csv", "“4 2 1”, looks like the table's size", "--skip-rows 1", (4, 2)),
    ],
)
def test_a_question_and_its_advice(command, arguments, question, advice, expected):
    name, *flags = arguments.split()
    status, _, notes = command("run", CASES / name, *flags)
    assert status == 2 and question in notes and advice in notes
    found = json.loads(command("run", CASES / name, *flags, *advice.split(), "--json")[1])
    assert (found["points"], found["features"]) == expected


def test_a_comma_in_front_of_the_header(command):
    status, _, notes = command("run", CASES / "header-shifted.csv")
    assert status == 0 and "The label is column 3 (Y)" in notes


def test_one_file_for_each_class(command):
    status, _, notes = command("run", CASES / "class-a.txt", "--labels", CASES / "class-b.txt")
    assert status == 2 and "each file contains one class" in notes


def test_a_test_row_without_a_label_is_predicted(command, tmp_path):
    path, out = CASES / "predict-row.csv", tmp_path / "predictions.csv"
    given = "run", path, "--test", path, "--drop-incomplete", "--predictions", out, "--json"
    assert json.loads(command(*given)[1])["e_test"] == 0
    row, *_point, label, _score, prediction = out.read_text().splitlines()[-1].split(",")
    assert (row, label) == ("5", "") and prediction in ("1", "-1")


@pytest.mark.parametrize(("name", "row"), [("bitmaps.data", "Row 1"), ("calculator.xlsx", "Row 7")])
def test_what_is_no_table_of_points(command, name, row):
    status, _, notes = command("run", CASES / name)
    assert status == 2 and f"not a table of points. {row} has" in notes and "sizes" not in notes


def test_a_faulty_cell_has_the_row_number_of_its_spreadsheet(command, tmp_path):
    book = openpyxl.Workbook()
    for row in (
        ["Week 3"],
        [],
        ["a", "b", "y"],
        [1, 2, 1],
        [],
        [2, "x", -1],
        [3, 1, -1],
        [0, 4, 1],
    ):
        book.active.append(row)
    book.save(tmp_path / "points.xlsx")
    assert "In row 6, column 2" in command("run", tmp_path / "points.xlsx")[2]
