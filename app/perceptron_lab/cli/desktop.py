"""Starting Qt, with advice for when it cannot start."""

import builtins
import ctypes
import os
import sys
from typing import TYPE_CHECKING

from perceptron_core.base.errors import InputError
from perceptron_core.base.language import N_, _
from perceptron_core.base.phrases import joined

from .console import note

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

APP_ID = "PerceptronLab"
"""The name by which the Windows taskbar tells our window from other Python programs."""

_LIBRARIES = (
    "libglib2.0-0 libgl1 libegl1 libfontconfig1 libdbus-1-3 libxkbcommon0 libxcb-cursor0 "
    "libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxkbcommon-x11-0 fonts-dejavu-core"
)
_WITHOUT_A_WINDOW = N_("The commands run, check, trials, render and sheets need no display.")


def _advice() -> str:
    if sys.platform == "linux":
        sentence = _("Qt needs system libraries. On Debian or Ubuntu: sudo apt-get install {names}")
        return sentence.format(names=_LIBRARIES)
    needs = {
        "win32": _(
            "Qt needs Windows 10 or later, and fails in a conda environment that holds icu. "
            "Use Perceptron Lab's installer. Or:"
        ),
        "darwin": _("Qt needs macOS 12 or later, and no other Qt beside it."),
    }
    remedy = _("Install it into an environment of its own: uv tool install --python 3.12 .")
    return joined(needs.get(sys.platform, ""), remedy)


def has_display() -> bool:
    signs = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return sys.platform != "linux" or any(map(os.environ.get, signs))


def require_display() -> None:
    if not has_display():
        sentence = _(
            "There is no display to open the window on: DISPLAY is not set. "
            "Start it from a desktop, or connect with ssh -X."
        )
        raise InputError(joined(sentence, _(_WITHOUT_A_WINDOW)))


def start_drawing() -> None:
    """Make Qt ready to draw figures, in the language that is in use."""
    start_qt(off_screen=True)

    from ..graphics.fonts import require_font

    require_font()


def warn_of_missing_font(words: str) -> None:
    from ..graphics.fonts import about_missing_font

    if remark := about_missing_font(words):
        note(remark)


def start_qt(off_screen: bool = False) -> "QApplication":
    try:
        from PySide6.QtCore import QtMsgType, qInstallMessageHandler
        from PySide6.QtWidgets import QApplication

        from ..shell.application import Application
    except ImportError as error:
        sentence = _("Qt cannot be loaded: {error}.").format(error=error)
        raise InputError(joined(sentence, _advice())) from None
    if isinstance(running := QApplication.instance(), QApplication):
        return running

    # For its `__feature__` imports, which we do not use, PySide reads every new module's source.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)

    def explain_instead_of_aborting(kind: QtMsgType, context: object, message: str) -> None:
        if kind != QtMsgType.QtFatalMsg:
            print(message, file=sys.stderr)
            return
        sentence = _("Qt could not open a window. Check that the display can be reached.")
        note(f"perceptron-lab: {joined(sentence, _advice())}\n{_(_WITHOUT_A_WINDOW)}")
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
    application.setStyle("Fusion")  # not translated: a style's name

    from ..graphics.fonts import prefer_a_screen_font

    prefer_a_screen_font()
    return application
