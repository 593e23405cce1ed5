import threading

import pytest
from PySide6.QtCore import QSettings, Qt

from driver import Driver
from perceptron_lab.shell.languages import set_language


@pytest.fixture
def private_home(qapp, tmp_path, monkeypatch):
    """Keeps the tests out of the user's own settings and recovery folder."""
    qapp.setOrganizationName("perceptron-lab")
    qapp.setApplicationName("perceptron-lab")
    qapp.setStyle("Fusion")
    qapp.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)  # which cannot be driven
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "home"))
    QSettings().setValue("folder", str(tmp_path))
    folder = tmp_path / "home" / "perceptron-lab" / "perceptron-lab" / "recovery"
    monkeypatch.setattr("perceptron_lab.workspace.recovery.recovery_folder", lambda: folder)
    return tmp_path / "home"


@pytest.fixture
def language():
    """A test or a file may put zh_CN or pseudo in its place."""
    return "en"


@pytest.fixture
def spoken(request, qapp, language):
    if language == "zh_CN":
        request.getfixturevalue("chinese_font")
    font = qapp.font()
    set_language(
        str(request.getfixturevalue("pseudo_language")) if language == "pseudo" else language
    )
    yield
    set_language("en")
    qapp.setFont(font)


@pytest.fixture
def app(qtbot, private_home, spoken):
    """qtbot is here to fail the test on an exception in a slot or a paint event."""
    threads = threading.enumerate()
    driver = Driver()
    yield driver
    driver.close()
    assert threading.enumerate() == threads


@pytest.fixture
def li_hang(app):
    app.choose("example_li-hang")
    return app
