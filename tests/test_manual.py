"""What the manual tells people to type works."""

import json
import re
import shlex
from pathlib import Path

import pytest

from perceptron_core.settings.settings import SPECS

ROOT = Path(__file__).parents[1]
PAGES = {page: page.read_text("utf-8") for page in (ROOT / "README.md", *ROOT.glob("docs/*.md"))}


def blocks(language):
    return sorted(re.findall(rf"```{language}\n(.*?)```", "\n".join(PAGES.values()), re.DOTALL))


COMMANDS = re.findall(r"^perceptron-lab (.*)", "".join(blocks("sh")), re.MULTILINE)


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_notebook_runs(capsys):
    cells = json.loads((ROOT / "docs" / "example.ipynb").read_text("utf-8"))["cells"]
    exec("\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"), {})
    printed = capsys.readouterr().out
    assert all(
        line in printed for line in ("7 ≤ 117", "witness: [1, 2, 3, 4]", "converged [-1  1]")
    )
    assert Path("trace.csv").exists()


@pytest.mark.parametrize("code", blocks("python"))
def test_python_examples_run(code):
    exec(code, names := {})
    assert callable(names["train"])


@pytest.mark.parametrize("line", COMMANDS)
def test_commands_run(command, request, line):
    words = shlex.split(line)
    if not {"--example", "--generate"} & set(words):
        folder = request.getfixturevalue("course_data")
        words = [folder / word if (folder / word).is_file() else word for word in words]
    assert command(*words)[0] == 0


def test_links_lead_somewhere():
    for page, text in PAGES.items():
        for target in re.findall(r"\]\(([^)#]+)", text):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"


def test_every_setting_is_in_the_manual():
    page = PAGES[ROOT / "docs" / "command-line.md"]
    assert [name for name in SPECS if f"`--{name.replace('_', '-')}" not in page] == []
