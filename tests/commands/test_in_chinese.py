"""With --language, only the sentences change."""

import csv
import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from perceptron_core import InputError, check, train, use_language
from perceptron_core.base.phrases import columns_taken
from perceptron_core.course.homework import wording
from perceptron_core.course.questions.table import QUESTIONS
from perceptron_core.runs.moment import Asked
from perceptron_core.runs.snapshot import Snapshot
from perceptron_lab.workspace.sources import our_lessons

CHINESE = ("--language", "zh_CN")
X, Y = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]
SENTENCES = {"notes", "margin_note", "text", "explanation", "read", "answer"}


def without_sentences(value):
    if isinstance(value, dict):
        return {key: key in SENTENCES or without_sentences(each) for key, each in value.items()}
    return list(map(without_sentences, value)) if isinstance(value, list) else value


def text_of(pdf):
    if not shutil.which("pdftotext"):
        pytest.skip("it needs pdftotext")
    return subprocess.run(["pdftotext", pdf, "-"], capture_output=True, check=True).stdout.decode()


def test_a_run_is_english_on_a_chinese_system_unless_asked(command, monkeypatch):
    for name in ("LANG", "LC_ALL", "LANGUAGE"):
        monkeypatch.setenv(name, "zh_CN.UTF-8")
    run = ("run", "--example", "li-hang")
    assert command(*run, *CHINESE)[1].startswith("已收敛：T = 7 ≤ R²/ρ² = 117")
    assert command(*CHINESE, *run) == command(*run, "--language=zh-Hans")
    assert command(*run)[1].startswith("Converged: T = 7")


def test_the_summarys_values_stand_in_one_column(command):
    rows = command("run", "--example", "li-hang", *CHINESE)[1].splitlines()[3:]
    assert len({columns_taken(re.match(r" +\S+ +", row)[0]) for row in rows}) == 1 < len(rows)


def test_errors_and_help(command, capsys, monkeypatch):
    assert "no language “xx”" in command("run", "--language", "xx")[2]
    status, _, said = command("run", "nowhere.csv", *CHINESE)
    assert (status, said) == (2, "perceptron-lab: 无法读取 nowhere.csv：文件或文件夹不存在。\n")
    with pytest.raises(SystemExit):
        command("run", "--nonsense", *CHINESE)
    assert "错误：无法识别的参数：--nonsense" in capsys.readouterr().err
    monkeypatch.setenv("COLUMNS", "80")
    with pytest.raises(SystemExit):
        command("run", "--help", *CHINESE)
    lines = [line for line in capsys.readouterr().out.splitlines() if re.search("[一-鿿]", line)]
    assert len(lines) > 50 and max(map(columns_taken, lines)) <= 80
    assert not [line for line in lines if re.search(r"^ *[，。、；：）]|（$", line)]


@pytest.mark.parametrize(
    "arguments",
    [
        "run --example iris --multiclass one-vs-rest --json --trace OUT",
        "run --example iris --positive Iris-setosa --algorithm pocket --json --visits OUT",
        "run --example xor --algorithm dual --kernel rbf --json --trace OUT",
        "trials --generate rings --points 12 --runs 3 --json --csv OUT",
        "check --example li-hang --answer=1,1,-3 --json",
    ],
)
def test_json_and_csv_are_the_same(command, tmp_path, arguments):
    found = []
    for language in ("en", "zh_CN"):
        (out := tmp_path / f"{language}.csv").touch()
        words = [out if word == "OUT" else word for word in arguments.split()]
        status, printed, _ = command(*words, "--language", language)
        found.append((status, without_sentences(json.loads(printed)), out.read_bytes()))
    assert found[0] == found[1]


