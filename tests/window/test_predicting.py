"""Hiding the future, and guessing it."""

from drawn import drawn


def everything_shown(app, monkeypatch):
    shown = []
    for view in ("plots", "squeeze", "visits", "histogram"):
        app.beside(view)
        shown.append(app.stage.view(view).grab().toImage())
    visits = app.table("visits")
    shown += [visits.model.rowCount(), visits.passes.grab().toImage()]
    trace = app.table("trace")
    timeline = app.transport.timeline
    return [
        *shown,
        trace.model.rowCount(),
        timeline.maximum(),
        app.transport.position.text(),
        app.verdict.verdict,
    ]


def test_with_the_future_hidden_runs_that_differ_only_later_look_the_same(app, monkeypatch):
    app.choose("example_narrow-margin")
    app.session.playback.seek(3)
    for hides in (False, True):
        both = []
        for limit in (9, 14):
            app.session.change_settings(max_updates=limit)
            everything_shown(app, monkeypatch)  # opening the panels changes the sizes
            both.append(everything_shown(app, monkeypatch))
        assert (both[0] == both[1]) == hides
        app.press("Esc", "H")


def test_predicting_the_mistake_the_new_w_and_t(li_hang):
    app, bar = li_hang, li_hang.question
    app.press("P", "H")
    app.click(2, 0)  # a miss
    assert not drawn(app, "ghost")
    assert "first update" not in app.step.text() and not drawn(app, "mistakes 0")
    app.click(4, 3)
    assert "Not quite" in bar.text.text() and "reaches another first" in bar.text.text()
    app.push(bar.reveal)
    app.rest()
    app.type_into(bar.guess, 3)
    assert "Right." in bar.text.text()

    app.pick(bar.kind, "weights")
    scale = app.canvas.plane_drawing.grips.scale
    app.drag(app.paper, [app.pixel(3 * scale, 3 * scale), app.pixel(4 * scale, 4 * scale)])
    assert "wrong sign" in bar.text.text() and drawn(app, "asked your w")
    app.click(2 * scale, 2 * scale)
    assert "Right." in bar.text.text()
    assert (len(app.points), app.lab.settings.unusual()) == (3, {})

    app.pick(bar.kind, "updates")
    app.push(bar.reveal)
    assert (app.session.t, bar.isVisible(), app.verdict.isVisible()) == (7, False, True)


def test_a_question_takes_the_keyboard_and_passes_on_what_is_no_guess(app):
    app.choose("lesson_7")
    app.press("PgDown", "PgDown")
    app.type("15")
    assert (app.question.guess.text(), app.model.editor.label) == ("15", 1)
    app.type("\n")
    assert "It takes more than 15" in app.question.text.text()
    app.type("16\n")
    assert "Right." in app.question.text.text()


def test_a_number_reaches_the_question_from_the_canvas_too(li_hang):
    app = li_hang
    app.press("H", "Right")
    app.rest()
    app.press("Esc")
    app.type("3\n")
    assert app.session.t == 1 and "Right." in app.question.text.text()
    app.press("H")
    assert not app.question.isVisible()
