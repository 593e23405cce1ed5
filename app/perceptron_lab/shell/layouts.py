"""Single-key shortcuts on other keyboard layouts, matched by the physical position of the key."""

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
    """Return the character on this key of a US keyboard, or an empty string."""
    if sys.platform == "darwin":
        return _MAC.get(event.nativeVirtualKey(), "").strip()
    offset = 0 if sys.platform == "win32" else _X11_OFFSET
    return _PC.get(event.nativeScanCode() - offset, "")


def shortcut_key(event: QKeyEvent, is_bare: bool) -> str:
    """Return the shortcut key for this event, if it differs from the typed character.

    A letter of another alphabet maps to the Latin letter on the same key. A key in the top row maps
    to its digit, even if the digit needs Shift, as on a French keyboard.
    """
    if not 0 < event.key() <= sys.maxunicode:  # above that are arrows and the like
        return ""
    typed = chr(event.key())
    position = _at_its_position(event)
    if position.isdigit():
        return position if is_bare and typed != position else ""
    is_foreign = typed.isalpha() and not unicodedata.name(typed, "").startswith("LATIN")
    return position if is_foreign else ""
