"""What the manual tells people to type works."""

import json
import re
import shlex
from pathlib import Path

import pytest
from sklearn.svm import LinearSVC

from perceptron_core import train
from perceptron_core.keywords import Keywords
from perceptron_core.learning.settings.declared import SPECS

ROOT = Path(__file__).parents[1]
PAGES = {
    page: page.read_text("utf-8") for page in (*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md"))
}
X, Y = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]


def blocks(language):
    return sorted(re.findall(rf"```{language}\n(.*?)```", "\n".join(PAGES.values()), re.DOTALL))


COMMANDS = re.findall(r"^perceptron-lab (.*)", "".join(blocks("sh")), re.MULTILINE)


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_notebook_runs(capsys, qapp):
    cells = json.loads((ROOT / "docs" / "example.ipynb").read_text("utf-8"))["cells"]
    exec("\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"), {})
    printed = capsys.readouterr().out
    assert all(
        line in printed for line in ("7 ≤ 117", "witness: [1, 2, 3, 4]", "converged [-1  1]")
    )
    assert Path("trace.csv").exists()


@pytest.mark.parametrize("code", [code for code in blocks("python") if "def update" not in code])
def test_python_examples_run(code, qapp):
    exec(code, names := {})
    assert callable(names["train"])


def run_of_rule(word, **settings):
    (code,) = [code for code in blocks("python") if word in code]
    Path("rule.py").write_text(code, "utf-8")
    return train(X, Y, rule="rule.py", **settings)


def test_the_pegasos_example_heads_for_the_svm():
    svm = LinearSVC(loss="hinge", C=1 / (0.1 * len(X)), tol=1e-9, max_iter=100_000).fit(X, Y)
    weights = run_of_rule("strength", max_passes=3_000).weights
    assert weights == pytest.approx([*svm.intercept_, *svm.coef_[0]], abs=0.02)


def test_the_relaxation_example_ends_with_every_score_past_1():
    run = run_of_rule("shortfall")
    assert run.outcome == "converged"
    assert min(Y * run.decision_function(X)) >= 1 - 1e-9


@pytest.mark.parametrize("line", COMMANDS)
def test_commands_run(command, request, line):
    words = shlex.split(line)
    if words[1].startswith("docs/"):
        words[1] = ROOT / words[1]
    elif "points.csv" in line:
        Path("points.csv").write_text(next(each for each in blocks("csv") if "hours" in each))
    elif "week3" in line:
        Path("roster.csv").write_text("student\nann\nbo\n")
        Path("class.csv").write_text('student,answer\nann,"1, 2, 3"\n')
        if words[0] == "check":
            command("sheets", "--roster", "roster.csv", "--out", "week3")
    elif not {"--example", "--generate"} & set(words):
        folder = request.getfixturevalue("course_data")
        words = [folder / word if (folder / word).is_file() else word for word in words]
    status, output, _notes = command(*words)
    assert status == 0
    for text in PAGES.values():
        if shown := re.search(rf"{re.escape(line)}\n```\s+```text\n(.*?)```", text, re.DOTALL):
            assert output == shown[1]


def test_links_lead_somewhere():
    for page, text in PAGES.items():
        for target in re.findall(r"\]\((?!https:)([^)#]+)", text):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"


def test_links_to_sections_lead_to_a_heading():
    for page, text in PAGES.items():
        for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#([^)]+)", text):
            linked = PAGES[(page.parent / target).resolve()] if target else text
            headings = re.findall(r"^#+ (.*)", linked, re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
            assert anchor in anchors, f"{page.name} links to {target}#{anchor}"


def test_every_python_keyword_is_in_the_manual():
    page = PAGES[ROOT / "docs" / "python.md"]
    assert [name for name in Keywords.__optional_keys__ if f"`{name}`" not in page] == []


def test_every_setting_is_in_the_manual():
    page = PAGES[ROOT / "docs" / "command-line.md"]
    assert [name for name in SPECS if f"`--{name.replace('_', '-')}" not in page] == []
