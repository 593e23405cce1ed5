"""The neuron view has the numbers of a hand calculation."""

from drawn import words_on


def test_the_neuron_follows_the_run(li_hang, monkeypatch):
    app = li_hang
    neuron = app.beside("neuron")
    app.session.playback.seek(2)  # point 3, at (1, 1), has made w = (0, 2, 2)
    app.settle()
    said = neuron.in_words(app.session.frame.snapshot, app.session.frame)
    assert said == [
        "x₀ = 1, w₀ = 0",
        "x₁ = 1, w₁ = 2",
        "x₂ = 1, w₂ = 2",
        "w·x = 4, h(x) = +1",
        "Point 3 has label −1, so this prediction is «bad|a mistake».",
    ]
    assert "a mistake" in words_on(neuron, monkeypatch)
    app.press("End")
    app.settle()
    assert "prediction is correct" in words_on(neuron, monkeypatch)
    assert neuron.mapToGlobal(neuron.pos()).y() > app.canvas.mapToGlobal(app.canvas.pos()).y()


def test_the_neuron_hides_a_score_that_is_asked_for(app, monkeypatch):
    app.choose("lesson_2")
    app.workspace.turn_to(2)
    app.settle()
    neuron = app.stage.view("neuron")
    assert "−6" not in words_on(neuron, monkeypatch)
    app.type("-6\n")  # −2 + 2·(−3) + 1·2
    app.settle()
    assert "Right." in app.question.reply.text() and "−6" in words_on(neuron, monkeypatch)