def test_a_class_gets_chinese_sheets_and_the_same_set(command, tmp_path, chinese_font):
    (roster := tmp_path / "名单.csv").write_text("学号,姓名\n01,马文长\n02,李四\n", "utf-8")
    for language in ("en", "zh_CN"):
        command(
            "sheets",
            "--roster",
            roster,
            "--seed=1",
            "--out",
            tmp_path / language,
            "--language",
            language,
        )
    for name in ("set.plab", "key.csv"):
        assert (tmp_path / "en" / name).read_bytes() == (tmp_path / "zh_CN" / name).read_bytes()
    sheet = text_of(tmp_path / "zh_CN" / "problems.pdf")
    assert all(words in sheet for words in ("感知机手算练习", "马文长", "误分类点"))
    assert not re.findall("[A-Za-z]{3}", sheet)


def test_marks_keep_their_verdicts_and_slips(command, tmp_path):
    answers = tmp_path / "a.csv"
    answers.write_text("学生,答案\n1,-3，1，1\n2,1，1，-3\n3,\n", "utf-8")
    marking = ("check", "--example", "li-hang", "--answers", answers, "--json", "--csv")
    english = json.loads(command(*marking, tmp_path / "en.csv")[1])
    chinese = json.loads(command(*marking, tmp_path / "zh.csv", *CHINESE)[1])
    assert without_sentences(chinese) == without_sentences(english)
    assert chinese["slips"] == {"the bias is written last": 1}
    rows = list(csv.DictReader((tmp_path / "zh.csv").read_text("utf-8-sig").splitlines()))
    assert [row["verdict"] for row in rows] == ["right", "convention", "missing"]
    assert "如果把偏置写在最后" in rows[1]["explanation"]


def test_a_chinese_word_in_a_field_has_no_space_beside_it(command):
    table = command(
        *("run", "--example", "iris", "--multiclass", "winner", "--max-passes", 1),
        *("--table", "markdown", *CHINESE),
    )[1]
    message = command("check", "--example", "li-hang", "--eta=e", "--answer=1", *CHINESE)[2]
    assert "类的得分" in table and "必须是数" in message
    assert not re.findall("[一-鿿] [一-鿿]", table + message)


def test_a_class_may_head_its_weights_in_chinese(tmp_path):
    (answers := tmp_path / "a.csv").write_text(
        '姓名,偏置,权值\n甲,-3,"(1, 1)"\n乙,3,"(1, 1)"\n', "utf-8"
    )
    assert [mark["verdict"] == "right" for mark in check(X, Y, answers=answers)["marks"]] == [
        True,
        False,
    ]


@pytest.mark.parametrize("language", ["en", "zh_CN"])
@pytest.mark.parametrize("algorithm", ["primal", "dual"])
def test_our_own_chinese_tables_are_read_back(command, language, algorithm):
    settings = ("--example", "li-hang", "--algorithm", algorithm)
    tables = [
        command("run", *settings, "--table", kind, *CHINESE)[1] for kind in ("markdown", "latex")
    ]
    run = train(X, Y, algorithm=algorithm)
    tables.append(
        "\n".join(map("\t".join, [wording.table_heading(run), *wording.worked_table(run)]))
    )
    assert all("得分" in table for table in tables) and tables[1].startswith("% 表头中的字符")
    use_language(language)
    for table in tables:
        assert check(X, Y, algorithm=algorithm, answer=table)["matches"], table


def test_our_chinese_table_for_several_classes_is_read_back(command, tmp_path):
    (points := tmp_path / "a.csv").write_text("a,b,label\n1,0,A\n0,1,B\n-1,-1,红\n", "utf-8")
    problem = (points, "--multiclass", "winner")
    found = []
    for language in ("en", "zh_CN"):
        table = command("run", *problem, "--table", "markdown", "--language", language)[1]
        (tmp_path / "mine.md").write_text(table, "utf-8")
        found.append(command("check", *problem, "--table", tmp_path / "mine.md")[1])
    assert all("Your table matches" in said and "one for each visit" in said for said in found)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--la 3", "ambiguous"),
        ("--lang zh", "do not shorten"),
        ("--language", "expected one argument"),
    ],
)
def test_a_language_flag_is_never_passed_over(command, capsys, flags, message):
    with pytest.raises(SystemExit):
        command("run", "--example", "and", *flags.split())
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(
    "answer",
    [
        "w＝（1，1），b＝－3",
        "答案是 w = (1, 1), b = -3",
        "所以最终得到w=(1,1)，b=-3。",
        "权值 w = (1, 1)，偏置 b = -3",
        "w=(1,1) 和 b=-3",
        "权重为(1,1)，偏置为-3",
        "权值w1=1，w2=1，偏置b=-3",
        "负3, 1, 1",
        "第7次更新后，w=(1,1)，b=-3",
        "答：w=（-3，1，1），共更新7次。",
        "答：(-3, 1, 1)",
        "分离超平面为 x1 + x2 - 3 = 0",
    ],
)
def test_an_answer_in_a_chinese_sentence(answer):
    assert check(X, Y, answer=answer)["matches"]
    assert not check(X, Y, answer=answer.replace("3", "4"))["matches"]


