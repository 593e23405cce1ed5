"""Text can be read, and marks can be told apart with deuteranopia."""

import numpy as np
import pytest
from PySide6.QtGui import QColor

from perceptron_lab.graphics.theme import _COLOURS, Theme, class_role, tint_role
from perceptron_lab.views.canvas.regions import tint_of

THEMES = [Theme(), Theme(is_dark=True)]
SURFACES = ("paper", "panel", "button", "border", "grid", "axis")
# For linear RGB, from Machado, Oliveira and Fernandes (2009), at full severity.
DEUTERANOPIA = np.array(
    [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413], [-0.01182, 0.04294, 0.968881]]
)
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def channels(name):
    return np.array(QColor(name).getRgbF()[:3])


def linear(rgb):
    return np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)


def contrast(first, second):
    darker, lighter = sorted(TO_XYZ[1] @ linear(rgb) for rgb in (first, second))
    return (lighter + 0.05) / (darker + 0.05)


def seen_with_deuteranopia(name):
    """Return the colour in CIELAB."""
    xyz = TO_XYZ @ (DEUTERANOPIA @ linear(channels(name))).clip(0, 1) / TO_XYZ.sum(axis=1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("theme", THEMES)
def test_text_has_a_contrast_of_4_5_on_every_background(theme):
    paper, share = channels(theme.hex("paper")), tint_of(theme)
    tints = [channels(theme.hex(tint_role(label))) for label in (1, -1)]
    backgrounds = [channels(theme.hex(role)) for role in SURFACES[:3]]
    backgrounds += [paper + share * (tint - paper) for tint in tints]
    for role in (role for role in _COLOURS if role not in SURFACES and "tint" not in role):
        text = channels(theme.text_hex(role))
        assert min(contrast(text, each) for each in backgrounds) >= 4.5, role
    assert contrast(paper, channels(theme.hex("positive"))) >= 4.5  # a selected row


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize(
    "roles",
    [
        ("before", "step"),
        ("after", "step"),
        ("before", "after"),
        # These classes have markers of the same shape.
        *((class_role(label), class_role(label + 5)) for label in range(1, 6)),
    ],
)
def test_marks_of_one_shape_differ_with_deuteranopia(theme, roles):
    first, second = (seen_with_deuteranopia(theme.hex(role)) for role in roles)
    assert np.linalg.norm(first - second) >= 20
