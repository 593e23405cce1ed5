"""From a roster to sheets, and from a class's answers to marks."""

import csv
import json
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest

import pencil
from chance import WRONG_ANSWERS, rates
from perceptron_core import InputError, Settings, check
from perceptron_core.course.grading.report import Grader
from perceptron_core.course.homework.roster import read_roster
from perceptron_core.data.generators import Recipe
from perceptron_core.runs.lab import Lab
from perceptron_lab.homework import sheets

TRAP = "=1+1<b>$x$"


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def written(path, text, encoding="utf-8"):
    path.write_bytes(text.encode(encoding))
    return path


def problem_of(row):
    points = json.loads(row["points"])
    return [point[:-1] for point in points], [point[-1] for point in points]


def weights_of(row):
    return [float(row[name]) for name in ("w0", "w1", "w2")]


@pytest.mark.parametrize(
    "settings", [{}, {"ties": "negative"}, {"order": "first"}, {"x0": 0}, {"eta": 0.5}], ids=str
)
def test_a_pencil_problem_is_small_and_takes_the_updates_asked_for(settings):
    for seed in range(6):
        data = Lab.generated(
            Recipe.usual("pencil", updates="5-6"), Settings(seed=seed, **settings)
        ).data
        assert data.points.shape == (5, 2) and abs(data.points).max() <= 4
        assert (data.points % 1 == 0).all() and set(data.labels.tolist()) == {-1, 1}
        rows = pencil.pla(data.points.tolist(), data.labels.tolist(), 99, **settings)[0]
        assert 5 <= len(rows) <= 6


def test_it_prefers_problems_on_which_the_slips_show():
    def slips_that_show(data):
        args = data.points.tolist(), data.labels.tolist(), 30
        ends = [
            pencil.pla(*args, **each)[1][-1]
            for each in ({}, {"ties": "positive"}, {"order": "first"})
        ]
        return len(set(map(tuple, ends))) - 1

    recipe = Recipe.usual("pencil")
    chosen = [Lab.generated(recipe, Settings(seed=seed)).data for seed in range(30)]
    drawn = (
        data for seed in range(150) if 4 <= Lab(data := recipe.generate(seed)).train().updates <= 7
    )
    assert np.mean([*map(slips_that_show, chosen)]) > 0.3 + np.mean([*map(slips_that_show, drawn)])


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--points 2 --updates 99-100", "No problem of 2 points"),
        ("--updates 7-4", "a range such as"),
        ("--algorithm adaline", "never stops"),
        ("--points 50", "from 2 to"),
    ],
)
def test_a_range_that_cannot_be_met_is_refused(command, flags, message):
    status, _, notes = command("run", "--generate", "pencil", *flags.split())
    assert status == 2 and message in notes


@pytest.mark.parametrize(
    ("text", "encoding", "ids", "name"),
    [
        ("student\nA1\n\nB2\n", "utf-8-sig", ["A1", "B2"], ""),
        ("Course 101\n\nName;Student ID\nÅsa;007\nBo;8\n", "cp1252", ["007", "8"], "Åsa"),
        (
            'Student,ID\n    Points Possible,\n"Doe, J",5\n"Roe, K",6\n',
            "utf-8",
            ["Doe, J", "Roe, K"],
            "",
        ),
        (
            "Last Name\tFirst Name\tUsername\nDoe\tJ\tjd\nRoe\tK\tkr\n",
            "utf-16",
            ["jd", "kr"],
            "J Doe",
        ),
        ("学号，姓名\n2021001，甲\n2021002，乙\n", "utf-8", ["2021001", "2021002"], "甲"),
    ],
)
def test_rosters_as_course_systems_export_them(tmp_path, text, encoding, ids, name):
    students = read_roster(written(tmp_path / "roster.csv", text, encoding))[0]
    assert ([each.id for each in students], students[0].name) == (ids, name)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("student\na\nA\n", "appears twice"),
        ("number,student\n1,Ann\n2,\n", "line 3 of the roster has nothing under"),
        ("ann\nbo\n", "Which column"),
        ("student\n", "no student"),
    ],
)
def test_a_roster_that_would_lose_someone_is_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read_roster(written(tmp_path / "roster.csv", text))


