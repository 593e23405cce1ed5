"""The welcome pane of an empty window: three examples to play, and the first lesson."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from perceptron_assets import example_path
from perceptron_core.base.language import N_, _

from ..graphics.shapes import fitted, marker_path
from ..graphics.theme import LIGHT, Theme, class_corners, class_role
from ..state.session import Session
from ..widgets import button, column, text_label

_EXAMPLES = {
    "wide-margin": (N_("Easy"), N_("A wide margin needs few updates.")),
    "narrow-margin": (N_("Hard"), N_("A narrow margin needs many updates.")),
    "xor": (N_("Impossible"), N_("No line separates XOR.")),
}
_CARD_HEIGHT = 112
_PAD = 9


class ExampleCard(QAbstractButton):
    """A button with a small picture of an example's points."""

    def __init__(self, name: str, title: str, about: str) -> None:
        super().__init__()
        self.setAccessibleName(title)
        self.setAccessibleDescription(about)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.setMinimumHeight(56)
        self.theme = LIGHT
        self._rows = np.loadtxt(example_path(name), delimiter=",")

    def sizeHint(self) -> QSize:
        return QSize(240, round(_CARD_HEIGHT * self.theme.scale))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self.theme
        pad = _PAD * theme.scale
        card = QRectF(self.rect()).adjusted(1, 1, -1, -1)
        picture = card.adjusted(pad, pad, -pad, -pad)
        picture.setWidth(min(1.35 * picture.height(), 0.4 * card.width()))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            is_active = self.underMouse() or self.hasFocus()
            painter.setPen(theme.pen("positive", 1.5) if is_active else theme.pen("border"))
            painter.drawRoundedRect(card, pad, pad)
            self._paint_points(painter, picture)
            self._paint_words(painter, card.adjusted(picture.width() + 2.4 * pad, 0, -pad, 0))

    def _paint_points(self, painter: QPainter, picture: QRectF) -> None:
        theme = self.theme
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour("panel"))
        painter.drawRoundedRect(picture, 6, 6)
        points, labels = self._rows[:, :2], self._rows[:, 2].astype(int).tolist()
        origin, zoom = fitted(points, picture, picture.height() / 6)
        for (x, y), label in zip(origin + points * [zoom, -zoom], labels, strict=True):
            label = label or -1
            marker = marker_path(3.8 * theme.scale, class_corners(label)).translated(x, y)
            painter.fillPath(marker, theme.colour(class_role(label)))

    def _paint_words(self, painter: QPainter, room: QRectF) -> None:
        theme = self.theme
        middle = room.center().y() - 6 * theme.scale
        painter.setPen(theme.colour("ink"))
        painter.setFont(theme.font(15, bold=True))
        above = QRectF(room.left(), room.top(), room.width(), middle - room.top())
        painter.drawText(above, Qt.AlignmentFlag.AlignBottom, self.accessibleName())
        painter.setPen(theme.colour("quiet"))
        painter.setFont(theme.font(13))
        below = room.adjusted(0, above.height() + 3 * theme.scale, 0, 0)
        painter.drawText(below, Qt.TextFlag.TextWordWrap, self.accessibleDescription())


class Welcome(QWidget):
    """The pane beside the empty canvas."""

    def __init__(
        self, session: Session, play: Callable[[str], None], start_lesson: Callable[[], None]
    ) -> None:
        super().__init__()
        self._session = session
        self._theme: Theme | None = None
        self._title = text_label(_("Watch a perceptron learn"))
        self._about = text_label(
            _(
                "It looks for a line that separates two classes of points. "
                "Add your own points, or play one of these examples."
            )
        )
        self.cards = {
            name: ExampleCard(name, _(title), _(about))
            for name, (title, about) in _EXAMPLES.items()
        }
        for name, card in self.cards.items():
            card.clicked.connect(partial(play, name))
        self.lesson = button(_("New to this? Start lesson 1 →"), start_lesson)
        self.lesson.setObjectName("link")
        self.lesson.setCursor(Qt.CursorShape.PointingHandCursor)
        parts = (self._title, self._about, *self.cards.values(), self.lesson, None)
        self.setLayout(column(*parts, margin=20, spacing=12))
        self.setMinimumSize(1, 1)  # it must not make the stage larger than the plots would
        session.view_changed.connect(self._restyle)
        self._restyle()

    def _restyle(self) -> None:
        theme = self._session.theme
        if theme == self._theme:
            return
        self._theme = theme
        self._title.setFont(theme.font(20, bold=True))
        self._about.setFont(theme.font(14))
        self._about.setStyleSheet(f"color: {theme.hex('quiet')}")
        self.lesson.setFont(theme.font(14, bold=True))
        for card in self.cards.values():
            card.theme = theme
            card.updateGeometry()
