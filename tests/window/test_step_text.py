"""An update beat by beat, and the words that go with a step."""

import pytest

from drawn import drawn, tip_of, words_on
from layout import inks_of
from perceptron_lab.graphics.text import laid_out, rich, spoken
from perceptron_lab.graphics.theme import LIGHT


def test_an_update_comes_one_beat_for_each_press(li_hang):
    """Update 2 takes w from (1, 3, 3) to (0, 2, 2), on the point (1, 1) of class −1."""
    app = li_hang
    app.session.playback.seek(1)
    app.press("U")
    scale, told = app.canvas.plane_drawing.grips.scale, []

    def beat():
        app.press("Right")
        app.rest()
        told.append(app.step.text().splitlines()[0])

    beat()
    assert (tip_of(app, "arrow x"), drawn(app, "arrow step")) == (
        pytest.approx((1, 1), abs=0.1),
        None,
    )
    beat()
    assert drawn(app, "wrong side") and "a positive score" in told[-1]
    assert not drawn(app, "angle")
    beat()
    assert tip_of(app, "arrow step") == pytest.approx((-scale, -scale))
    beat()
    assert tip_of(app, "arrow step") == pytest.approx((2 * scale, 2 * scale))
    assert tip_of(app, "arrow after") == pytest.approx((3 * scale, 3 * scale))
    beat()
    assert tip_of(app, "arrow after") == pytest.approx((2 * scale, 2 * scale))
    assert (app.session.playback.cursor.place, len(set(told))) == (2, 5)
    app.press("Left")
    assert "part 4 of 5" in app.step.text()


def test_the_headline_says_converged_only_at_the_end(li_hang, monkeypatch):
    assert words_on(li_hang.verdict, monkeypatch).startswith("Linearly separable")
    assert "T =" not in words_on(li_hang.verdict, monkeypatch)
    li_hang.press("End")
    assert words_on(li_hang.verdict, monkeypatch).startswith("✓ Converged T = 7")


def test_a_line_never_breaks_inside_the_bound(qapp):
    sentence = "The perceptron needs at most R²/ρ² updates."
    assert spoken(rich(sentence, LIGHT)) == sentence
    for width in range(60, 300, 4):
        block = laid_out(sentence, 14, LIGHT, width).firstBlock()
        lines = map(block.layout().lineAt, range(block.layout().lineCount()))
        text = block.text().encode("utf-16-le")  # Qt counts UTF-16 code units
        starts = [text[2 * line.textStart() :].decode("utf-16-le") for line in lines]
        assert not any(start.startswith("𝜌") for start in starts), width


def test_a_tie_is_called_one(li_hang):
    li_hang.hover(li_hang.paper, li_hang.pixel(3, 3))
    assert "a score of 0 is a mistake" in li_hang.canvas.mouse.readout()


def test_a_long_sum_is_shortened_and_not_shrunk(app, monkeypatch):
    app.choose("example_digits")
    app.session.change_settings(algorithm="dual", standardize=True)
    app.settle()
    app.session.playback.seek(12)
    app.step.setFixedWidth(420)
    app.pump()
    inks = inks_of(app.step, monkeypatch)
    assert min(ink.size for ink in inks if not ink.is_index) >= 12
    assert "a mistake" in " ".join(" ".join(ink.text for ink in inks).split())
