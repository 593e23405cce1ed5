"""Starts Qt, or says what to do where it cannot start."""

import ctypes
import os
import sys
from typing import TYPE_CHECKING

from perceptron_core.base.errors import InputError

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

APP_ID = "PerceptronLab"
"""By this name Windows's taskbar knows the window for ours, and its shortcut, and not Python's."""

_OWN_ENVIRONMENT = "Install it into an environment of its own: uv tool install --python 3.12 ."
_ADVICE = {
    "linux": "Qt needs system libraries. On Debian or Ubuntu: sudo apt-get install libglib2.0-0 "
    "libgl1 libegl1 libfontconfig1 libdbus-1-3 libxkbcommon0 libxcb-cursor0 libxcb-icccm4 "
    "libxcb-keysyms1 libxcb-shape0 libxkbcommon-x11-0 fonts-dejavu-core",
    "win32": "Qt needs Windows 10 or later, and fails in a conda environment that holds icu. "
    f"Use Perceptron Lab's installer. Or: {_OWN_ENVIRONMENT}",
    "darwin": f"Qt needs macOS 12 or later, and no other Qt beside it. {_OWN_ENVIRONMENT}",
}
_WITHOUT_A_WINDOW = "The commands run, check, trials, render and sheets need no display."


def _advice() -> str:
    return _ADVICE.get(sys.platform, _OWN_ENVIRONMENT)


def require_display() -> None:
    signs = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, signs)):
        raise InputError(
            "There is no display to open the window on: DISPLAY is not set. "
            f"Start it from a desktop, or connect with ssh -X. {_WITHOUT_A_WINDOW}"
        )


def start_qt(off_screen: bool = False) -> "QApplication":
    try:
        from PySide6.QtCore import QtMsgType, qInstallMessageHandler
        from PySide6.QtWidgets import QApplication

        from ..shell.application import Application
    except ImportError as error:
        raise InputError(f"Qt cannot be loaded: {error}. {_advice()}") from None
    if isinstance(running := QApplication.instance(), QApplication):
        return running

    def explain_instead_of_aborting(kind: QtMsgType, _: object, message: str) -> None:
        if kind != QtMsgType.QtFatalMsg:
            print(message, file=sys.stderr)
            return
        print(
            "perceptron-lab: Qt could not open a window. Check that the display can be reached. "
            f"{_advice()}\n{_WITHOUT_A_WINDOW}",
            file=sys.stderr,
            flush=True,
        )
        os._exit(2)  # Qt aborts as soon as this returns

    if sys.platform == "win32" and not off_screen:
        ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID(APP_ID)
    os.environ["PYQTGRAPH_QT_LIB"] = "PySide6"  # it would prefer a PyQt that is installed too
    qInstallMessageHandler(explain_instead_of_aborting)
    # Windows and macOS always have a display, and Qt's off-screen platform finds no fonts there.
    platform = ["-platform", "offscreen"] if off_screen and sys.platform == "linux" else []
    application = Application(["perceptron-lab", *platform])
    qInstallMessageHandler(None)
    application.setOrganizationName("perceptron-lab")
    application.setApplicationName("perceptron-lab")
    application.setStyle("Fusion")
    return application