@pytest.fixture
def folder(command, qapp, tmp_path):
    roster = written(tmp_path / "roster.csv", f"student\n007\nbo\ncy\ndi\ned\nflo\n{TRAP}\n")
    status, _, notes = command("sheets", "--roster", roster, "--seed", 3, "--out", tmp_path / "out")
    assert status == 0, notes
    return tmp_path / "out"


def test_the_key_is_right_and_a_late_student_changes_nobody_else(folder, tmp_path):
    key = rows_of(folder / "key.csv")
    assert [row["student"] for row in key] == ["007", "bo", "cy", "di", "ed", "flo", f"'{TRAP}"]
    assert len({row["points"] for row in key}) == len(key)
    for row in key:
        updated, weights, _ = pencil.pla(*problem_of(row), 99)[:3]
        assert (len(updated), pencil.floats(weights[-1])) == (int(row["updates"]), weights_of(row))

    late = written(tmp_path / "late.csv", f"student\nlate\nBO\n7\ncy\ndi\ned\nflo\n{TRAP}\n")
    sheets(folder, roster=late, seed=3)
    again = [row["points"] for row in rows_of(folder / "key.csv")]
    assert again[1:3] == [key[1]["points"], key[0]["points"]]
    with pytest.raises(InputError, match="may have been handed out"):
        sheets(folder, roster=late, seed=4)
    with pytest.raises(InputError, match="other students"):
        sheets(folder, count=3, seed=3)
    assert [row["points"] for row in rows_of(folder / "key.csv")] == again


def text_of(pdf, *area):
    if not shutil.which("pdftotext"):
        pytest.skip("it needs pdftotext")
    done = subprocess.run(
        ["pdftotext", "-layout", *area, pdf, "-"], capture_output=True, check=True
    )
    return done.stdout.decode().replace("−", "-").split("\f")[:-1]


def solved_from(page):
    """Work a sheet from its printed words alone."""
    words = " ".join(page.split())
    rows = re.findall(r"(?m)^ *\d+ +(-?\d) +(-?\d) +([+-]1)\b", page)
    points = [(float(p), float(q), int(y)) for p, q, y in rows]
    names, start = re.search(r"Start with \((.*?)\) = \((.*?)\)", words).groups()
    w = dict(zip(names.split(", "), map(float, start.split(", ")), strict=True))
    step, of_bias, bias = re.search(
        r"adds (\S*)y·xⱼ to each wⱼ, and (\S*)y to (\S+)\.", words
    ).groups()
    step, of_bias = (float(each.strip("·()") or 1) for each in (step, of_bias))
    margin = re.search(r"y·score ≤ ([\d.]*\d)", words)
    place = first = int(re.search(r"starting at row (\d)", words)[1]) - 1
    quiet = 0
    for _visit in range(1_000):
        if quiet == len(points):
            break
        p, q, y = points[place]
        score = w[bias] + w["w₁"] * p + w["w₂"] * q
        predicted = 1 if score > 0 or (score == 0 and "0 or more" in words) else -1
        place, quiet = (place + 1) % len(points), quiet + 1
        if y * score <= float(margin[1]) if margin else predicted != y:
            w[bias] += of_bias * y
            w["w₁"] += step * y * p
            w["w₂"] += step * y * q
            place, quiet = first if "begin again" in words else place, 0
    return [w[bias], w["w₁"], w["w₂"]]


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"preset": "li-hang", "start_row": 2},
        {"preset": "hagan", "eta": 0.5, "init": (1, -1, 2)},
        {"preset": "fausett"},
        {"update": "error", "ties": "negative"},
    ],
    ids=str,
)
def test_a_sheet_can_be_solved_from_what_is_printed_on_it(qapp, tmp_path, settings):
    sheets(tmp_path, count=3, seed=0, **settings)
    pages = text_of(tmp_path / "problems.pdf")
    assert [solved_from(page) for page in pages] == [
        *map(weights_of, rows_of(tmp_path / "key.csv"))
    ]


