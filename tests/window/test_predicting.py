"""Hiding the future, and guessing it."""

from PySide6.QtWidgets import QApplication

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
    assert not drawn(app, "pinned")
    assert "first update" not in app.step.text() and not drawn(app, "mistakes 0")
    app.click(4, 3)
    assert (
        "Not quite" in bar.reply.text()
        and "reaches another misclassified point" in bar.reply.text()
    )
    app.push(bar.reveal)
    app.rest()
    app.type_into(bar.boxes[0], 3)
    assert "Right." in bar.reply.text()

    app.pick(bar.kind, "weights")
    scale = app.canvas.plane_drawing.grips.scale
    app.drag(app.paper, [app.pixel(3 * scale, 3 * scale), app.pixel(4 * scale, 4 * scale)])
    assert "wrong sign" in bar.reply.text() and drawn(app, "asked your w")
    app.click(2 * scale, 2 * scale)
    assert "Right." in bar.reply.text()
    assert (len(app.points), app.lab.settings.unusual()) == (3, {})

    app.pick(bar.kind, "updates")
    app.push(bar.reveal)
    assert (app.session.t, bar.isVisible(), app.verdict.isVisible()) == (7, False, True)


def test_a_question_takes_the_keyboard_and_passes_on_what_is_no_guess(app):
    app.choose("lesson_7")
    app.press("PgDown", "PgDown")
    app.settle()
    app.type("15")
    assert (app.question.boxes[0].text(), app.model.editor.label) == ("15", 1)
    app.type("\n")
    assert "It takes more than 15" in app.question.reply.text()
    app.type("16\n")
    assert "Right." in app.question.reply.text()


def test_a_number_reaches_the_question_from_the_canvas_too(li_hang):
    app = li_hang
    app.press("H", "Right")
    app.rest()
    app.press("Esc")
    app.type("3\n")
    assert app.session.t == 1 and "Right." in app.question.reply.text()
    app.press("H")
    assert not app.question.isVisible()


def turn_to(app, lesson, page):
    app.choose(f"lesson_{lesson}")
    app.workspace.turn_to(page - 1)
    app.settle()


def test_a_pasted_vector_fills_the_boxes_and_next_then_turns_the_page(app):
    turn_to(app, 3, 5)
    app.type("why\n")
    app.push(app.question.check)
    assert "Type one number" in app.question.reply.text()
    assert "Not quite" not in app.question.reply.text()
    QApplication.clipboard().setText("w = (2, −3)")
    app.press("Ctrl+V")
    assert [box.text() for box in app.question.boxes[:2]] == ["2", "-3"]
    app.type("\n")
    assert "Right." in app.question.reply.text()
    app.rest()
    app.push(app.lesson.next)
    assert app.workspace.number == 5


def test_play_leaves_the_question_and_its_keys(app):
    turn_to(app, 3, 6)
    app.push(app.transport.play)
    app.wait_until(lambda: app.session.t > 2)
    app.type("1\n")
    assert "Right." in app.question.reply.text()


def test_a_still_page_has_no_play_controls(app):
    turn_to(app, 1, 2)
    assert not app.transport.isVisible() and app.canvas.height() > 0.85 * app.window.height()
    turn_to(app, 3, 2)
    assert app.transport.isVisible()
