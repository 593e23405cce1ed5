"""Colours, fonts and icons.

The classes are blue and orange, which colour-blind people can tell apart.
"""

import json
import math
from dataclasses import dataclass, replace
from functools import cache
from string import Template

import numpy as np
from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPainter, QPalette, QPen, QPixmap
from PySide6.QtSvg import QSvgRenderer

from perceptron_assets import FOLDER
from perceptron_core.exact.arrays import Floats, Ints

from .fonts import text_font

USUAL_TYPE = 13  # pixels
_PIXELS_PER_POINT = 96 / 72
_MOST_GROWTH = 2.0
_SHADES = 24
_TEXT_CONTRAST = 4.5
_HARDEST_BACKGROUND = ("#e3e9ee", "#29313c")  # tinted paper, in the light and the dark theme
_COLOURS = {
    # role: (light, dark)
    "paper": ("#ffffff", "#15181e"),
    "panel": ("#f6f8fa", "#1c2028"),
    "button": ("#eceff4", "#2a303b"),
    "border": ("#dfe3ea", "#323945"),
    "grid": ("#edf0f4", "#232832"),
    "axis": ("#aab2bf", "#596273"),
    "ink": ("#1b2330", "#eef1f6"),
    "quiet": ("#596577", "#9aa5b6"),
    "positive": ("#0072b2", "#56b4e9"),
    "negative": ("#e07b00", "#f5a623"),
    "tint +1": ("#0072b2", "#3d8fd1"),
    "tint −1": ("#e07b00", "#6a6460"),  # a dark orange would be brown
    "class 3": ("#009e73", "#3ecf9f"),
    "class 4": ("#7347d1", "#b49aff"),
    "class 5": ("#8c564b", "#d7a08f"),
    "class 6": ("#1aa7b8", "#7fe3ee"),
    "class 7": ("#4d5200", "#f4f6c8"),
    "class 8": ("#d96fb0", "#e99bef"),
    "class 9": ("#555f6e", "#c3cad6"),
    "class 10": ("#1f3a93", "#7f9cff"),
    "after": ("#1b2330", "#eef1f6"),
    "before": ("#98a1b0", "#687385"),
    "step": ("#b5177e", "#ff8fd2"),
    "margin": ("#00855f", "#3ecf9f"),
    "radius": ("#8c6d1f", "#d9bd6a"),
    "tint radius": ("#8c6d1f", "#a39f96"),
    "kept": ("#7347d1", "#b49aff"),
    "pinned": ("#0b8494", "#5fd4e3"),
    "good": ("#00855f", "#3ecf9f"),
    "unfinished": ("#a86200", "#f5b84d"),
    "bad": ("#cf2734", "#ff6b72"),
}