def test_a_sheet_keeps_its_signs_in_the_font_that_the_command_chooses(tmp_path):
    """Inter has raised variants of − and ≤ beside digits, which a PDF reader cannot copy."""
    arguments = ["sheets", "--count", "2", "--seed", "0", "--out", tmp_path]
    subprocess.run([sys.executable, "-m", "perceptron_lab", *arguments], check=True)
    solved = [*map(solved_from, text_of(tmp_path / "problems.pdf"))]
    assert solved == [*map(weights_of, rows_of(tmp_path / "key.csv"))]


def test_a_dual_sheet_can_be_solved_from_its_gram_matrix(qapp, tmp_path):
    sheets(tmp_path, count=1, algorithm="dual", seed=0)
    (page,) = text_of(
        tmp_path / "problems" / "1.pdf", "-x", "0", "-y", "0", "-W", "300", "-H", "999"
    )
    labels = [int(y) for y in re.findall(r"(?m)^ *\d +-?\d +-?\d +([+-]1)\b", page)]
    gram = np.array([row.split()[1:] for row in re.findall(r"(?m)^(?: *-?\d+){6}$", page)], int)
    assert "adds 1 to αᵢ, and yᵢ to b" in page and gram.shape == (5, 5)
    alpha, b = np.zeros(5, int), 0
    for i in list(range(5)) * 20:
        if labels[i] * (alpha * labels @ gram[i] + b) <= 0:
            alpha[i], b = alpha[i] + 1, b + labels[i]
    assert f"α = {tuple(alpha.tolist())}" in text_of(tmp_path / "solutions" / "1.pdf")[0]


def test_each_student_has_a_file_with_only_their_own_problem(folder):
    pages = text_of(folder / "problems.pdf")
    assert len(list((folder / "problems").iterdir())) == len(pages)
    assert text_of(folder / "problems" / "bo.pdf") == [pages[1]]


def test_the_students_file_holds_no_answer(folder):
    problems, solutions = (text_of(folder / name) for name in ("problems.pdf", "solutions.pdf"))
    blank_tables = {" ".join(page.partition("Start with")[2].split()) for page in problems}
    assert len(blank_tables) == 1 and "T =" not in "".join(problems)
    assert TRAP in problems[-1]
    for page, row in zip(solutions, rows_of(folder / "key.csv"), strict=True):
        assert f"T = {row['updates']}," in page and "R²/ρ²" in page


def test_a_long_table_goes_on_over_pages(qapp, tmp_path):
    sheets(tmp_path, count=1, points=9, updates="30-60", seed=0)
    pages = text_of(tmp_path / "problems.pdf")
    assert len(pages) == 3 and pages[-1].split()[-1] == "63"


def test_what_cannot_be_done_by_hand_is_refused(command, tmp_path):
    status, _, notes = command(
        "sheets", "--count", 2, "--preset", "caltech", "--out", tmp_path / "a"
    )
    assert (status, "at random" in notes, (tmp_path / "a").exists()) == (2, True, False)


