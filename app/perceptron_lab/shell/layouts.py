"""Finds the one-key shortcut for a key of another keyboard layout, by the key's position."""

import sys
import unicodedata

from PySide6.QtGui import QKeyEvent

# The scan codes of a PC keyboard, row by row. X11 and Wayland add 8 to them.
_PC_ROWS = {2: "1234567890", 16: "QWERTYUIOP[]", 30: "ASDFGHJKL", 44: "ZXCVBNM"}
_PC = {first + k: key for first, row in _PC_ROWS.items() for k, key in enumerate(row)}
_X11_OFFSET = 8
# macOS's virtual key codes, from 0. A space stands for a key that has no shortcut.
_MAC = dict(enumerate("ASDFHGZXCV BQWERYT123465 97 80]OU[IP LJ K    NM"))


def _at_its_position(event: QKeyEvent) -> str:
    """Return what a US keyboard has on this key, or nothing."""
    if sys.platform == "darwin":
        return _MAC.get(event.nativeVirtualKey(), "").strip()
    offset = 0 if sys.platform == "win32" else _X11_OFFSET
    return _PC.get(event.nativeScanCode() - offset, "")


def shortcut_key(event: QKeyEvent, is_bare: bool) -> str:
    """Return the key that a shortcut knows this one as, if that is not what it types.

    A letter of another alphabet stands for the Latin one on the same key. A key of the top row
    stands for its digit, even where the digit needs Shift, as on a French keyboard.
    """
    if not 0 < event.key() <= sys.maxunicode:  # above that are arrows and the like
        return ""
    typed = chr(event.key())
    position = _at_its_position(event)
    if position.isdigit():
        return position if is_bare and typed != position else ""
    is_foreign = typed.isalpha() and not unicodedata.name(typed, "").startswith("LATIN")
    return position if is_foreign else ""
