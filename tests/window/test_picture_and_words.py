"""The canvas's angles, lengths and sides agree with the words beside them, under any settings."""

import math
import re
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPointF, Qt

from combinations import any_settings
from drawn import drawn, ends_of
from perceptron_core import Settings
from perceptron_core.base.marks import plain
from perceptron_core.data.dataset import Dataset
from perceptron_core.runs.lab import Lab
from perceptron_core.runs.moment import Overlay
from perceptron_lab.bars.verdict import constants_of

COORDINATES = st.integers(-40, 40).map(lambda tenths: tenths / 10)
POINTS = st.lists(st.tuples(COORDINATES, COORDINATES), min_size=3, max_size=6, unique=True)
NUMBER = r"[−\d.e+]+"
ROUNDING = 0.006  # of a number with three significant digits


def number(text):
    return float(text.replace("−", "-"))


def vector_of(app, name):
    tail, tip = ends_of(app, drawn(app, name))
    return tip - tail


def degrees_between(first, second):
    return math.degrees(
        abs(math.atan2(first[0] * second[1] - first[1] * second[0], first @ second))
    )


def pixels_of(app, name):
    path = drawn(app, name).path()
    return np.array(
        [(path.elementAt(k).x, path.elementAt(k).y) for k in range(path.elementCount())]
    )


def factor_in(notes):
    found = re.search(r"drawn (?:at )?([\d./,]+) (?:of|times) their size", " ".join(notes))
    return float(Fraction(found[1].replace(",", ""))) if found else 1.0


def tint_at(app, point):
    """Return the class whose tint lies there, or 0 on the boundary or where there is none."""
    near = [QPointF(*(np.add(point, shift))) for shift in 1e-6 * np.vstack([np.eye(2), -np.eye(2)])]
    for label in (1, -1):
        side = drawn(app, f"side {label:+}")
        if side and all(
            side.polygon().containsPoint(each, Qt.FillRule.OddEvenFill) for each in near
        ):
            return label
    return 0


def check_sides(app, points, labels, seen):
    """The rings and their count go with the tint."""
    rings = drawn(app, "mistakes 0")
    ringed = set(zip(*rings.getData(), strict=True)) if rings else set()
    if app.run.alpha is not None:  # rings then come in several sizes
        return
    if found := re.search(r"now (\d+) misclassified", app.step.text()):
        assert int(found[1]) == len(ringed)
        for point, label in zip(points, labels, strict=True):
            if tint := tint_at(app, point):
                assert (point in ringed) == (tint != label)
                seen["rings"] += 1


def check_update(app, points, tints_before, seen):
    words, settings = app.step.text(), app.lab.settings
    if found := re.search(r"Point (\d+) has label .1 but a (positive|negative) score", words):
        assert tints_before[int(found[1]) - 1] in (0, 1 if found[2] == "positive" else -1)
        seen["side"] += 1
    found = re.search(r"Point (\d+) .* (Add|Subtract) (η·)?x", words)
    if found and drawn(app, "arrow step"):
        size = factor_in(app.canvas.notes) * (settings.eta if found[3] else 1)
        expected = (size if found[2] == "Add" else -size) * np.array(points[int(found[1]) - 1])
        assert vector_of(app, "arrow step") == pytest.approx(expected, abs=1e-6)
        seen["addend"] += 1
    if drawn(app, "angle"):
        assert not settings.x0
    label, arrows = drawn(app, "angle label"), ("arrow before", "arrow x")
    if label and all(drawn(app, name) for name in arrows):
        said = int(re.search(r"(\d+)°", label.text)[1])
        assert degrees_between(*(vector_of(app, name) for name in arrows)) == pytest.approx(
            said, abs=0.501
        )
        arc = pixels_of(app, "angle") - app.canvas.parts.to_screen(np.zeros(2))
        assert degrees_between(arc[0], arc[-1]) == pytest.approx(said, abs=0.501)
        seen["angle"] += 1


def check_proof(app, seen):
    frame, zoom = app.session.frame, app.canvas.parts.zoom[0]
    constants = " ".join(plain(text) for _quantity, text in constants_of(frame))
    for symbol, name in (("R", "radius"), ("ρ", "rho")):
        label = drawn(app, f"{name} label")
        found = re.search(rf"{symbol} = ({NUMBER})", constants)
        if label and plain(label.text) == symbol and found:
            length = math.dist(*pixels_of(app, name)) / zoom
            assert length == pytest.approx(number(found[1]), rel=ROUNDING)
            seen[symbol] += 1
    if not drawn(app, "arrow after"):
        return
    w = vector_of(app, "arrow after") / factor_in(app.canvas.notes)
    if label := drawn(app, "theta label"):
        said = int(re.search(r"(\d+)°", label.text)[1])
        assert degrees_between(vector_of(app, "w_f arrow"), w) == pytest.approx(said, abs=0.501)
        seen["θ"] += 1
    headings = " ".join(plain(chart.parts.named["reading"].text) for chart in app.plots.charts)
    found = re.search(rf"‖w_t‖ = ({NUMBER})", headings)
    if found and not any("bias" in note for note in app.canvas.notes):
        assert math.hypot(*w) == pytest.approx(number(found[1]), rel=ROUNDING)
        seen["length"] += 1


def test_what_is_drawn_is_what_is_said(app):
    seen = Counter()

    @given(POINTS, st.sampled_from([1, 2, -0.5]), any_settings(), st.booleans())
    def check(points, slope, chosen, has_bias):
        for name in ("multiclass", "class_ties", "kernel", "coef0", "polynomial"):
            chosen.pop(name, None)  # these have no single line in the plane
        settings = Settings(**chosen).restoring({} if has_bias else {"x0": 0})[0]
        labels = [1 if y > slope * x else -1 for x, y in points]
        data = Dataset(np.array(points), np.int8(labels))
        app.session.document.edit(Lab(data, settings))
        app.session.show(overlays=frozenset({Overlay.MARGIN}), box=None)
        app.settle()
        if not (app.session.results and app.run.is_straight):
            return
        tints = []
        for t in range(min(app.run.updates, 4) + 1):
            app.session.playback.seek(t)
            check_sides(app, points, labels, seen)
            check_update(app, points, tints, seen)
            check_proof(app, seen)
            tints = [tint_at(app, point) for point in points]

    check()
    kinds = ("rings", "side", "addend", "angle", "R", "ρ", "θ", "length")
    assert all(seen[kind] >= 3 for kind in kinds), seen


def test_with_a_bias_a_mistake_has_no_angle(app):
    """In the plane this angle is 104°, and with the bias it is 82°."""
    app.window.files.paste("1.4,1.8,1\n-0.9,0.4,-1\n3,3,-1")
    app.settle()
    app.session.playback.seek(1)
    app.press("U", "Right", "Right")
    app.rest()
    assert drawn(app, "wrong side") and not drawn(app, "angle")
    assert "°" not in app.step.text()


def test_arrows_have_their_true_size_if_they_fit_and_else_a_simple_factor(app):
    app.choose("example_narrow-margin")
    factors = []
    for eta in (1, 3, 30, 0.01):
        app.session.change_settings(eta=eta)
        app.settle()
        app.session.playback.seek(3)
        factors.append(factor_in(app.canvas.notes))
    assert factors[0] == 1 > factors[1] > factors[2] and factors[3] > 1
    assert all(re.fullmatch("[125]0*", f"{max(f, 1 / f):g}") for f in factors), factors