@pytest.mark.parametrize("answer", ["权值为(1,1)，阈值为3", "门限3,1,1", "不是-3,1,1"])
def test_chinese_words_that_change_the_numbers_are_not_passed_over(answer):
    with pytest.raises(InputError):
        check(X, Y, answer=answer)


def test_chinese_words_for_numbers_are_read():
    assert check(X, Y, answer="减3,1,1")["matches"]
    assert "(0, 1, 1)" in check(X, Y, answer="零,1,1")["read"]


def test_a_guess_may_use_the_words_that_the_question_does():
    use_language("zh_CN")
    run = train(X, Y)
    row = QUESTIONS[Asked.ROW]
    for guess in ("3 号点", "第3个点", "第 3 行", "row 3", "３"):
        assert row.reply_to(Snapshot(run, 1), [guess]).is_right


def test_a_copy_of_our_lesson_is_translated_and_an_edited_one_is_not(
    command, tmp_path, chinese_font
):
    ours = our_lessons()["A decision by weights"].read_bytes()
    for content, words in (
        (ours, "虚构学生"),
        (ours.replace(b"last year", b"this year"), "imaginary"),
    ):
        (lesson := tmp_path / "a.plab").write_bytes(content)
        assert command("render", lesson, "--out", tmp_path / "a.pdf", *CHINESE)[0] == 0
        assert words in text_of(tmp_path / "a.pdf")


def test_an_svg_has_each_character_as_its_own_outline(command, tmp_path, chinese_font):
    command("render", "--example", "li-hang", "--out", tmp_path / "a.svg", *CHINESE)
    drawn = re.findall(r'd="([^"]*)"/><text[^>]*>([^<]*)<', (tmp_path / "a.svg").read_text("utf-8"))
    curves = {text: path.count("C") + path.count("L") for path, text in drawn}
    assert curves["误分类点"] > 100  # four empty boxes would have 32


@pytest.mark.skipif(sys.platform != "linux", reason="it hides the fonts through fontconfig")
def test_without_a_font_the_commands_say_so(tmp_path):
    (tmp_path / "fonts.conf").write_text(
        f"<fontconfig><dir>/usr/share/fonts/truetype/dejavu</dir><cachedir>{tmp_path}</cachedir>"
        "</fontconfig>"
    )
    (tmp_path / "a.csv").write_text("身高,体重,label\n1,2,1\n2,1,0\n", "utf-8")

    def run(*arguments):
        environment = os.environ | {"FONTCONFIG_FILE": str(tmp_path / "fonts.conf")}
        words = [sys.executable, "-m", "perceptron_lab", *arguments]
        done = subprocess.run(words, env=environment, cwd=tmp_path, capture_output=True, text=True)
        return done.returncode, done.stderr

    for arguments in (
        ("render", "a.csv", "--out", "a.png"),
        ("sheets", "--count", "1", "--out", "b"),
    ):
        status, said = run(*arguments, *CHINESE)
        assert status == 2 and "no font for the language zh_CN" in said and "fonts-noto-cjk" in said
    assert not (tmp_path / "a.png").exists() and not (tmp_path / "b").exists()
    assert "no font for some letters" in run("render", "a.csv", "--out", "a.png")[1]
    assert run("run", "a.csv", *CHINESE)[0] == 0
