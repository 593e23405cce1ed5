"""Rosters and answers as course systems export them, and the files that marking writes."""

import csv
import json
import shutil
from pathlib import Path

import pytest

from pencil import LI_HANG
from perceptron_core import InputError, check
from perceptron_core.course.homework.roster import read_roster
from perceptron_core.course.lesson_file import read_lab
from perceptron_lab.homework import sheets

CASES = Path(__file__).parents[1] / "cases" / "class"


def verdicts(answers, source=LI_HANG, **options):
    marks = check(*source, answers=answers, **options)["marks"]
    return {mark["student"]: mark["verdict"] for mark in marks}


def rows_of(path, separator=","):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=separator))


def written(path, text):
    path.write_text(text, "utf-8")
    return path


def results_of(folder):
    """Return each student's right answer, from the key."""
    return {row[0]: " ".join(row[3:]) for row in rows_of(folder / "key.csv")[1:]}


def test_only_answers_that_are_right_throughout_are_marked_right():
    found = verdicts(CASES / "answers.csv")
    allowed = {"right": {"right"}, "never-right": {"wrong", "unreadable"}, "missing": {"missing"}}
    assert len(found) == 31
    assert [name for name in found if found[name] not in allowed[name.rpartition("-")[0]]] == []


def test_one_answer_cannot_harm_the_others():
    assert verdicts(CASES / "unclosed-quote.csv") == dict.fromkeys(("s1", "s2", "s3"), "right")
    found = verdicts(CASES / "one-odd-answer.csv")
    assert found == {"s1": "right", "s2": "unreadable", "s3": "unreadable", "s4": "right"}


@pytest.mark.parametrize(
    ("name", "ids", "left_out"),
    [
        ("roster-canvas.csv", [f"00202710{k}" for k in range(1, 5)], "Points Possible"),
        ("roster-moodle.csv", [f"user{k}@example.org" for k in range(1, 5)], "Email address"),
        ("roster-chinese.xlsx", [f"20242101010{k}" for k in range(1, 5)], "任课教师签名"),
        ("roster-fenced.csv", ["u1", "u2"], "joined late"),
    ],
)
def test_exported_rosters(name, ids, left_out):
    students, notes = read_roster(CASES / name)
    assert [student.id for student in students] == ids
    assert left_out in " ".join(note.text for note in notes)


@pytest.mark.parametrize(
    "text",
    [
        "OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n"
        "#001001,#ann,A,Ann,#\n#001002,#bo,B,Bo,#\n",
        '"Last Name"\t"First Name"\t"Username"\t"Student ID"\n'
        '"A"\t"Ann"\t"ann"\t"001001"\n"B"\t"Bo"\t"bo"\t"001002"\n"T"\t"T"\t"t_previewuser"\t""\n',
        "First Name,Last Name,SID,Email,Role\nAnn,A,001001,a@example.org,Student\n"
        "Tom,T,,t@example.org,TA\nBo,B,001002,b@example.org,Student\n",
        "Last Name,First Name,Email Address,Essay\nDate,,,9-Jan-2027\nPoints,,,100\n"
        "A,Ann,001001,\nB,Bo,001002,\n",
    ],
    ids=["Brightspace", "Blackboard", "Gradescope", "Google Classroom"],
)
def test_rosters_of_other_systems(tmp_path, text):
    students = read_roster(written(tmp_path / "roster.csv", text))[0]
    assert [(each.id, each.name) for each in students] == [("001001", "Ann A"), ("001002", "Bo B")]


def test_a_chinese_roster_needs_its_language_or_its_encoding(command, qapp, tmp_path):
    given = "sheets", "--roster", CASES / "roster-gbk.csv", "--out", tmp_path
    status, _, notes = command(*given)
    assert status == 2 and "encoding is not UTF-8" in notes and "--encoding gbk" in notes
    assert command(*given, "--language", "zh_CN")[0] == 0
    assert len(results_of(tmp_path)) == 4


