"""Positions for all lines of the derivation, so that none moves when the next appears."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from PySide6.QtCore import QRectF

from perceptron_core.explain.derivation import Line

from ...graphics.text import label_size, metrics, text_width
from ...graphics.theme import Theme

REASON_TYPE = 12
_SMALLEST_TYPE = 11
_TYPES_WITH_REASONS = (18, 16, 14)
_TYPES_WITHOUT = (18, 16, 14, 13, 12, _SMALLEST_TYPE)
_REASON_WIDTH = 270
_PICTURE_WIDTH = 180
_PICTURE_HEIGHT_IN_TYPE = 10
_GAP = 14
_MOST_SPACING = 16
_USUAL_LETTERS = 6  # of a number. So much room is kept, or the terms would move with every step


@dataclass(frozen=True)
class _Wanted:
    """The parts of a term that decide its width."""

    sign: str
    symbol: str
    letters: int


@dataclass(frozen=True)
class Row:
    """The position of one line, and of each of its terms."""

    place: QRectF
    signs: tuple[float, ...]
    """The x coordinate of the centre of each term's sign."""
    terms: tuple[QRectF, ...]
    """The box of each term, with its symbol above its number."""


@dataclass(frozen=True)
class Layout:
    """The positions of the lines, their reasons and the picture."""

    size: int
    rows: tuple[Row, ...]
    reasons: QRectF
    """A column beside the lines, or a strip below them for a single reason."""
    shows_every_reason: bool
    picture: QRectF | None


def number_size(size: int) -> int:
    return max(_SMALLEST_TYPE, size - 3)


def lay_out(lines: list[Line], area: QRectF, theme: Theme) -> Layout:
    wanted = tuple(
        tuple(
            _Wanted(term.sign, term.symbol, max(_USUAL_LETTERS, len(term.number)))
            for term in line.terms
        )
        for line in lines
    )
    reasons = tuple(line.reason for line in lines)
    return _best(wanted, reasons, (area.x(), area.y(), area.width(), area.height()), theme)


@lru_cache(8)
def _best(
    wanted: tuple[tuple[_Wanted, ...], ...],
    reasons: tuple[str, ...],
    sides: tuple[float, float, float, float],
    theme: Theme,
) -> Layout:
    """Choose a layout. The picture matters most, then the reasons, then large type."""
    page = _Page(wanted, reasons, QRectF(*sides), theme)
    ways = [(size, True) for size in _TYPES_WITH_REASONS]
    ways += [(size, False) for size in _TYPES_WITHOUT]
    for (size, has_reasons), is_beside in product(ways, (True, False)):
        if layout := page.with_picture(size, has_reasons, is_beside):
            return layout
    return page.without_picture()


@dataclass(frozen=True)
class _Page:
    wanted: tuple[tuple[_Wanted, ...], ...]
    reasons: tuple[str, ...]
    area: QRectF
    theme: Theme

    def with_picture(self, size: int, has_reasons: bool, is_beside: bool) -> Layout | None:
        scale = self.theme.scale
        foot = QRectF() if has_reasons else self._foot()
        room = self.area.adjusted(0, 0, 0, -foot.height())
        for_reasons = (_REASON_WIDTH + _GAP) * scale * has_reasons
        most = room.width() - for_reasons - (_PICTURE_WIDTH + _GAP) * scale * is_beside
        rows = self._rows(size, most, has_reasons)
        width = max(row.place.width() for row in rows)
        picture_height = 0 if is_beside else _PICTURE_HEIGHT_IN_TYPE * size * scale
        spare = room.bottom() - rows[-1].place.bottom() - picture_height
        is_wrapped = any(row.terms[0].top() != row.terms[-1].top() for row in rows)
        if spare < 0 or width > most or (is_wrapped and size > _SMALLEST_TYPE):
            return None

        spacing = min(_MOST_SPACING * scale, spare / len(rows) / (1 if is_beside else 3))
        rows = self._rows(size, most, has_reasons, spacing)
        left = room.left() + width + _GAP * scale
        column = QRectF(left, room.top(), _REASON_WIDTH * scale, room.height())
        if is_beside:
            room.setLeft(left + for_reasons)
        else:
            room.setTop(rows[-1].place.bottom())
            column.setBottom(room.top())  # or the picture's labels would find no room
        return Layout(size, rows, column if has_reasons else foot, has_reasons, room)

    def without_picture(self) -> Layout:
        rows = self._rows(_SMALLEST_TYPE, self.area.width(), has_reasons=False)
        foot = self._foot()
        has_foot = rows[-1].place.bottom() <= foot.top()
        return Layout(_SMALLEST_TYPE, rows, foot if has_foot else QRectF(), False, None)

    def _height_of(self, reason: str, width: float) -> float:
        return label_size(reason, REASON_TYPE, self.theme, width - 8).height()

    def _foot(self) -> QRectF:
        foot = QRectF(self.area)
        height = max(self._height_of(each, foot.width()) for each in self.reasons)
        foot.setTop(foot.bottom() - height - 4)
        return foot

    def _width_of(self, term: _Wanted, size: int) -> float:
        number = text_width("0" * (term.letters - 1) + ".", number_size(size), self.theme)
        return max(number, label_size(term.symbol, size, self.theme).width()) + 4

    def _rows(
        self, size: int, most: float, has_reasons: bool, spacing: float = 0
    ) -> tuple[Row, ...]:
        """Set the terms from left to right, and go on below where a line is wider than `most`."""
        theme = self.theme
        left = self.area.left()
        top = self.area.top()
        height = metrics(size, theme).height() + metrics(number_size(size), theme).height()
        sign_width = text_width("=", size, theme) + 4 * theme.scale
        indent = left + self._width_of(self.wanted[0][0], size)
        rows = []
        for line, reason in zip(self.wanted, self.reasons, strict=True):
            x = indent if line[0].sign else left
            y = top + spacing / 2
            signs = []
            terms: list[QRectF] = []
            for term in line:
                width = self._width_of(term, size)
                if terms and x + sign_width + width > left + most:
                    x = indent
                    y += height
                signs.append(x + sign_width / 2)
                x += sign_width if term.sign else 0
                terms.append(QRectF(x, y, width, height))
                x += width
            bottom = y + height + spacing / 2
            if has_reasons:
                bottom = max(bottom, top + self._height_of(reason, _REASON_WIDTH * theme.scale))
            place = QRectF(left, top, max(each.right() for each in terms) - left, bottom - top)
            rows.append(Row(place, tuple(signs), tuple(terms)))
            top = bottom
        return tuple(rows)
