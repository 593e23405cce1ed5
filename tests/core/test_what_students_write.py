"""Right work in any real layout is called right, and what is unsure gets a question."""

from pathlib import Path

import numpy as np
import pytest

import pencil
from pencil import LI_HANG
from perceptron_assets import example_path
from perceptron_core import InputError, check, train
from perceptron_core.runs.visit_sheet import as_latex, as_markdown
from perceptron_core.runs.visit_table import visits_csv

CASES = Path(__file__).parents[1] / "cases" / "answers"
STEPS = [(1, 3, 3), (0, 2, 2), (-1, 1, 1), (-2, 0, 0), (-1, 3, 3), (-2, 2, 2), (-3, 1, 1)]
THREE_CLASSES = [[1, 0], [0, 1], [-1, -1]], ["A", "B", "C"]


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("vector_in_one_cell.tsv", {}),
        ("one_row_per_pass.csv", {}),
        ("steps_across.csv", {}),
        ("alphas.csv", {"algorithm": "dual"}),
    ],
)
def test_the_tables_of_three_points(name, settings):
    found = check(*LI_HANG, table=CASES / name, **settings)
    assert (found["matches"], found["separates"]) == (True, True)
    assert found["read"].endswith("= (−3, 1, 1)") or "α = (2, 0, 5)" in found["read"]


def test_scores_are_checked_too():
    right, wrong = (
        check(CASES / "andnot.csv", table=CASES / name, preset="fausett")
        for name in ("andnot_table.csv", "andnot_wrong_scores.csv")
    )
    assert (right["matches"], right["wrong_scores"]) == (True, [])
    assert (wrong["matches"], wrong["first_wrong"], wrong["wrong_scores"]) == (False, 2, [2, 3])


def by_visit(unchanged):
    """The visits of the three points, with this in place of weights that stay."""
    lines = ["Homework 2", "row;score;w1;w2;b"]
    w = (0, 0, 0)
    for visit, after in enumerate(pencil.pla(*LI_HANG, 99)[2][-18:]):
        x = LI_HANG[0][visit % 3]
        cells = [unchanged] * 3 if tuple(after) == tuple(w) else [after[1], after[2], after[0]]
        lines.append(";".join(map(str, [visit % 3 + 1, w[0] + w[1] * x[0] + w[2] * x[1], *cells])))
        w = after
    return "\n".join(lines)


def lines(template, heading=""):
    rows = []
    for t, ((b, p, q), old) in enumerate(zip(STEPS, [(0, 0, 0), *STEPS], strict=False), 1):
        row, y = (1, 1) if b > old[0] else (3, -1)
        x = tuple(LI_HANG[0][row - 1])
        rows.append(template.format(t=t, b=b, p=p, q=q, old=old, row=row, x=x, y=y))
    return "\n".join([heading, *rows])


