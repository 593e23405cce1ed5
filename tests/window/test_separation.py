"""The lab does not need the course, and a view is not given the future while that is hidden."""

import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import pytest

import perceptron_lab
from perceptron_core.runs.moment import Shown, ViewChanges
from perceptron_lab.state.frame import Frame, FrameChanges

LIST_MODULES = "import sys; print(*(name for name in sys.modules if name.startswith('perceptron')))"
FIRST_SCREEN = """
import perceptron_lab.cli
from perceptron_lab.cli.desktop import start_qt
application = start_qt(off_screen=True)
from perceptron_lab.shell.host import Host
host = Host()
application.processEvents()
host.window.close_without_asking()
"""


def modules_after(code):
    command = [sys.executable, "-c", f"{code}\n{LIST_MODULES}"]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()


@pytest.mark.skipif(sys.platform != "linux", reason="only there can its settings be redirected")
def test_the_first_screen_loads_no_grading_or_homework(tmp_path, monkeypatch):
    for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    loaded = modules_after(FIRST_SCREEN)
    assert "perceptron_lab.views.canvas.view" in loaded
    assert not [name for name in loaded if "grading" in name or "homework" in name]


def test_train_loads_nothing_of_the_course():
    lab = Path(__file__).parents[1] / "samples" / "version-5.plab"
    loaded = modules_after(f"from perceptron_core import train; train({str(lab)!r})")
    assert "perceptron_core.files.lab_file" in loaded
    assert not [name for name in loaded if name.startswith("perceptron_core.course")]


def test_the_typed_changes_name_real_fields():
    assert ViewChanges.__annotations__ == {each.name: each.type for each in fields(Shown)}
    types = {each.name: each.type for each in fields(Frame)}
    assert FrameChanges.__annotations__.items() <= types.items()


def test_no_view_decides_for_itself_what_to_hide():
    top = Path(perceptron_lab.__file__).parent
    sources = [path for name in ("views", "bars", "panels") for path in (top / name).rglob("*.py")]
    assert len(sources) > 30
    assert not [path.name for path in sources if "hides_future" in path.read_text("utf-8")]


def test_the_frame_for_the_views_ends_at_the_cursor(app):
    app.choose("example_xor")
    app.model.trials.run_trials(3)
    app.settle()
    app.press("P", "E")
    app.session.playback.seek(3)
    app.press("H")
    app.settle()
    whole, visible = app.session.frame, app.session.frame.visible
    assert whole.trials and whole.pinned and whole.results.witness
    assert (visible.trials, visible.pinned, visible.results.witness) == (None, None, None)
    for series in (visible.results.curves, visible.results.errors):
        assert series["t"].tolist() == [0, 1, 2, 3]
    assert (visible.results.updates, visible.verdict.title) == (3, "Later steps are hidden")
    app.press("End")
    assert app.session.frame.visible is app.session.frame
