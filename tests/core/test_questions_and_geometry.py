"""Questions, captions, picked updates, and the geometry of the squeeze and of a kernel's rise."""

import math
from fractions import Fraction

import numpy as np
import pytest

from perceptron_core import Settings, train
from perceptron_core.base.marks import plain
from perceptron_core.course.captions import FACTS, filled
from perceptron_core.course.lesson import Page
from perceptron_core.course.questions.new_weights import mark_drag
from perceptron_core.course.questions.table import QUESTIONS
from perceptron_core.data.dataset import Dataset
from perceptron_core.data.generators import Recipe
from perceptron_core.geometry.rise import Rise, separating_product
from perceptron_core.geometry.squeeze import before_and_after, corners, path_of, region_at, squeezed
from perceptron_core.runs.lab import Lab
from perceptron_core.runs.moment import Moment, Shown
from perceptron_core.runs.series import proof_curves
from perceptron_core.runs.snapshot import Snapshot
from perceptron_core.runs.steering import with_line_through, with_next_update
from typed_answers import reply

LI_HANG = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]
XOR = [[-1, -1], [1, 1], [-1, 1], [1, -1]], [-1, -1, 1, 1]


@pytest.mark.parametrize(
    ("kind", "t", "settings", "guess", "is_right", "words"),
    [
        ("mistake", 1, {}, "point 3", True, "(1, 3, 3)·(1, 1, 1) = 7"),
        ("mistake", 1, {}, "2", False, "= 22, so y·score = 22 > 0. So it causes no update"),
        ("mistake", 0, {}, "2", False, "a mistake. But the algorithm reaches another"),
        ("mistake", 1, {}, None, False, "still a point"),
        ("mistake", 7, {}, None, True, "No mistake is left"),
        ("weights", 1, {}, "(0, 2, 2)", True, "(1, 3, 3) + (−1, −1, −1) = (0, 2, 2)"),
        ("weights", 1, {}, "(2,2), b=0", True, ""),
        ("weights", 1, {}, "w2 = 2, w0 = 0, w1 = 2", True, ""),
        ("updates", 0, {}, "T = 7", True, ""),
        ("weights", 1, {"show_bias": "last"}, "2,2,0", True, ""),
        ("weights", 1, {"show_bias": "last"}, "0,2,2", False, ""),
        ("weights", 1, {"show_bias": "apart", "x0": 2}, "2,2,0", True, ""),
        ("weights", 1, {}, "2,4,4", False, "wrong sign"),
        ("weights", 1, {}, "1,2,2", False, "The bias changes too"),
        ("weights", 1, {}, "-1,-1,-1", False, "only the change"),
        ("weights", 1, {"eta": 0.5}, "-0.5,0.5,0.5", False, "left out η"),
        ("weights", 1, {}, "0,2,2.01", False, ""),
        ("weights", 1, {"eta": "1/3"}, "0, 0.67, 2/3", True, ""),
        ("updates", 0, {}, "7", True, "117"),
        ("updates", 0, {}, "10", False, "fewer than 10"),
        ("updates", 0, {}, "200", False, "cannot take 200 updates, in any order"),
        ("updates", 0, {}, None, False, "does stop"),
        ("updates", 0, {"max_updates": 3}, None, False, "reaches its limit"),
        ("updates", 0, {"x0": 0}, None, True, "Not separable"),
    ],
)
def test_a_guess_is_marked_with_the_numbers(kind, t, settings, guess, is_right, words):
    marking = reply(kind, Snapshot(train(*LI_HANG, **settings), t), guess)
    assert (marking.is_right, words in plain(marking.text)) == (is_right, True), marking.text
    assert is_right or not any(each in marking.text for each in ("point 3", "= (0, 2, 2)", "T = 7"))


@pytest.mark.parametrize("kind", QUESTIONS)
@pytest.mark.parametrize("guess", ["x", "?", "1 2 3 4", "1/0", "1e999", "<img>", "9" * 500])
def test_what_cannot_be_read_is_never_called_wrong(kind, guess):
    marking = reply(kind, Snapshot(train(*LI_HANG), 1), guess)
    assert marking.is_right is None and "Not quite" not in marking.in_full


def test_each_box_takes_a_decimal_comma_or_a_fraction():
    now = Snapshot(train(*LI_HANG, eta=0.25), 1)
    assert QUESTIONS["weights"].reply_to(now, ["0", "0,5", "½"]).is_right


def test_a_dragged_w_need_only_be_near():
    now = Snapshot(train(*LI_HANG), 1)
    assert mark_drag(now, np.array([2.1, 1.9])).is_right
    assert "wrong sign" in mark_drag(now, np.array([4.0, 4.1])).text


