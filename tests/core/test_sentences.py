"""Every sentence is true: each is read back as it is displayed, and held against the run."""

import math
import re
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from scipy.optimize import linprog

from combinations import any_problem
from pencil import AND, LI_HANG, XOR
from perceptron_core import train
from perceptron_core.base.marks import plain
from perceptron_core.course.captions import filled
from perceptron_core.course.questions.table import QUESTIONS
from perceptron_core.explain.beats import Beat, beats_of, narrate_beat
from perceptron_core.explain.claims import (
    bound_name,
    claims,
    greatest_norm_name,
    least_alignment_name,
    length_name,
)
from perceptron_core.explain.live_proof import checks, why_no_bound
from perceptron_core.explain.narration import has_begun, narrate, why_no_line, working
from perceptron_core.explain.verdict import outlook, verdict
from perceptron_core.learning.forms.algorithm import Updates
from perceptron_core.runs.snapshot import Snapshot
from perceptron_core.runs.visit_table import sheet_names, sheet_row
from reading_back import require_true, sides_of_latex

OR = AND[0], [-1, 1, 1, 1]
more = settings(max_examples=4 * settings().max_examples)


def told(run):
    found = verdict(run)
    return f"{found.in_words} {found.detail}"


def snapshots(run):
    return [Snapshot(run, t) for t in sorted({*range(min(run.updates, 4) + 1), run.updates})]


def scores_of(run, weights):
    x = np.column_stack([np.full(len(run.data), run.settings.x0), run.space.points])
    return (x @ weights - run.summary()["settings"]["threshold"]).round(10)


def is_separable(run, has_bias):
    z = (
        np.column_stack([np.full(len(run.data), has_bias), run.space.points])
        * run.data.labels[:, None]
    )
    return linprog(np.zeros(z.shape[1]), -z, -np.ones(len(z)), bounds=(None, None)).success


# Over random combinations of settings.


@more
@given(any_problem())
def test_the_arithmetic_on_show_is_right(problem):
    run = train(problem[0], problem[1], **problem[2])
    require_true(told(run))
    for now in snapshots(run):
        lines = narrate(now) + [each.text for each in (checks(now) if run.proof else ())]
        if QUESTIONS["weights"].suits(run):
            lines.append(QUESTIONS["weights"].answer(now))
        is_plain = now.step and now.step.row and run.linear
        if found := re.search(r"now scores (\S+)»", " ".join(lines)):
            score = float(Fraction(found[1].replace("−", "-").rstrip("…")))
            assert score == pytest.approx(scores_of(run, now.after.weights)[now.step.index], 1e-3)
        assert sum(map(require_true, lines)) or not is_plain or run.alpha is not None


@more
@given(any_problem())
def test_the_proofs_formulas_hold_as_they_are_written(problem):
    run = train(problem[0], problem[1], **problem[2])
    if run.bound is None or run.w_f is None:
        return
    w_f, v = run.w_f.ravel(), run.space.vector(run.problem.start).floats()
    points = np.column_stack([np.full(len(run.data), run.settings.x0), run.space.points])
    fixed = {
        "E": run.summary()["settings"]["eta"],
        "P": run.summary()["rho"],
        "R": np.linalg.norm(points, axis=1).max(),
        "H": run.settings.margin,
        "N": len(points),
        "T": run.updates,
        "B": w_f @ v,
        "V": np.linalg.norm(v),
    }
    for now in snapshots(run):
        w = run.space.vector(now.state).floats()
        sizes = np.array([step.size for step in run][: now.t])
        length = np.linalg.norm(w)
        symbols = {"t": now.t, "A": w_f @ w, "W": length, "M": sizes.sum(), "Q": (sizes**2).sum()}
        symbols |= fixed | {"C": w_f @ w / (length or 1)}
        alignment, square, cosine, bound = (claim.latex for claim in claims(now))
        for latex in [alignment, square, bound] + ([cosine] if length else []):
            sides = sides_of_latex(latex, symbols)
            assert all(a <= b + 1e-9 * max(1, abs(b)) for a, b in pairwise(sides)), latex
        # The formulas are not only true, but are the very lines that are plotted.
        assert sides_of_latex(alignment, symbols)[0] == pytest.approx(
            now.values["wf_dot_w_min"], abs=1e-9
        )
        assert sides_of_latex(square, symbols)[1] == pytest.approx(now.values["norm_w_max"] ** 2)
        if not v.any():
            assert sides_of_latex(bound, symbols)[1] == pytest.approx(run.bound)