@dataclass(frozen=True)
class Theme:
    """Light or dark colours, and the size of text and markers."""

    is_dark: bool = False
    scale: float = 1.0
    """Scale factor for text and lines. It is larger in a presentation."""
    is_fixed: bool = False
    """Whether the user has chosen the font size, so that it does not grow with a view."""

    def grown(self, fit: float) -> "Theme":
        """Return the theme with larger text, for a view that is this many times its usual size."""
        if self.is_fixed:
            return self
        return replace(self, scale=max(self.scale, min(_MOST_GROWTH, math.floor(10 * fit) / 10)))

    def with_type_size(self, points: float | None) -> "Theme":
        """Return the theme for a figure. Without a size, each view chooses its font size."""
        if points is None:
            return Theme(self.is_dark)
        return Theme(self.is_dark, points * _PIXELS_PER_POINT / USUAL_TYPE, is_fixed=True)

    def hex(self, role: str) -> str:
        return _COLOURS[role][self.is_dark]

    def text_hex(self, role: str) -> str:
        """Return the role's colour for text, darkened or lightened until it can be read."""
        return _readable(self.hex(role), self.is_dark)

    def colour(self, role: str, opacity: float = 1.0) -> QColor:
        colour = QColor(self.hex(role))
        colour.setAlphaF(opacity)
        return colour

    def pixels(self, *tints: tuple[str, float]) -> Ints:
        """Return one RGBA row for each pair of role and opacity."""
        return np.array([self.colour(*tint).getRgb() for tint in tints], np.uint8)

    def shades(self, values: Floats, negative: str, positive: str, most: float = 1.0) -> Ints:
        """Return RGBA pixels for values from −1 to 1. Values further from 0 are more opaque."""
        levels = range(-_SHADES, _SHADES + 1)
        tints = ((positive if k > 0 else negative, most * abs(k) / _SHADES) for k in levels)
        return np.asarray(self.pixels(*tints)[np.rint(values * _SHADES).astype(int) + _SHADES])

    def pen(
        self, role: str, width: float = 1.0, opacity: float = 1.0, dashed: bool = False
    ) -> QPen:
        pen = QPen(self.colour(role, opacity), width * self.scale)
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        if dashed:
            pen.setDashPattern([4, 3])
        return pen

    def font(self, pixels: float = USUAL_TYPE, bold: bool = False) -> QFont:
        font = text_font()
        font.setPixelSize(round(pixels * self.scale))
        font.setBold(bold)
        return font

    def icon(self, name: str, role: str = "ink") -> QIcon:
        return _icon(name, self.hex(role), self.hex("paper" if role == "paper" else "axis"))

    def style_sheet(self) -> str:
        """Return the flat style of the window's controls."""
        colours = {role: self.hex(role) for role in _COLOURS if role.isidentifier()}
        chosen = self.colour("positive", 0.16).name(QColor.NameFormat.HexArgb)
        template = Template((FOLDER / "style.qss").read_text(encoding="utf-8"))
        tick = "tick-dark.svg" if self.is_dark else "tick.svg"
        return template.substitute(colours, chosen=chosen, folder=FOLDER.as_posix(), tick=tick)

    def palette(self) -> QPalette:
        palette = QPalette(self.colour("button"), self.colour("paper"))
        role = QPalette.ColorRole
        inks = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
        for part, colour in {
            **dict.fromkeys(inks, "ink"),
            role.Base: "paper",
            role.ToolTipBase: "paper",
            role.AlternateBase: "panel",
            role.PlaceholderText: "quiet",
            role.Highlight: "positive",
            role.Accent: "positive",
            role.Link: "positive",
            role.HighlightedText: "paper",
            role.Mid: "border",
        }.items():
            palette.setColor(part, self.colour(colour))
        for part in (*inks, role.PlaceholderText):
            palette.setColor(QPalette.ColorGroup.Disabled, part, self.colour("quiet", 0.6))
        return palette


LIGHT = Theme()


def _luminance(colour: QColor) -> float:
    """Return the relative luminance, as WCAG 2 defines it."""
    channels = (colour.redF(), colour.greenF(), colour.blueF())
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@cache
def _readable(name: str, is_dark: bool) -> str:
    background = _luminance(QColor(_HARDEST_BACKGROUND[is_dark]))
    colour = QColor(name)
    while True:
        darker, lighter = sorted((_luminance(colour), background))
        if (lighter + 0.05) / (darker + 0.05) >= _TEXT_CONTRAST:
            return colour.name()
        colour = colour.lighter(104) if is_dark else colour.darker(104)


def tint_role(label: int) -> str:
    """Return the colour role of the region in which a class is predicted."""
    role = class_role(label)
    return {"positive": "tint +1", "negative": "tint −1"}.get(role, role)


def class_role(label: int) -> str:
    """Return the colour role of a class.

    With several classes, class 1 looks like +1 and class 2 like −1. After ten the colours repeat.
    """
    number = 2 if label < 1 else (label - 1) % 10 + 1
    return {1: "positive", 2: "negative"}.get(number, f"class {number}")


def class_corners(label: int) -> int:
    """Return the number of corners of a class's marker, or 0 for a circle.

    The shapes differ so that colour is not the only way to tell classes apart.
    """
    return 4 if label < 0 else (0, 4, 3, 5, 6)[max(0, label - 1) % 5]


@cache
def _icons() -> dict[str, str]:
    shapes: dict[str, str] = json.loads((FOLDER / "icons.json").read_text(encoding="utf-8"))
    return shapes


@cache
def _icon(name: str, colour: str, disabled_colour: str) -> QIcon:
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" fill="none" stroke="INK" '
        'stroke-width="1.9" stroke-linecap="round" stroke-linejoin="round">'
        f"{_icons()[name]}</svg>"
    )
    icon = QIcon()
    for mode, ink in ((QIcon.Mode.Normal, colour), (QIcon.Mode.Disabled, disabled_colour)):
        pixmap = QPixmap(72, 72)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            QSvgRenderer(QByteArray(svg.replace("INK", ink).encode())).render(painter)
        icon.addPixmap(pixmap, mode)
    return icon


def app_icon() -> QIcon:
    return QIcon(str(FOLDER / "icon.svg"))