LAYOUTS = {
    "dashes": by_visit("-"),
    "long dashes": by_visit("—"),
    "blanks": by_visit(""),
    "words": by_visit("no change"),
    "printed": lines("iter {t}: w = [{p}. {q}.], b = {b}") + "\nConverged after 7 updates",
    "printed arrays": lines("Step {t} | weights: array([{b}.0, {p}.0, {q}.0])"),
    "bare arrays": lines("[{b}. {p}. {q}.]"),
    "counted": lines("{t} {b} {p} {q}"),
    "unquoted vectors": lines("{t},({p}, {q}),{b}", "t,w,b"),
    "theta": lines("{t}\t[{p},{q}]^T\t{b}", "k\ttheta\ttheta_0"),
    "markdown": lines(
        "| {t} | **{p}** | {q} | {b} |", "| t | $w_1$ | $w_2$ | $b$ |\n|--|--|--|--|"
    ),
    "latex": lines(r"{t} & $({p}, {q})^T$ & ${b}$ \\", r"$k$ & $\mathbf{{w}}$ & $b$ \\ \hline"),
    "decimal commas": lines("{t};{b},0;{p},0;{q},0", "t;w0;w1;w2"),
    "new": lines(
        "{t},{old[0]},{old[1]},{old[2]},{b},{p},{q}",
        "t,w0 (old),w1 (old),w2 (old),w0 (new),w1 (new),w2 (new)",
    ),
    "working": lines(
        "{t}) x{row} misclassified: w = ({old[1]},{old[2]}) + ({y}){x} = ({p},{q}), b = {b}"
    ),
    "print(w, b)": lines("[{p} {q}] {b}"),
    "dictionaries": lines("{{'step': {t}, 'weights': array([{p}., {q}.]), 'bias': {b}}}"),
    "pandas": lines("{t}  {row}  {p}.0  {q}.0  {b}.0", "idx  w_1  w_2  b"),
    "names in a heading": lines(
        "| {t} | ({p}, {q}, {b}) | {row} |", "| k | weights (w1,w2,b) | point |"
    ),
    "german": lines("{t};P{row};({p}|{q});{b}", "Schritt;Punkt;Gewichte;Bias"),
    "transposes": lines(r"{t} & $({p},{q})^\top$ & ${b}$ \\", r"$k$ & $w$ & $b$ \\"),
    "arrows": " -> ".join(map(str, [(0, 0, 0), *STEPS])),
    "before and after": lines("{old[1]},{old[2]},{old[0]},{p},{q},{b}", "w1,w2,b,w1,w2,b"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_right_table_matches_and_a_wrong_one_is_told_its_row(layout):
    text = LAYOUTS[layout]
    assert check(*LI_HANG, answer=text)["matches"]
    before, _, after = text.rpartition("-3")
    found = check(*LI_HANG, answer=f"{before}-4{after}")
    assert not found["matches"] and found["first_wrong"] in (7, 8, 15, 18)


@pytest.mark.parametrize("write", [as_markdown, as_latex, None])
@pytest.mark.parametrize(
    ("data", "settings"),
    [
        (LI_HANG, {}),
        (LI_HANG, {"preset": "mit", "x0": 2, "eta": 1 / 3}),
        (LI_HANG, {"preset": "fausett", "order": "first"}),
        (LI_HANG, {"x0": 0, "threshold": 1.5, "max_passes": 4}),
        (pencil.AND, {"algorithm": "dual"}),
        (THREE_CLASSES, {"multiclass": "winner"}),
        (THREE_CLASSES, {"multiclass": "rivals", "show_bias": "last", "margin": 0.5}),
    ],
)
def test_our_own_tables_match(tmp_path, write, data, settings):
    run = train(*data, **settings)
    path = tmp_path / "table.txt"
    if write:
        path.write_text(write(run), "utf-8")
    else:
        visits_csv(run).write(path)
    found = check(*data, table=path, **settings)
    assert found["matches"]


@pytest.mark.parametrize(
    "answer",
    [
        "theta = [1,1], theta_0 = -3",
        "θ₀ = −3, θ = (1, 1)",
        "w = (1,1)^T, b = -3",
        "$w = (1,1)^{T}$; $b = -3$",
        "(-3, 1, 1)ᵀ.",
        "np.array([-3., 1., 1.])",
        "w: 1 1\nb: -3",
        "(w₀, w₁, w₂) = (-3, 1, 1)",
        "(w1,w2,b) = (1,1,-3)",
        "After 7 updates I got w = (-3, 1, 1).",
        r"$\mathbf{w}=\begin{pmatrix}-3\\1\\1\end{pmatrix}$",
        "<p>w<sub>0</sub> = -3, w<sub>1</sub> = 1, w<sub>2</sub> = 1</p>",
        "w(7) = <-3, 1, 1>",
        "w0 is -3, w1 is 1 and w2 is 1",
        "sign(1x1 + 1x2 + -3)",
        "x1 + x2 - 3 = 0",
        "x₂ = 3 − x₁",
        "-2*x_1 - 2*x_2 + 6 = 0",
        "f(x) = sign(x1 + x2 - 3)",
    ],
)
def test_right_final_answers(answer):
    found = check(*LI_HANG, answer=answer)
    assert found["matches"] and found["read"].startswith("(w₀, w₁, w₂) = (−3, 1, 1)")


@pytest.mark.parametrize("answer", ["x1 + x2 - 4 = 0", "sign(3 - x1 - x2)", "x1 = 3"])
def test_other_lines_do_not_match(answer):
    assert not check(*LI_HANG, answer=answer)["matches"]


@pytest.mark.parametrize("answer", ["2,0,5", "α = (2, 0, 5)", "alpha = [2 0 5], b = -3", "-3,1,1"])
def test_the_dual_takes_alpha_or_w(answer):
    assert check(*LI_HANG, answer=answer, algorithm="dual")["matches"]


def test_wrong_alphas_are_judged_as_alphas():
    found = check(*LI_HANG, answer="α = (1, 0, 1)", algorithm="dual")
    assert (found["matches"], found["separates"]) == (False, False)
    assert found["explanations"][0]["settings"] == {"max_passes": 1}


@pytest.mark.parametrize(
    ("answer", "settings", "question"),
    [
        ("2, 0, 4", {"algorithm": "dual"}, "α or w"),
        ("w = (1, 1), theta = 3", {}, "bias, or a threshold"),
        ("α = (2, 0, 5)", {}, "dual form"),
        ("x1 + x3 = 0", {}, "not a line"),
        (lines("{b} {p} {q} 1 {t}"), {}, "Which columns"),
        (lines("{p},{q},oops", "w1,w2,b"), {}, "row 1 has “oops” under b"),
    ],
)
def test_what_is_unsure_gets_a_question_and_no_verdict(answer, settings, question):
    with pytest.raises(InputError, match=question):
        check(*LI_HANG, answer=answer, **settings)


def test_a_name_is_believed():
    assert check(*LI_HANG, answer="b=1, w=(1,-3)")["explanations"] == []
    assert check(*LI_HANG, answer="w=(1,1), b=3")["explanations"] == []
    w0, *others = train(*LI_HANG, x0=2).weights.tolist()
    assert check(*LI_HANG, answer=f"w = {others}, b = {2 * w0}", x0=2)["matches"]
    assert not check(*LI_HANG, answer=f"w = {others}, b = {w0}", x0=2)["matches"]


@pytest.mark.parametrize("answer", ["w = (2, 1), b = 100", "100, 2, 1"])
def test_a_bias_is_not_dropped_where_the_run_has_none(answer):
    found = check([[2, 1], [-1, -1]], [1, -1], answer=answer, x0=0)
    assert (found["matches"], found["separates"]) == (False, False)


def test_answers_for_several_classes():
    a, b, c = (tuple(w) for w in train(*THREE_CLASSES, multiclass="winner").weights.tolist())
    for answer, matches in (
        (f"{a}; {b}; {c}", True),
        (f"w_C = {c}\nw_A = {a}\nw_B = {b}", True),
        ([a, b, c], True),
        (f"{b}; {a}; {c}", False),
    ):
        found = check(*THREE_CLASSES, answer=answer, multiclass="winner")
        assert (found["matches"], found["separates"]) == (matches, matches)


def test_float_rounding_explains_an_answer_on_a_data_file():
    table = train(example_path("iris"), multiclass="winner", max_updates=0).data.points[:100, :2]
    labels = np.repeat([-1, 1], 50)
    w, updates = [0.0, 0.0, 0.0], 0
    for _ in range(1_000):
        for (p, q), y in zip(table.tolist(), labels.tolist(), strict=True):
            if y * (w[0] + w[1] * p + w[2] * q) <= 0:
                w, updates = [w[0] + y, w[1] + y * p, w[2] + y * q], updates + 1
    assert updates != train(table, labels).updates
    found = check(table, labels, answer=[round(each, 1) for each in w])["explanations"][0]
    assert (found["reading"], found["confident"]) == (["float rounding"], True)