def test_a_class_is_marked_and_nobody_is_dropped(command, folder, tmp_path):
    key = {row["student"]: row for row in rows_of(folder / "key.csv")}
    b, p, q = weights_of(key["007"])
    bo, cy, di = (weights_of(key[name]) for name in ("bo", "cy", "di"))
    entries = [
        ("Timestamp", "Student", "Answer"),
        ("x", "7", f"w = ({p}, {q}), b = {b}"),
        ("x", "BO ", str([*bo[1:], bo[0]])),
        ("x", "cy", str([7 * each for each in cy])),
        ("x", "di", str(di)),
        ("x", "di", "1, 1, 99"),
        ("x", "ed", "=SUM(A1)"),
        ("x", "stranger", "1, 2, 3"),
        ("x", "", "4, 5, 6"),
        ("x", TRAP, "99, 1, 1"),
    ]
    with (tmp_path / "class.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter=";").writerows(entries)
    given = folder / "set.plab", "--answers", tmp_path / "class.csv"
    assert command("check", *given, "--csv", tmp_path / "marks.csv")[0] == 0
    marks = rows_of(tmp_path / "marks.csv")
    assert [(each["student"], each["verdict"]) for each in marks] == [
        ("007", "right"),
        ("bo", "convention"),
        ("cy", "separates"),
        ("di", "unreadable"),
        ("di", "unreadable"),
        ("ed", "unreadable"),
        ("flo", "missing"),
        (f"'{TRAP}", "wrong"),
        ("stranger", "unreadable"),
        ("", "unreadable"),
    ]
    assert "the bias is written last" in marks[1]["explanation"]
    assert (
        marks[3]["explanation"].startswith("Submission 1 of 2")
        and "would be “right”" in marks[3]["explanation"]
    )
    assert marks[8]["explanation"].startswith("Unknown student")
    assert not any(cell.startswith(tuple("=+-@")) for each in marks for cell in each.values())
    assert check(folder / "set.plab", answers=tmp_path / "class.csv") == json.loads(
        command("check", *given, "--json")[1]
    )
    assert command("check", *given, "--csv", tmp_path / "class.csv")[0] == 2


@pytest.mark.parametrize(
    "text",
    [
        "student,answer\na,-3,1,1\nb,1,1,-3\nc,\n",
        "student;b;w1;w2\na;-3,0;1;1\nb;-2;2;2\nc;;;\n",
        "student,b,w1,w2\na,(3),1,1\nb,(2),2,2\nc,,,\n",
        "student;b;w1;w2\na;3,00-;1;1\nb;2,00-;2;2\nc;;;\n",
        "Week 3\n\nSTUDENT\tw\tb\na\t(1, 1)\t-3\nb\t(2, 2)\t-2\nc\n",
        'student,answer\na,"w1 w2 b\n2 2 0\n1 1 -1\n0 0 -2\n2 2 -2\n1 1 -3"\nb,x1 = 2\nc, \n',
    ],
)
def test_one_problem_for_all_in_any_layout(tmp_path, text):
    marks = check(*pencil.LI_HANG, answers=written(tmp_path / "class.csv", text))["marks"]
    verdicts = [each["verdict"] for each in marks]
    assert verdicts[::2] == ["right", "missing"] and verdicts[1] not in ("right", "unreadable")


def test_an_answer_that_many_give_is_checked_once_and_marked_for_each(tmp_path, monkeypatch):
    checked = []
    real_check = Grader.check
    monkeypatch.setattr(
        Grader, "check", lambda grader, given: checked.append(given) or real_check(grader, given)
    )
    text = "student;answer\na;1 1 -3\nb;-3 1 1\nc;1 1 -3\nd;what\ne;what\n"
    marks = check(*pencil.LI_HANG, answers=written(tmp_path / "class.csv", text))["marks"]
    assert checked == ["1 1 -3", "-3 1 1", "what"]
    assert [each["student"] for each in marks] == list("abcde")
    verdicts = [each["verdict"] for each in marks]
    assert verdicts == ["convention", "right", "convention", "unreadable", "unreadable"]


def test_an_accident_is_seldom_stated_as_a_fact():
    found = rates(problems=5, answers=8)
    assert np.mean([found[kind][1] for kind in WRONG_ANSWERS]) < 0.02
    assert found["true slips"][1] > 0.6
