"""Titles, formulas, choices, pages of text, and what a page hides."""

import re

import numpy as np
import pytest
from PySide6.QtCore import QByteArray
from PySide6.QtGui import QImage, QPainter, QTextDocument

from drawn import drawn, read, words_on
from perceptron_core.course.lesson_file import read_lab
from perceptron_core.runs.moment import Detail
from perceptron_lab.course.typesetter import Typesetter
from perceptron_lab.graphics import formulas
from perceptron_lab.graphics.theme import LIGHT


def open_dialog(app, caption):
    app.press("Esc", "Ctrl+Shift+A")
    dialog = app.dialog()
    dialog.caption.setPlainText(caption)
    return dialog


def add_and_show(app, dialog):
    dialog.accept()
    assert not app.dialog(), dialog.problem.text()
    app.workspace.turn_to(len(app.workspace.lesson.pages) - 1)
    app.settle()


def with_choices(app, dialog):
    form = dialog.question
    app.pick(form.kind, "choice")
    form.prompt.setText("Which?")
    for row, (text, reason) in zip(
        form.choices, [("<b>one", "too few"), ("$2$", "as {{T}}")], strict=False
    ):
        row.text.setText(text)
        row.reason.setText(reason)
    dialog.accept()
    assert "at least one choice" in dialog.problem.text()
    form.choices[1].is_right.setChecked(True)
    return dialog


@pytest.mark.parametrize(
    "text",
    [
        '$x" onerror="alert(1)$ <img src=a>',
        r"$\text{</svg><script>}$",
        r"$\href{javascript:a}{b}$ $\def\a{\a\a}\a$",
        r"$\color{red" " onload=" "a}{x}$ <a href=b>",
        r"$\frac{$ $\rule{99999em}{99999em}$ $感知机$",
        "$" + r"\left(" * 30 + "x" + r"\right)" * 30 + "$",
    ],
)
def test_an_authors_text_makes_no_markup_but_our_own_pictures(qapp, text):
    html = Typesetter(LIGHT).written(text)
    ours = r'<img src="data:image/png;base64,[\w+/=]+" alt="[^"<>]*" width="\d{1,4}" height="\d{1,3}" style="[^"]*">'  # noqa: E501
    assert not set("<>") & set(re.sub(ours, "", html))


@pytest.mark.parametrize(
    ("opening", "closing"),
    [(r"\left[", r"\right]"), ("{", "}"), (r"\frac{", "}{2}"), ("x^{", "}"), (r"\sqrt{", "}")],
)
@pytest.mark.parametrize("lead", ["", ")" * 20])
def test_a_formula_that_would_take_minutes_is_not_laid_out(
    qapp, monkeypatch, opening, closing, lead
):
    drawn = []
    monkeypatch.setattr(formulas, "_drawing", lambda latex, *_: drawn.append(latex) or QByteArray())
    for depth, content in ((8, "x+y" * 130), (20, "x")):
        formulas.authors_formula(lead + opening * depth + content + closing * depth, "#000", True)
    assert not drawn


@pytest.mark.parametrize(
    "latex",
    [
        r"\frac{1}{1+\frac{1}{1+\frac{1}{1+\frac{1}{x}}}}",
        r"\cos\theta = \frac{w_f \cdot w_t}{\sqrt{\sum_{i=1}^{d} \left(w_{t,i}\right)^2}}",
        r"\left[\begin{pmatrix} a & b \\ c & d \end{pmatrix}\left(x + y\right)\right]^{2}",
        r"h(x) = \begin{cases} +1 & w \cdot x > 0 \\ -1 & \text{otherwise} \end{cases}",
        r"e^{-\frac{\left\|x-y\right\|^{2}}{2\sigma^{2}}}",
        "(" * 12 + "x" + ")" * 12,
        "x+y" * 190,
    ],
)
def test_formulas_that_a_lecturer_writes_are_typeset(qapp, latex):
    assert formulas.authors_formula(latex, "#000", is_inline=False).isValid()


def test_a_formula_is_typeset_and_a_broken_one_is_pointed_out(li_hang):
    app = li_hang
    dialog = open_dialog(app, r"So $w \leftarrow w + y x$, for $5 or $6. $\frac{1$")
    dialog.page_title.setText("The <rule>")
    app.wait_until(dialog.problem.text)
    assert dialog.problem.text().startswith(r"$\frac{1$ cannot be typeset")
    add_and_show(app, dialog)
    assert "The <rule>" in read(app.lesson.text).splitlines()
    assert read(app.lesson.text).endswith("So \ufffc for $5 or $6. $\\frac{1$")


def test_a_choice_is_typed_or_clicked_and_gives_its_reason(li_hang):
    app = li_hang
    add_and_show(app, with_choices(app, open_dialog(app, "c")))
    first, second = app.question.choices[:2]
    assert "too few" not in read(first.label)
    app.type("a")
    assert "<b>one" in read(first.label) and "✗ Not quite. too few" in read(first.label)
    assert "Right" not in read(second.label)
    app.push(second)
    assert "✓ Right. as 7" in read(second.label)


def test_a_right_choice_blames_no_other_and_next_turns_the_page(app):
    app.choose("lesson_2")
    wrong, right = app.question.choices[:2]
    app.push(right)
    assert "✓ Right." in read(right.label) and "Not quite" not in read(wrong.label)
    app.push(app.lesson.next)
    assert app.workspace.number == 1


def test_the_editor_names_an_unknown_command(li_hang):
    dialog = open_dialog(li_hang, r"So $\norm{w} = 1$.")
    li_hang.wait_until(dialog.problem.text)
    assert r"\norm is unknown" in dialog.problem.text()
    add_and_show(li_hang, dialog)
    assert r"$\norm{w} = 1$" in read(li_hang.lesson.text)