def test_canvas_answers_join_the_roster_and_return_to_its_gradebook(command, tmp_path):
    roster, out = CASES / "roster-canvas.csv", tmp_path / "gradebook.csv"
    given = "check", "--example", "li-hang", "--answers", CASES / "answers-canvas.csv"
    grades = "--grades", "right=10,separates=2.5"
    for _again in range(2):
        assert command(*given, "--roster", roster, "--gradebook", out, *grades)[0] == 0
    assert [row[-1] for row in rows_of(out)] == [
        *("Perceptron homework", "", ""),
        *("10", "0", "10", "10", ""),
    ]
    before, after = rows_of(roster), rows_of(out)
    assert all(new[: len(old)] == old for old, new in zip(before, after, strict=True))
    assert len(set(map(len, after))) == 1


def test_an_answer_that_needs_review_has_no_points(tmp_path):
    roster = written(tmp_path / "roster.csv", "student;note\na;=1+1\nb;\nc;-\n")
    answers = {"a": "-3 1 1", "b": "no idea"}
    check(*LI_HANG, answers=answers, roster=roster, gradebook=tmp_path / "out.csv")
    assert rows_of(tmp_path / "out.csv", ";")[1:] == [
        ["a", "=1+1", "1"],
        ["b", "", ""],
        ["c", "-", "0"],
    ]


@pytest.mark.parametrize(
    ("attempt", "second"),
    [("last", "right"), ("best", "right"), ("first", "wrong"), (None, "unreadable")],
)
def test_moodle_attempts(attempt, second):
    found = verdicts(CASES / "answers-moodle.csv", attempt=attempt)
    assert list(found.values()) == ["right", second, "right", "missing"]


@pytest.mark.parametrize(
    ("first", "second", "verdict"),
    [
        ("13/1/2027 9:00", "2/2/2027 9:00", "right"),
        ("1/2/2027 9:00", "2/1/2027 9:00", "unreadable"),  # which is the later one?
        ("2027/01/09 11:00:00 AM GMT+8", "2027/01/09 1:00:00 PM GMT+8", "right"),
        ("2027年1月9日 上午11:00", "2027年1月9日 下午1:00", "right"),
    ],
)
def test_the_last_attempt_is_found_by_its_time(tmp_path, first, second, verdict):
    text = f"Timestamp,student,answer\n{second},a,-3 1 1\n{first},a,9 9 9\n"
    assert verdicts(written(tmp_path / "a.csv", text), attempt="last") == {"a": verdict}


def test_the_counter_of_microsoft_forms_is_not_the_sheet_number(qapp, tmp_path):
    import openpyxl

    sheets(tmp_path, count=4, seed=1)
    book = openpyxl.load_workbook(CASES / "answers-forms.xlsx")
    for row in book.active.iter_rows(min_row=2):
        row[6].value = results_of(tmp_path)[str(row[5].value)]
    book.save(tmp_path / "forms.xlsx")
    assert set(verdicts(tmp_path / "forms.xlsx", [tmp_path / "set.plab"]).values()) == {"right"}


def test_the_join_uses_the_ids_of_the_set_and_never_guesses(qapp, tmp_path):
    roster = "id,name,email\n11,Ann A,a@example.org\n12,Bo B,b@example.org\n"
    sheets(tmp_path, roster=written(tmp_path / "roster.csv", roster), seed=1)
    ann, bo = results_of(tmp_path).values()
    right = {"11": "right", "12": "right"}

    def marked(text, **options):
        return verdicts(written(tmp_path / "a.csv", text), [tmp_path / "set.plab"], **options)

    assert marked(f"student,Your mail,answer\n7,B@example.org,{bo}\n8,a@example.org,{ann}") == right
    assert marked(f"Last name,First name,answer\nB,Bo,{bo}\nA,Ann,{ann}") == right
    swapped = f"id,email,answer\n11,b@example.org,{ann}\n12,a@example.org,{bo}"
    with pytest.raises(InputError, match="in line 2 they name different students"):
        marked(swapped)
    assert marked(swapped, student=1) == right
    assert "right" not in marked(swapped, student="2").values()


def test_the_column_of_answers_can_be_chosen(command, tmp_path):
    answers = written(tmp_path / "a.csv", "student,Response 1,Response 2\na,1 2 3,-3 1 1\n")
    given = "check", "--example", "li-hang", "--answers", answers, "--json"
    status, _, notes = command(*given)
    assert status == 2 and '--answer-column "Response 2"' in notes
    for column in ("response 2", 3):
        assert json.loads(command(*given, "--answer-column", column)[1])["verdicts"]["right"] == 1