@pytest.mark.parametrize(
    "settings",
    [{}, {"algorithm": "batch"}, {"multiclass": "winner"}, {"algorithm": "dual", "kernel": "rbf"}],
)
def test_a_caption_quotes_every_fact_of_every_algorithm_and_leaves_other_text_alone(settings):
    run, everything = train(*LI_HANG, **settings), "\n".join(f"{{{{{name}}}}}" for name in FACTS)
    for t in (0, 1):
        text = filled(everything, Snapshot(run, t))
        assert text.count("\n") == len(FACTS) - 1 and "{" not in text and "nan" not in text
    caption = "{{T}} {{nothing}} $w$ {t}"
    assert filled(caption, Snapshot(run, 0)) == f"{run.updates} {{{{nothing}}}} $w$ {{t}}"
    assert filled("{{T}} {{t}}", Snapshot(run, 1), hides_the_end=True) == "? 1"


@pytest.mark.parametrize("order", ["cyclic", "first", "shuffled", "random"])
def test_a_picked_mistake_comes_next_and_the_past_stays(order):
    lab = Lab.generated(Recipe("random-line", 30), Settings(order=order))
    now = Snapshot(run := lab.train(), 3)
    for index in np.flatnonzero(now.mistakes).tolist():
        again = lab.with_settings(with_next_update(now, index)).train()
        assert again.indices[:4].tolist() == [*run.indices[:3], index]
        assert again.outcome == "converged"


@pytest.mark.parametrize("settings", [Settings(), Settings(x0=-2, threshold=1), Settings(x0=0)])
def test_a_dragged_line_passes_through_the_hand(settings):
    w = with_line_through(
        np.array([0, 3.0, 4]), hand := np.array([2.0, -1]), 0.01, settings.conventions
    )
    assert abs(w[0] * settings.x0 + w[1:] @ hand - settings.threshold) < 0.2
    assert math.hypot(*w[1:]) == pytest.approx(5, rel=0.02)


def test_the_squeeze_of_li_hangs_points_by_hand():
    """w_f = (−4, 1, 1)/√18 and R² = 26, and the run ends at w = (−3, 1, 1)."""
    run, rho = train(*LI_HANG), 2 / math.sqrt(18)
    region, w = squeezed(Snapshot(run, 7))
    assert (region.least_alignment, region.radius) == pytest.approx((7 * rho, math.sqrt(7 * 26)))
    assert w == pytest.approx([14 / math.sqrt(18), math.sqrt(11 - Fraction(14**2, 18))])
    end = region_at(run.proof, 117)
    assert end.least_alignment == pytest.approx(end.radius)
    assert corners(run.proof, 117)[-1] == pytest.approx([26 / rho, 0], abs=1e-4)


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"init": "random"},
        {"algorithm": "batch"},
        {"algorithm": "dual", "kernel": "rbf"},
        {"multiclass": "winner"},
        {"margin": 2},
    ],
)
def test_w_is_inside_the_trap_in_any_dimension(settings):
    run = Lab.generated(Recipe("random-line", 25, dimension=5), Settings(**settings)).train()
    for t, place in enumerate(path_of(proof_curves(run.trace))):
        region, w = squeezed(Snapshot(run, t))
        assert w == pytest.approx(place)
        assert region.least_alignment <= w[0] + 1e-9 and math.hypot(*w) <= region.radius + 1e-9


def test_xor_and_rings_rise_by_their_own_products_and_the_plane_parts_them():
    kernel = Settings(algorithm="dual", kernel="poly")
    rings = Lab.generated(Recipe("rings", 60), kernel).train()
    for run, name in ((train(*XOR, **kernel.unusual()), "x₁x₂"), (rings, "x₁² + x₂²")):
        rise = Rise(run, product := separating_product(run))
        sides = np.sign(rise.sides(rise.points)) * run.data.labels
        assert (product.name, len(set(sides))) == (name, 1)
        assert rise.sides(rise.plane()) == pytest.approx(0, abs=1e-9)
    noise = Lab.generated(Recipe("rings", 60, noise=0.3), kernel).train()
    assert separating_product(noise) is None


def test_a_page_that_gains_a_feature_forgets_its_box():
    lab = Lab(Dataset(np.eye(2), np.array([1, -1], np.int8)))
    page = Page(Moment(lab, shown=Shown(box=(0, 0, 1, 1))))
    moved = lab.with_data(Dataset(2 * lab.data.points, lab.data.labels))
    wider = lab.with_data(Dataset(np.eye(2, 3), lab.data.labels))
    assert page.moment.with_lab(moved).shown.box == (0, 0, 1, 1)
    assert page.moment.with_lab(wider).shown.box is None


def test_in_the_plane_the_derivation_draws_each_update_at_its_true_length():
    points = [[0, 2], [1.5, -3.5], [3, 2], [-3, 0.5], [-3.5, 1.5], [-1.5, 2.5]]
    run = train(points, [1, -1, 1, -1, -1, 1], x0=0)
    for t, index in enumerate(run.indices.tolist(), 1):
        length = math.hypot(*points[index])
        old, new = before_and_after(Snapshot(run, t), length**2)
        assert math.dist(old, new) == pytest.approx(length)
    assert run.updates > 2
