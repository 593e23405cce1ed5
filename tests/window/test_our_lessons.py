"""What our lessons claim is so, each asks enough, and their tasks can be done with the mouse."""

import re
from dataclasses import replace

import numpy as np
import pytest

from perceptron_core.course.captions import filled
from perceptron_core.course.dollars import Formula, pieces
from perceptron_core.course.lesson_file import read_lab
from perceptron_core.runs.moment import Detail, Overlay
from perceptron_core.runs.snapshot import Snapshot
from perceptron_lab.course.typesetter import Typesetter
from perceptron_lab.graphics.theme import LIGHT
from perceptron_lab.workspace.sources import our_lessons

LESSONS = [read_lab(path)[1] for path in our_lessons().values()]
PAGES = {page.title: page for lesson in LESSONS for page in lesson.pages}


def run_of(title, **changes):
    lab = PAGES[title].lab
    return lab.with_settings(lab.settings.changed(**changes)).train()


def now_on(title):
    return PAGES[title].moment.cursor.snapshot(run_of(title))


def wrong_rows(title):
    return (np.flatnonzero(now_on(title).mistakes) + 1).tolist()


def test_each_lesson_asks_something_and_no_answer_can_be_guessed_from_its_place():
    assert all(any(page.question for page in each.pages) for each in LESSONS)
    choices = [page.choices for page in PAGES.values() if page.choices]
    for place in (0, -1):
        assert 0.25 < np.mean([each[place].is_right for each in choices]) < 0.6
    right = [choice.text for each in choices for choice in each if choice.is_right]
    assert min(right.count("Yes."), right.count("No.")) >= 2


@pytest.mark.parametrize(
    "term", ["linearly separable", "hyperplane", "learning rate", "norm", "dot product", "kernel"]
)
def test_a_textbook_term_is_defined_where_it_first_appears(term):
    first = next(page.caption for page in PAGES.values() if term in page.caption)
    assert f"**{term}**" in first


def test_nothing_is_shown_before_it_has_been_introduced():
    def pages_before(title):
        titles = list(PAGES)
        earlier = (PAGES[each] for each in titles[: titles.index(title)])
        return [page for page in earlier if page.has_a_stage]

    assert all(
        Detail.ARROWS in p.moment.shown.hidden for p in pages_before("The weights as an arrow")
    )
    assert all(
        Detail.HEADLINE in p.moment.shown.hidden for p in pages_before("The bound can be reached")
    )
    assert all(Detail.LOSS in p.moment.shown.hidden for p in pages_before("Counting mistakes"))
    for page in pages_before("The margin"):
        assert Overlay.MARGIN not in page.moment.shown.overlays
        assert not {"w_f", "ρ", "rho"} & set(page.caption.replace("$", " ").split())


def test_every_formula_is_set_and_every_number_is_known(qapp):
    for title, page in PAGES.items():
        now = now_on(title) if page.has_a_stage else None
        choices = (text for each in page.choices for text in (each.text, each.reason))
        for text in (page.caption, page.prompt, page.answer, *choices):
            parts = list(pieces(filled(text, now)))
            assert all(Typesetter(LIGHT).can_set(p) for p in parts if isinstance(p, Formula)), text
            assert not any(re.search(r"[${\\]|(?<!\w)–", p) for p in parts if isinstance(p, str)), (
                text
            )


def test_the_first_decisions():
    assert wrong_rows("Weights and a threshold") == wrong_rows("The weights as an arrow") == []
    assert wrong_rows("Other weights make mistakes") == [3, 12]
    assert run_of("Other weights make mistakes").data.points[[2, 11]].sum(axis=1).tolist() == [
        95,
        100,
    ]
    assert run_of("Why a bias?").margin.separable is False


def test_the_rule_and_its_passes():
    step = list(run_of("An update helps", max_updates=2))[1]
    assert (step.row, step.label * step.score, step.x @ step.x) == (2, -6, 5)
    assert 2 in wrong_rows("Your turn")
    assert (now_on("Which point is next?").step.row, now_on("Which point is next?").t) == (6, 2)
    assert 2 not in wrong_rows("Visits and passes")
    stopping = now_on("When does it stop?")
    assert stopping.step and not stopping.mistakes.any()
    assert stopping.run.trace.visit_total - stopping.visits_made == 3