@more
@given(any_problem())
def test_the_verdict_is_true_of_the_run(problem):
    points, labels, given = problem
    run = train(points, labels, **given)
    text = told(run) + outlook(run).in_words + why_no_bound(run)
    unlimited = {k: v for k, v in given.items() if k not in ("max_passes", "stop_after_correct")}
    says_never = re.search(
        "ot (linearly )?separable|never stop|cannot converge|"
        "no (line|boundary) separates|hulls|No weights make",
        text,
    )
    if says_never or QUESTIONS["updates"].alternative.mark(Snapshot(run, 0)).is_right:
        assert run.outcome != "converged"
        assert train(points, labels, **unlimited | {"max_updates": 150}).outcome != "converged"
    assert ("No update is allowed" in text) <= (given["max_updates"] == 0)
    assert ("mistakes remain" in text) <= bool(
        run.space.mistakes(run.trace.state(run.updates)).any()
    )
    assert ("Errors at the end" in text) == bool(run.errors or run.kept)
    if run.linear:
        has_offset = bool(run.settings.x0 or run.summary()["settings"]["threshold"])
        assert bool(re.search("Separable|Linearly separable", text)) <= is_separable(
            run, has_offset
        )
        assert ("hulls" in text) <= (not is_separable(run, True))
        assert bool(re.search("has a margin|surrounds", text)) <= (not is_separable(run, False))


@more
@given(any_problem())
def test_rings_and_counts_follow_the_rule_in_use(problem):
    run = train(problem[0], problem[1], **problem[2])
    for now in snapshots(run):
        ringed = now.mistakes if now.unsettled is None else now.mistakes | now.unsettled
        if now.upcoming and run.algorithm.updates is Updates.ON_MISTAKES:
            assert ringed[now.upcoming.rows_added].all()
        if run.outcome == "converged" and not now.upcoming:
            assert not ringed.any()
        if not (run.linear and has_begun(now)):
            continue
        scores = scores_of(run, now.after.weights)
        of_a_tie = {"mistake": 0, "negative": -1, "positive": 1}[run.space.conventions.ties]
        is_wrong = np.where(scores == 0, of_a_tie, np.sign(scores)) != run.data.labels
        title = plain(narrate(now)[0]).partition("·")[2]
        counts = [
            re.search(rf"(\d+) {word}", title)
            for word in ("misclassified", "with a score", "inside")
        ]
        mistakes, ties, inside = (int(found[1]) if found else 0 for found in counts)
        if np.array_equal(scores == 0, run.space.signed_scores([now.state])[0] == 0):
            assert (mistakes, ties) == (is_wrong.sum(), (is_wrong & (scores == 0)).sum())
        if run.settings.margin and run.algorithm.guarantee:
            assert inside == (~is_wrong & (scores * run.data.labels <= run.settings.margin)).sum()


@given(any_problem())
def test_an_angle_is_called_what_its_number_says(problem):
    run = train(problem[0], problem[1], **problem[2])
    for now in snapshots(run):
        sentence = plain(narrate_beat(now, Beat.CHECK)[0]) if Beat.CHECK in beats_of(now) else ""
        found = re.search(r"is (just \w+ )?(\d+)°, (?:which is )?([\w ]+), so w·x (.) 0", sentence)
        assert bool(found) == ("°" in sentence)
        if found:
            assert not run.settings.x0
            side = {"just over ": 1, "just under ": -1}.get(found[1]) or np.sign(int(found[2]) - 90)
            names = {1: ("obtuse", "<"), 0: ("a right angle", "="), -1: ("acute", ">")}
            assert (found[3], found[4]) == names[side]
            dot = now.step.weights_before @ now.step.x
            assert side == -np.sign(round(dot, 12)) or abs(dot) < 1e-9


# The cases in which the words for the usual settings would be false.


def test_the_cosine_has_a_floor_only_once_the_wall_is_positive():
    run = train(*LI_HANG, init=(5, 0, 0))
    assert claims(Snapshot(run, 1))[2].latex == r"\cos\theta_t \le 1"
    assert r"\sqrt" in claims(Snapshot(run, run.updates))[2].latex


