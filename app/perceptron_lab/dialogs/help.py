"""The one-screen reminder of the mouse and the keys."""

import re

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMessageBox, QWidget

from .basic import present

_INPUTS = {
    "Click": "add a +1 point, or the class chosen on the toolbar",
    "Right-click, Shift+click": "add a −1 point",
    "Drag a point": "move it",
    "Drag w's tip or the line": "set the start",
    "Click a mistake": "make it the next update",
    "F, [Backspace]": "flip or delete the point that you clicked or point at",
    "Drag the paper, wheel or pinch, 0": "pan, zoom, fit",
    "Space": "play or pause",
    "→ ←": "step forward and back",
    "Page Down, Page Up": "the same; in a lesson, go on and turn back",
    "Home, End": "first and last step",
    "] [": "faster, slower",
    "M, R, T, E": "show the margin, R's circle, the trail, the errors",
    "V, U": "step visit by visit; beat by beat",
    "C, X": "put the next view beside this one; swap the two",
    "H, P": "hide the future and predict; pin this run",
    "[Ctrl+Shift+A]": "add this as a page of a lesson",
    "[Ctrl+1] … [Ctrl+9]": "open and close the panels",
    "[Ctrl+K]": "check my answer",
    "F5 or [Ctrl+Shift+Return], Esc": "start and leave the presentation",
}


def _native(keys: str) -> str:
    """On a Mac, [Ctrl+K] is ⌘K."""
    native = QKeySequence.SequenceFormat.NativeText
    return re.sub(r"\[(\S+)\]", lambda key: QKeySequence(key[1]).toString(native), keys)


def show_help(parent: QWidget) -> None:
    rows = "".join(
        f"<tr><td><nobr><b>{_native(keys)}</b></nobr></td><td><nobr>{effect}</nobr></td></tr>"
        for keys, effect in _INPUTS.items()
    )
    box = QMessageBox(parent, text=f'<table cellpadding="3">{rows}</table>')
    box.setWindowTitle("Mouse and keys")
    present(box)