def inked(html, size):
    """Return the red and the green pixels of a text, drawn at four times its size."""
    document = QTextDocument(defaultFont=LIGHT.font(size))
    document.setHtml(html)
    image = QImage(1_200, 600, QImage.Format.Format_RGB32)
    image.fill(0xFFFFFF)
    with QPainter(image) as painter:
        painter.scale(4, 4)
        document.drawContents(painter)
    pixels = np.frombuffer(image.constBits(), np.uint8).reshape(600, 1_200, 4).astype(int)
    redness = pixels[..., 2] - pixels[..., 1]
    return np.argwhere(redness > 90), np.argwhere(redness < -60)


@pytest.mark.parametrize("size", [13, 24])
@pytest.mark.parametrize("neighbour", ["", " $w_f$", r" $\frac{a}{b} \sum_i$"])
def test_an_inline_formula_stands_on_the_baseline(qapp, size, neighbour):
    setter = Typesetter(LIGHT, size, ratio=4)
    html = setter.written("H", "good") + setter.written(r"$\mathrm{H}$", "bad")
    formula, text = inked(html + setter.written(neighbour), size)
    assert formula[:, 0].max() == pytest.approx(text[:, 0].max(), abs=2)


def test_valid_latex_is_drawn_as_it_is_written(qapp):
    def size(latex):
        return np.ptp(inked(Typesetter(LIGHT, 14, 4).written(f"${latex}$", "bad"), 14)[0], axis=0)

    for sign in "<>":
        assert size(rf"\text{{a {sign} 0}}") == pytest.approx(size(r"\text{a + 0}"), abs=4)
    assert (size(r"\boxed{x}") > size("x") + 8).all()


def test_a_formula_after_a_displayed_one_starts_a_new_line(qapp):
    document = QTextDocument()
    document.setHtml(Typesetter(LIGHT).written("So\n$$a$$\n$b$ is"))
    assert [line.count("\ufffc") for line in document.toPlainText().splitlines()] == [0, 1, 1]


def test_text_after_a_displayed_formula_keeps_its_line_height(qapp):
    document = QTextDocument()
    document.setHtml(Typesetter(LIGHT).paragraphs("a", Typesetter(LIGHT).written("b\n$$c$$\nd")))
    before, after = (document.find(letter).blockFormat().lineHeight() for letter in "bd")
    assert after == before > 0


def test_page_down_marks_a_typed_guess_before_it_reveals(li_hang):
    app = li_hang
    app.add_page("c", question="updates")
    app.workspace.turn_to(0)
    app.settle()
    app.type("3")
    app.press("PgDown")
    assert "more than 3" in read(app.question.reply) and app.course.quiz.is_waiting
    app.press("PgDown")
    assert "T = 7" in read(app.question.reply)


def test_a_page_of_text_has_no_stage_and_everything_is_saved(li_hang, tmp_path):
    app = li_hang
    dialog = open_dialog(app, "- one\n" * 12)
    dialog.is_text_alone.setChecked(True)
    with_choices(app, dialog)
    dialog.page_title.setText("Title")
    dialog.accept()
    app.session.show(hidden=frozenset({Detail.LINE}))
    dialog = open_dialog(app, "Now you")
    app.pick(dialog.question.goal, "bound above")
    dialog.question.number.setText("1,000")
    add_and_show(app, dialog)
    assert "Task: Raise the bound above 1,000." in read(app.lesson.text)
    app.press("PgUp")
    assert not app.stage.isVisible() and "• one" in read(app.lesson.text)
    app.press("PgDown", "PgDown")
    assert app.stage.isVisible()

    pages = app.workspace.lesson.pages
    saved = read_lab(app.export("save", tmp_path / "a.plab"))[1].pages
    for ours, theirs in zip(pages, saved, strict=True):
        assert ours.moment.is_same_as(theirs.moment)
        assert ours.has_words_of(theirs)


def untick(app, *details):
    (menu,) = (each for each in app.window.menus if hasattr(each, "details"))
    for detail in details:
        if menu.details[detail].isChecked():
            menu.details[detail].trigger()
    app.settle()


@pytest.mark.parametrize(
    ("detail", "name"),
    [("line", "line"), ("arrows", "arrow after"), ("rings", "chosen"), ("hulls", "outline 1")],
)
def test_each_detail_of_the_canvas_hides_alone(app, detail, name):
    app.choose("example_xor")
    app.session.playback.seek(1)
    names = {"line", "arrow after", "chosen", "outline 1"}
    untick(app, Detail(detail))
    assert {each for each in names if not drawn(app, each)} == {name}


@pytest.mark.parametrize(
    ("example", "settings"),
    [
        ("xor", {"algorithm": "pocket"}),
        ("xor", {"algorithm": "dual", "kernel": "rbf"}),
        ("and", {"algorithm": "adaline"}),
        ("and", {"multiclass": "winner"}),
        ("digits", {}),
    ],
)
def test_points_only_is_possible(app, monkeypatch, example, settings):
    app.choose(f"example_{example}")
    app.session.change_settings(**settings)
    app.settle()
    app.session.playback.seek(3)
    untick(app, *Detail)
    shown = [name for name in app.canvas.parts.named if drawn(app, name)]
    still = ("points", "projected", "row ", "x name", "y name", "notes")
    assert [name for name in shown if not name.startswith(still) and "axis" not in name] == []
    assert not (app.verdict.isVisible() or app.step.isVisible())
    assert "misclassified" not in words_on(app.canvas, monkeypatch)
    app.choose("example_or")
    assert app.verdict.isVisible()
