"""Real course files give their known results through the window."""

import pytest

from course_files import QUESTIONS, RUNS, TRIALS
from driver import answer_preview


def open_course_file(app, folder, name, options):
    app.open(folder / name)
    if app.dialog():
        answer_preview(app, options)
    for setting, value in options.items():
        if setting in app.panel("settings").fields:
            app.set(setting, value)
    if "test" in options:
        app.export("load_test", folder / options["test"])


@pytest.mark.parametrize(("name", "options", "expected"), RUNS)
def test_course_runs(app, course_data, name, options, expected):
    open_course_file(app, course_data, name, options)
    assert {key: app.run.summary()[key] for key in expected} == expected
    app.press("End")
    assert app.transport.position.text().startswith(f"t = {app.run.updates:,} update")


@pytest.mark.parametrize(("name", "question"), QUESTIONS)
def test_course_questions(app, course_data, name, question):
    app.open(course_data / name)
    assert (question in app.dialog().message.text(), app.dialog().ok.isEnabled()) == (True, False)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "options", "runs", "measure", "figure", "expected"), TRIALS[::2])
def test_course_trials(app, course_data, name, options, runs, measure, figure, expected):
    """The command line's test runs them all."""
    open_course_file(app, course_data, name, options)
    panel = app.panel("trials")
    panel.runs.setText(str(runs))
    app.push(panel.start)
    assert app.session.frame.trials.statistics(measure)[figure] == expected