def test_a_run_that_stopped_early_is_wrong_and_not_a_convention():
    table = "w0 w1 w2\n1 3 3\n0 2 2\n-1 1 1\n-2 0 0"
    (mark,) = check(*LI_HANG, answers={"a": table})["marks"]
    assert mark["verdict"] == "wrong" and "the run stops after" in mark["explanation"]


def test_feedback_has_the_right_answer_only_on_request(tmp_path):
    answers = {"a": "9, 8, 7", "../b": "what?", "c": "w0 w1 w2\n1 3 3\n5 5 5"}
    for show_answers in (False, True):
        found = check(*LI_HANG, answers=answers, feedback=tmp_path, show_answers=show_answers)
        texts = [path.read_text("utf-8") for path in sorted(tmp_path.iterdir())]
        assert ["(−3, 1, 1)" in text for text in texts] == [show_answers] * 3
        assert ("(0, 2, 2)" in texts[2]) == show_answers
        assert "(−3, 1, 1)" not in str(found) and "chance" not in "".join(texts)


def test_the_template_can_be_filled_in_and_is_then_kept(qapp, tmp_path):
    sheets(tmp_path, count=2, algorithm="dual")
    template = rows_of(tmp_path / "answers.csv")
    assert template[0] == ["student", "α1", "α2", "α3", "α4", "α5", "w0", "w1", "w2"]
    for row, page in zip(template[1:], read_lab(tmp_path / "set.plab")[1].pages, strict=True):
        run = page.lab.train()
        row[1:] = [f"{each:g}" for each in (*run.alpha, *run.weights)]
    template[2][1] = "9"
    filled = written(tmp_path / "answers.csv", "\n".join(map(",".join, template)))
    sheets(tmp_path, count=3, algorithm="dual")
    found = verdicts(filled, [tmp_path / "set.plab"])
    assert found == {"1": "right", "2": "unreadable", "3": "missing"}


def points_in(folder):
    return [row[1] for row in rows_of(folder / "key.csv")[1:]]


def test_a_set_gets_a_random_seed_and_keeps_it_for_a_late_student(qapp, tmp_path):
    first, second, third = (tmp_path / name for name in "abc")
    sheets(first, count=2)
    sheets(second, count=2)
    handed_out = points_in(first)
    assert handed_out != points_in(second)
    sheets(first, count=3)
    sheets(third, count=3, seed=read_lab(first / "set.plab")[1].pages[0].lab.settings.seed)
    assert points_in(first)[:2] == handed_out and points_in(first) == points_in(third)
    assert sorted(path.name for path in (first / "solutions").iterdir()) == [
        "1.pdf",
        "2.pdf",
        "3.pdf",
    ]


def test_a_given_seed_keeps_its_problems(qapp, tmp_path):
    """These are the problems that version 1.5 made."""
    sheets(tmp_path, count=2, seed=2027)
    assert points_in(tmp_path) == [
        "[[4, 3, -1], [3, 1, 1], [-2, -2, 1], [0, -1, 1], [-4, 4, -1]]",
        "[[-4, 3, 1], [-2, 4, -1], [3, 1, -1], [2, 0, -1], [-3, 2, 1]]",
    ]


@pytest.mark.parametrize("name", ["problems.pdf", "key.csv", "set.plab", "solutions/1.pdf"])
def test_sheets_never_replace_another_file(qapp, tmp_path, name):
    (tmp_path / "solutions").mkdir()
    own = written(tmp_path / name, "the teacher's own")
    with pytest.raises(InputError):
        sheets(tmp_path, count=1)
    assert own.read_text() == "the teacher's own"
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [own]


@pytest.mark.parametrize("flag", ["--csv", "--gradebook"])
def test_marking_never_replaces_another_file(command, tmp_path, flag):
    other = shutil.copy(CASES / "roster-moodle.csv", tmp_path)
    given = "check", "--example", "li-hang", "--answers", CASES / "answers-canvas.csv"
    status, _, notes = command(*given, "--roster", CASES / "roster-canvas.csv", flag, other)
    assert status == 2 and "not written by this command" in notes
    assert Path(other).read_bytes() == (CASES / "roster-moodle.csv").read_bytes()