def test_the_margin_and_the_step():
    wide, narrow, tight = map(
        run_of, ("A wide margin", "A narrow margin", "The bound can be reached")
    )
    assert (len(narrow.data) - len(wide.data), tight.updates) == (3, tight.bound)
    assert wide.bound < narrow.bound
    assert run_of("Smaller updates").indices.tolist() == run_of("The same run").indices.tolist()
    assert (run_of("Another start").updates, run_of("Here it matters").updates) == (7, 41)
    assert "instead of 7" in PAGES["Here it matters"].caption


def test_the_error_on_new_points():
    few, many = map(run_of, ("Where they disagree", "More points, a smaller error"))
    assert few.data.target == many.data.target and few.errors == 0
    points = np.random.default_rng(0).uniform(-1, 1, (200_000, 2))
    bias, *normal = few.data.target.line
    for run in (few, many):
        differs = run.predict(points) != np.sign(points @ normal + bias)
        assert run.e_out == pytest.approx(differs.mean(), abs=0.003)
    assert many.e_out < few.e_out / 5


def test_the_loss_the_dual_and_the_rest():
    now = now_on("One mistake at a time")
    assert Snapshot(now.run, now.t + 1).loss > now.loss
    dual = now_on("The weights are a sum of points")
    assert (dual.alpha_of(np.arange(3)).tolist(), dual.upcoming.row) == ([1, 0, 1], 3)
    lab = PAGES["The same result"].lab
    without_row_2 = replace(lab, data=lab.data.without([1])).train()
    assert without_row_2.weights.tolist() == lab.train().weights.tolist()
    assert run_of("The pocket algorithm").errors == 1
    assert run_of("One class against the rest").updates > run_of("The same proof").updates


def w_f_tip(app):
    return app.canvas.plane_drawing.w_f_arrow[1]


def shift_line(app):
    bias, *normal = app.session.frame.snapshot.after.weights
    return [(-1, (normal[0] - bias) / normal[1]), (-1, 1.5)]


def turn_w_f(app):
    tail = app.canvas.plane_drawing.w_f_arrow[0]
    return [w_f_tip(app), tail + np.array([0.8, 1])]


@pytest.mark.parametrize(
    ("title", "drags"),
    [
        ("Set the threshold", [lambda app: [(38, 50), (50, 50)]]),
        (
            "Find a boundary by hand",
            [lambda app: [app.canvas.plane_drawing.grips.tip, (2, 2)]],
        ),
        ("Reduce the loss", [lambda app: [app.canvas.plane_drawing.grips.tip, (3, 3)], shift_line]),
        ("Any separator gives a bound", [turn_w_f]),
        ("Make it hard", [lambda app: [(3, -0.5), (0, -0.4)]]),
    ],
)
def test_a_task_is_acknowledged_once_it_is_done(app, title, drags):
    number = next(k for k, each in enumerate(LESSONS, 1) if PAGES[title] in each.pages)
    app.choose(f"lesson_{number}")
    app.workspace.turn_to(LESSONS[number - 1].pages.index(PAGES[title]))
    app.settle()
    app.pump()
    assert "Task:" in app.lesson.text.text()
    for places in drags:
        app.drag(app.paper, [app.pixel(*each) for each in places(app)])
        app.settle()
    assert "✓ Done:" in app.lesson.text.text()


def test_a_page_of_text_turns_at_once_although_a_derivation_lies_behind_it(li_hang):
    app = li_hang
    app.put_on_stage("derivation")
    app.choose("lesson_1")
    app.press("PgDown")
    assert app.workspace.number == 1
    app.settle()
    app.press("PgDown")
    assert not app.course.quiz.is_waiting
    app.press("Ctrl+R")
    app.settle()
    assert app.course.quiz.is_waiting
