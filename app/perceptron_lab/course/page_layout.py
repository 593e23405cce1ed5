"""The layout of a lesson page: a column of text beside the picture.

The window, the slides and the editor's preview share these measures.
"""

from collections.abc import Callable

from PySide6.QtGui import QTextDocument

from ..graphics.theme import Theme
from .typesetter import Typesetter

Composer = Callable[[Typesetter], str]
"""A function that returns the HTML for one font size."""

MARGIN = 22
"""The space around the text, before the theme's scale."""

_COLUMN_SHARE = 0.32
_WIDEST_COLUMN = 440
_NARROWEST_COLUMN = 230
_WIDEST_TEXT = 760
_SIZES = (16, 15, 14, 13, 12, 11, 10)
_SIZES_OF_TEXT_ALONE = (20, 18, *_SIZES)


def column_width(page_width: float, theme: Theme) -> int:
    """Return the width of the column of text, with its margins."""
    widest = _WIDEST_COLUMN * theme.scale
    return round(max(_NARROWEST_COLUMN, min(widest, _COLUMN_SHARE * page_width)))


def side_margin(width: float, has_a_picture: bool, theme: Theme) -> int:
    """Return the space on each side of the text. Without a picture, the text is centred."""
    usual = min(MARGIN * theme.scale, 0.06 * width)
    return round(usual if has_a_picture else max(usual, (width - _WIDEST_TEXT * theme.scale) / 2))


def document_of(compose: Composer, setter: Typesetter) -> QTextDocument:
    document = QTextDocument()
    document.setDocumentMargin(0)
    document.setTextWidth(setter.widest)
    document.setDefaultFont(setter.theme.font(setter.size))
    document.setHtml(compose(setter))
    return document


def largest_that_fits(
    compose: Composer, smallest: Typesetter, height: float, has_a_picture: bool
) -> Typesetter:
    """Return the typesetter with the largest font at which the text fits, or else `smallest`."""
    for size in _SIZES if has_a_picture else _SIZES_OF_TEXT_ALONE:
        setter = smallest.with_size(size)
        if size > smallest.size and document_of(compose, setter).size().height() <= height:
            return setter
    return smallest
