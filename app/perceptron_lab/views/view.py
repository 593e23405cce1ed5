"""The base class of views. To add a view, write a subclass and add it to VIEWS."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar

from PySide6.QtCore import QPointF, QRectF, QSize

from perceptron_core.base.job import Job
from perceptron_core.base.language import _
from perceptron_core.runs.run import Run
from perceptron_core.runs.snapshot import Snapshot

from ..graphics.scene_items import Z
from ..graphics.shapes import BOTTOM_LEFT, middle_of
from ..graphics.text import metrics
from ..graphics.theme import Theme
from ..state.frame import Frame
from ..state.model import Model
from ..widgets import button, column, row
from .picture import Picture

LOWEST_PLOT = 36
"""The minimum height of a plot without its heading or caption. Axis numbers fill a lower one."""
_CAPTION_TYPE = 12


@dataclass(frozen=True)
class Obstacle:
    """The reason why a view cannot show a run, and a possible fix."""

    reason: str
    remedy: str = ""
    """The text of a button that applies `settings`, or empty if no settings would help."""
    settings: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class Sample:
    """A run that demonstrates a view well: an example, its settings, and a step."""

    example: str = "narrow-margin"
    settings: Mapping[str, object] = field(default_factory=dict)
    step: int = 6


class View(Picture):
    """A picture of a run that can be placed on the stage, the main area of the window."""

    title: ClassVar[str]
    about: ClassVar[str]
    """A one-sentence description, for the view picker and for screen readers."""
    sample: ClassVar = Sample()
    figure_size: ClassVar = QSize(800, 540)
    roomy_size: ClassVar[QSize | None] = QSize(560, 380)
    """The size above which the text grows with the view."""
    height_on_a_phone: ClassVar = 380
    share_as_second_view: ClassVar = 0.44
    goes_below: ClassVar = False
    """Whether the view is placed below the main view when it is the second one."""
    has_step_text: ClassVar = True
    """Whether the calculation of the current step is shown under it when it is the main view."""

    @classmethod
    def obstacle(cls, run: Run) -> Obstacle | None:
        return None

    @classmethod
    def completed(cls, frame: Frame, job: Job) -> Frame:
        """Compute any other data that the view needs for a figure. Can run on any thread."""
        return frame

    @classmethod
    def in_words(cls, snapshot: Snapshot, frame: Frame) -> list[str]:
        """Describe the picture in words, for users who cannot see it."""
        return [re.split(r"\. |。", _(cls.about))[0]]

    def draw_snapshot(self, snapshot: Snapshot, frame: Frame) -> None:
        raise NotImplementedError

    def draw(self, frame: Frame) -> None:
        if not frame.snapshot:
            self.say(_("There is no run to show."))
        elif obstacle := self.obstacle(frame.snapshot.run):
            self.say(obstacle.reason)
        else:
            self.draw_snapshot(frame.snapshot, frame)

    def theme_for(self, theme: Theme) -> Theme:
        roomy = self.roomy_size
        if not roomy:
            return theme
        return theme.grown(min(self.width() / roomy.width(), self.height() / roomy.height()))

    def say(self, marked: str) -> None:
        """Show a message in the middle of a view that has nothing else to show."""
        inside = self.bounds.adjusted(16, 0, -16, 0)
        self.board.label("message", middle_of(inside), f"«quiet|{marked}»", inside=inside)

    def say_it_is_too_small(self) -> None:
        for name in ("caption", "caption's paper"):
            self.board.withdraw(name)
        self.say(_("There is too little room for a plot."))

    def caption(self, marked: str, lines: int = 0) -> QRectF:
        """Draw a caption under the picture, and return the area above it.

        Space for at least `lines` lines is reserved, so that the area stays the same when the text
        changes.
        """
        bounds = self.bounds
        inside = bounds.adjusted(8, 0, -8, -4)
        corner = (bounds.left(), bounds.bottom())
        board = self.board
        text = board.label("caption", corner, marked, _CAPTION_TYPE, BOTTOM_LEFT, inside, z=Z.NOTE)
        kept = lines * metrics(_CAPTION_TYPE, self.theme).height() + 8
        top = round(min(text.top() - 3, bounds.bottom() - kept))
        paper = QRectF(QPointF(0, top), bounds.bottomRight())
        board.block("caption's paper", paper, "paper", z=Z.LABEL)
        board.room.take(paper)
        return QRectF(bounds.topLeft(), paper.topRight())

    # In the window.

    def follow(self, model: Model) -> None:
        super().follow(model)
        self.setAccessibleName(_(self.title))
        self.setAccessibleDescription(_(self.about))
        self.setMinimumSize(200, 90)
        self.remedy = button("", self._apply_remedy)
        self.viewport().setLayout(column(None, row(None, self.remedy, None), margin=30))
        model.session.results_changed.connect(self._offer_remedy)
        self._offer_remedy()

    @property
    def present_obstacle(self) -> Obstacle | None:
        results = self.session.results
        return self.obstacle(results.run) if results else None

    def _offer_remedy(self) -> None:
        obstacle = self.present_obstacle
        self.remedy.setText(obstacle.remedy if obstacle else "")
        self.remedy.setVisible(bool(self.remedy.text()))

    def _apply_remedy(self) -> None:
        if obstacle := self.present_obstacle:
            self.session.change_settings(**obstacle.settings)
