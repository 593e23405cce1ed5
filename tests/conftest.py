import gc
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from perceptron_core import use_language

os.environ["QT_QPA_PLATFORM"] = os.environ.get("PERCEPTRON_TEST_PLATFORM", "offscreen")
os.environ["PYQTGRAPH_QT_LIB"] = "PySide6"

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("PERCEPTRON_TEST_EXAMPLES", "80")),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    use_language("en")


@pytest.fixture(scope="session")
def pseudo_language(tmp_path_factory):
    """The path of its .po file."""
    from pseudo import write_pseudo

    return write_pseudo(tmp_path_factory.mktemp("pseudo") / "pseudo.po")


@pytest.fixture
def chinese_font(qapp):
    from perceptron_lab.graphics.fonts import can_draw

    if not can_draw("感知机"):
        pytest.skip("this machine has no font for Chinese")


@pytest.fixture
def course_data():
    """The folder of real course files, which may not be redistributed."""
    if not (folder := os.environ.get("PERCEPTRON_COURSE_DATA")):
        pytest.skip("PERCEPTRON_COURSE_DATA is not set")
    return Path(folder)


@pytest.fixture
def quick_pictures(monkeypatch):
    """A web page's pictures are compressed once and roughly, which is most of the export's time."""
    monkeypatch.setattr("perceptron_lab.course.web.picture_store._QUALITIES", ((1, 60),))


@pytest.fixture
def plain_loop(monkeypatch):
    """No run is accelerated, whatever earlier tests have loaded."""
    monkeypatch.setattr(
        "perceptron_core.learning.engine.learn.may_accelerate", lambda problem, job: False
    )


@pytest.fixture
def command(capsys):
    """Run the command line in this process. Returns its status, output and notes."""
    from perceptron_lab.cli import main

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run


def pytest_collection_finish():
    """The libraries and the tests stay loaded, so the garbage collector need not look at them."""
    gc.freeze()