def test_the_doubled_step_is_named():
    run = train(*AND, preset="raschka")
    assert (least_alignment_name(run), greatest_norm_name(run), bound_name(run)) == (
        "2tηρ",
        "2ηR√t",
        "R²/ρ²",
    )
    assert "2ηy·" in claims(Snapshot(run, 1))[0].reason


def test_rows_inside_the_margin_are_marked_as_that():
    now = Snapshot(train(*AND, preset="fausett", eta=0.1), 16)
    assert re.search(r"now 0 misclassified, [1-4] inside the margin", plain(narrate(now)[0]))


def test_a_tie_rule_may_need_no_margin():
    run = train([[1, 0], [-1, 0], [0, -1]], [1, 1, -1], preset="berkeley", x0=0)
    assert told(run).startswith("Converged")
    assert "No line strictly separates points 1, 2, but here a score of 0 can count" in told(run)
    run = train(*OR, preset="ntu", x0=0, max_updates=1)
    assert verdict(run).title == "Not finished"
    assert not QUESTIONS["updates"].alternative.mark(Snapshot(run, 0)).is_right


@pytest.mark.parametrize(
    ("data", "given", "said", "unsaid"),
    [
        (
            ([[-1], [0], [1]], [1, 2, 3]),
            {"multiclass": "one-vs-rest"},
            "No line separates class 2 from the rest. You can see this from points 1, 2, 3.",
            "No weights",
        ),
        (XOR, {"algorithm": "adaline", "eta": 0.5}, "in 50 passes", "Diverged"),
        (
            ([[1], [2]], [1, -1]),
            {"algorithm": "dual", "kernel": "poly", "coef0": 0, "x0": 0},
            "their vectors y·φ(x) surround the origin",
            "hulls",
        ),
        (
            LI_HANG,
            {"order": "random", "max_passes": 1, "init": (0, 1, 1), "seed": 1},
            "None of the points that were visited was a mistake",
            "allowed",
        ),
        (AND, {"x0": 0, "max_updates": 20}, "its limit of T = 20 updates", "Stopped"),
        (XOR, {}, "4 of 4 (4 with a score of 0).", "Separable"),
        (
            ([[1], [2]], [1, -1]),
            {"threshold": 1, "x0": 0, "order": "first"},
            "It would never stop: update",
            "Not linearly separable",
        ),
    ],
)
def test_verdicts_outside_the_usual_case(data, given, said, unsaid):
    text = told(train(*data, **given))
    assert (said in text, unsaid in text) == (True, False), text


def test_the_outlook_gives_the_guarantee_and_not_the_ending():
    guarantee = "Linearly separable. The perceptron needs at most R²/ρ² = 117 updates."
    for limit in (3, 100):
        assert outlook(train(*LI_HANG, max_updates=limit)).in_words == guarantee
    assert outlook(train(*XOR)).title == "Not linearly separable"
    diverging, settling = (train(*AND, algorithm="adaline", eta=eta) for eta in (9, 0.1))
    assert outlook(diverging) == outlook(settling)
    assert verdict(diverging).title == "Diverged"


def test_there_is_one_b():
    run = train(*AND, threshold=1, show_bias="apart")
    last = Snapshot(run, run.updates)
    assert run.summary()["bias"] == -3
    assert plain(working(last)[1]).endswith("b = −3")
    assert filled("{{b}}", last) == "−3"
    assert dict(zip(sheet_names(run), sheet_row(last.step), strict=True))["b"] == "−3"
    assert why_no_line(Snapshot(run, 0).after) == ["No boundary: w = 0, so every score is −1."]


def test_a_length_says_so_where_it_counts_a_bias_that_stands_apart():
    run = train(*LI_HANG, preset="mit")
    assert (length_name(run), length_name(train(*LI_HANG))) == ("‖w_t‖ with the bias", "‖w_t‖")
    assert "includes the bias" in claims(Snapshot(run, 1))[1].reason


def test_a_tie_is_no_prediction_in_the_table_of_visits():
    outputs = []
    for ties in ("mistake", "negative"):
        run = train(*LI_HANG, ties=ties)
        outputs.append(sheet_row(next(run.visits()))[sheet_names(run).index("ŷ")])
    assert outputs == ["tie", "−1"]


