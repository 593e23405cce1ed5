"""The table of visits as LaTeX and Markdown, read back from what those print."""

import html
import re
import shutil
import subprocess

import numpy as np
import pytest
from markdown_it import MarkdownIt

import pencil
from perceptron_core import train
from perceptron_core.runs.visit_sheet import _PRINTED_AS_TYPED, as_latex, as_markdown


@pytest.fixture
def printed(tmp_path):
    """The text that pdflatex puts on the paper, with no package loaded."""
    if not (shutil.which("pdflatex") and shutil.which("pdftotext")):
        pytest.skip("pdflatex or pdftotext is missing")

    def of(run):
        start = r"\documentclass[12pt,a4paper]{article}\pagestyle{empty}\begin{document}"
        (tmp_path / "a.tex").write_text(f"{start}\n{as_latex(run)}\\end{{document}}", "utf-8")
        for command in ("pdflatex -halt-on-error a.tex", "pdftotext -layout a.pdf"):
            done = subprocess.run(command.split(), cwd=tmp_path, capture_output=True, input=b"")
            assert done.returncode == 0, done.stdout[-500:]
        log = (tmp_path / "a.log").read_text("latin-1")
        assert not re.search("Overfull|Missing character", log)
        return (tmp_path / "a.txt").read_text("utf-8")

    return of


def with_classes(*names):
    return train(np.arange(len(names)), names, multiclass="winner", max_updates=1, max_passes=1)


def test_latex_prints_names_as_they_were_typed(printed):
    names = ["<=50K", ">50K", "α", "a|b", "5%&#", "x--y", "e", r"\input{x}", "~^", "1e5x"]
    run = train(np.arange(10), names, multiclass="winner", max_passes=1)
    cells = printed(run).replace(" ", "")
    assert [name for name in names if name not in cells] == []


def test_latex_has_every_letter_that_is_passed_on(printed):
    letters = "".join(filter(_PRINTED_AS_TYPED.match, map(chr, range(0xA0, 0x180))))
    letters += "βγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΥΦΨΩ−≤≥±×₁"
    names = [letters[start : start + 8] for start in range(0, len(letters), 8)]
    assert "class" not in printed(
        train(np.arange(len(names)), names, multiclass="rivals", max_passes=1)
    )


def test_a_name_that_latex_has_no_letters_for_is_given_by_its_place(printed):
    run = with_classes("a", "正\n\\bye")
    assert ("class 2" in printed(run), "% class 2 is 正 \\bye" in as_latex(run)) == (True, True)


def test_latex_writes_a_power_of_ten(printed):
    assert "1×10−7" in printed(train([1e-7, -1], [1, -1]))


def test_latex_loses_no_row_and_no_column(printed):
    run = train(*pencil.XOR, max_passes=40)
    assert len(re.findall(r"\b(?:yes|no)\b", printed(run))) == run.trace.visit_total == 160
    wide = printed(train(np.arange(1001, 1081).reshape(2, 40), [1, -1], max_passes=1))
    assert [value for value in range(1001, 1081) if str(value) not in wide] == []


def test_markdown_shows_names_as_they_were_typed():
    names = ["$5 to $9", "~~old~~", "R&amp;D", "*a*|_b_", "<b>", "[x](y)", "`c`\\", "two\nlines"]
    text = as_markdown(train(np.arange(8), names, multiclass="winner", max_passes=1))
    page = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(text)
    rows = [re.findall(r"<td[^>]*>(.*)</td>", row) for row in page.split("<tr>")[2:]]
    assert [row[2] for row in rows] == [html.escape(" ".join(name.split())) for name in names]
    assert not re.search(r"(?<!\\)\$", text)  # which GitHub and Jupyter take for mathematics