def test_rounding_never_makes_a_displayed_relation_false():
    run = train([[0.01]], [-1], eta=0.1, init=(0.1, 0))
    assert sum(require_true(each.text) for each in checks(Snapshot(run, 1))) >= 5
    now = Snapshot(train([[1, 0.001]], [1], x0=0, init=(0, 0, -1)), 1)
    assert "just over 90°, which is obtuse" in narrate_beat(now, Beat.CHECK)[0]


def test_the_average_so_far_does_not_give_the_end_away():
    run = train(*LI_HANG, algorithm="averaged")
    now = Snapshot.at_visit(run, 15)
    assert "the mean over 15 visits" in narrate(now)[-1]
    mean = np.mean([visit.weights_after for visit in run.visits()][:15], axis=0)
    assert now.kept.weights == pytest.approx(mean)


def test_a_caption_quotes_the_angles_before_and_after():
    """Update 2 is on y·x = (−1, −1, −1), and takes w from (1, 3, 3) to (0, 2, 2)."""
    before, after = (
        math.degrees(math.acos(-dot / math.sqrt(3 * square))) for dot, square in ((7, 19), (4, 8))
    )
    quoted = filled("{{angle_before}} {{angle_after}}", Snapshot(train(*LI_HANG), 2))
    assert quoted == f"{before:.3g} {after:.3g}" == "158 145"


def test_a_verdict_that_rests_on_rounded_weights_says_so():
    for data in (LI_HANG, ([[-4, 2], [-2, -3]], [1, -1])):
        text = told(train(*data, algorithm="mira", margin=1))
        assert ("w was rounded" in text, "never stop" in text) == (True, False)
    assert "rounded" not in told(train(*LI_HANG, algorithm="mira"))


@pytest.mark.parametrize(("data", "ties"), [(XOR, "negative"), (AND, "positive")])
def test_a_tie_rule_forgives_only_one_class(data, ties):
    run = train(*data, x0=0, ties=ties, order="random")
    assert verdict(run).title == "Not separable without a bias"


def test_a_row_that_wins_only_a_tie_is_told_so():
    run = train([[0, 0], [1, 1]], [1, 2], multiclass="rivals")
    assert "class 1 is predicted, but another scores as high" in narrate(Snapshot(run, 1))[1]
    assert sheet_row(next(run.visits()))[sheet_names(run).index("ŷ")] == "tie"


def test_the_flip_says_which_way_the_step_points():
    run = train(*LI_HANG)
    first, second = (plain(" ".join(narrate_beat(Snapshot(run, t), Beat.FLIP))) for t in (1, 2))
    assert "label is +1" in first and "points the same way as x" in first
    assert "label is −1" in second and "points the opposite way to x" in second


def test_the_winners_circle_is_named_for_the_radius_that_it_has():
    run = train([[1, 0], [0, 2], [-2, -2]], [1, 2, 3], multiclass="winner", eta=0.5)
    assert "ηR√(2t)" in plain(greatest_norm_name(run))
    assert Snapshot(run, 2).values["norm_w_max"] == pytest.approx(math.sqrt(2 * 2) * 0.5 * 3)


def test_a_caption_quotes_the_floor_and_hides_all_that_tells_the_end():
    now = Snapshot(train(*LI_HANG), 2)
    rho = math.sqrt(26 / 117)
    assert filled("{{least_alignment}} {{alignment}}", now) == f"{2 * rho:.3f} {2 * rho:.3f}"
    later = Snapshot(train([[1, 0], [3, 3], [-1, 0]], [1, 1, -1], start_row=2), 1)
    assert filled("{{least_alignment}} {{alignment}}", later) == "1 3"
    assert filled("{{T}} {{passes}} {{errors}} {{t}}", now, hides_the_end=True) == "? ? ? 2"


def test_without_a_bias_w_has_no_leading_0():
    run = train([[1, 2], [-1, 0]], [1, -1], x0=0)
    assert plain(narrate(Snapshot(run, 0))[1]) == "w = (0, 0)"
    assert plain(working(Snapshot(run, 1))[1]).endswith("(0, 0) + (1, 2) = (1, 2)")


@pytest.mark.parametrize("algorithm", ["primal", "pocket", "adaline", "batch"])
def test_passes_that_were_asked_for_are_no_warning(algorithm):
    points = [[0, 0], [1, 1], [0, 1], [1, 0]]
    found = verdict(train(points, [1, 1, -1, -1], algorithm=algorithm, max_passes=3))
    assert (found.tone, "3 passes as you asked" in found.summary) == ("ink", True)
