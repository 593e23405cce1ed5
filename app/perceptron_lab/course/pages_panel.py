"""The Pages panel, where the pages of a lesson are selected, edited, reordered and deleted."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest

from PySide6.QtCore import QEvent, QPoint, QSignalBlocker, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QDropEvent, QIcon, QKeyEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QListWidget

from perceptron_core.base.job import Job
from perceptron_core.base.language import _
from perceptron_core.course.captions import filled
from perceptron_core.course.lesson import Lesson, Page
from perceptron_core.runs.cursor import LAST, Stride

from ..export.figure import Sheet
from ..export.stills import image
from ..graphics.theme import Theme
from ..state.runner import Channel
from ..widgets import Tool, arrow_button, button, column, row, text_label
from .course import LessonTools
from .slides import slides_of

_THUMBNAIL = QSize(96, 54)
_SMOOTH = Qt.TransformationMode.SmoothTransformation
_PAUSE_MS = 300  # the delay between a change and redrawing the thumbnails
_GIVE_UP_MS = 10_000  # the user cannot see or cancel this work, so a very long run is skipped
_ERASERS = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)


def _start_text(place: int, stride: Stride) -> str:
    if place >= LAST:
        return _("opens at the last step")
    sentence = (
        _("opens at visit {number:,}") if stride.counts_visits else _("opens at t = {number:,}")
    )
    return sentence.format(number=place)


def _summary(number: int, page: Page) -> str:
    facts = []
    if place := page.moment.cursor.place:
        facts.append(_start_text(place, page.moment.cursor.stride))
    if page.question:
        facts.append(_("question"))
    if page.moment.pinned:
        facts.append(_("pinned run"))
    if page.task:
        facts.append(_("task"))
    if not page.has_a_stage:
        facts.append(_("text only"))
    words = " ".join(filled(page.title or page.caption or page.prompt, None).split())
    return f"{number}. {words}\n{' · '.join(facts)}"


@dataclass(frozen=True, eq=False)
class _Thumbnail:
    """A row of the list, with the page and the theme that its picture shows."""

    place: int
    page: Page
    is_dark: bool

    def is_same_as(self, other: "_Thumbnail | None") -> bool:
        if not other or other.page is not self.page:
            return False
        return (other.place, other.is_dark) == (self.place, self.is_dark)


class PageList(QListWidget):
    """The list of pages.

    The widget only requests changes through signals. The panel then refills it from the lesson.
    """

    delete_wanted = Signal()
    move_wanted = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Pages"))
        self.setAlternatingRowColors(True)
        self.setSpacing(2)
        self.setIconSize(_THUMBNAIL)
        self.setMinimumWidth(2 * _THUMBNAIL.width())  # so that the titles can be read
        self.setWordWrap(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setDragDropMode(QListWidget.DragDropMode.InternalMove)

    def event(self, event: QEvent) -> bool:
        """Override the window's Delete shortcut, so that it deletes a page and not a point."""
        is_offered = event.type() == QEvent.Type.ShortcutOverride
        if is_offered and isinstance(event, QKeyEvent) and event.key() in _ERASERS:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ERASERS:
            self.delete_wanted.emit()
        else:
            super().keyPressEvent(event)

    def dropEvent(self, event: QDropEvent) -> None:
        """Request a move to the position after all pages whose centre is above the drop."""
        others = (self.item(k) for k in range(self.count()) if k != self.currentRow())
        y = event.position().y()
        place = sum(self.visualItemRect(item).center().y() < y for item in others)
        event.setDropAction(Qt.DropAction.IgnoreAction)  # otherwise Qt would also remove the row
        event.accept()
        self.setState(QListWidget.State.NoState)
        self.move_wanted.emit(place)


class PagesPanel(Tool):
    """The list of pages, with the buttons that edit the lesson."""

    def __init__(self, course: LessonTools, present: Callable[[], None]) -> None:
        super().__init__()
        editor = course.editor
        self._workspace = course.workspace
        self._editor = editor
        self._session = course.session
        self._listed: list[Page] = []
        self._drawn: dict[int, _Thumbnail] = {}
        self._drawing: _Thumbnail | None = None
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._draw_next_thumbnail)
        self._give_up = QTimer(self, singleShot=True, interval=_GIVE_UP_MS)
        self._give_up.timeout.connect(lambda: self._show_thumbnail(None))
        self.list = PageList()
        self.add = button(
            _("Add a page…"),
            editor.ask_new,
            _("The new page starts as a copy of what is shown now"),
        )
        self.edit = button(
            _("Edit text…"), editor.ask_change, _("Change the page's caption and question")
        )
        self.start_here = button(
            _("Start at this step"), editor.start_here, _("Open the page at the step that is shown")
        )
        self.up = arrow_button("↑", lambda: self._move_by(-1), _("Move the page up"))
        self.down = arrow_button("↓", lambda: self._move_by(1), _("Move the page down"))
        self.delete = button(_("Delete"), editor.delete, _("Delete the page"))
        self.present = button(_("Present from page 1"), partial(self._present, present))
        self.present.setToolTip(_("F5 starts the presentation from the current page"))
        hint = text_label(_("Add a page, and then change its points and views."))
        moves = row(self.up, self.down, self.delete, spacing=3)
        parts = (self.add, hint, self.list, self.edit, self.start_here, moves, self.present)
        self.setLayout(column(*parts, margin=4, spacing=3))
        self.list.currentRowChanged.connect(self._turn_to)
        self.list.activated.connect(self.edit.click)
        self.list.delete_wanted.connect(editor.delete)
        self.list.move_wanted.connect(self._move_to)
        self._workspace.changed.connect(self._refresh)
        for signal in (self.list.verticalScrollBar().valueChanged, course.session.view_changed):
            signal.connect(lambda: self._pause.start())
        self._refresh()

    def take_keyboard(self) -> None:
        with QSignalBlocker(self.list):  # with no current row, Qt would choose the first
            self.list.setFocus()
        self._refresh()

    def _turn_to(self, row: int) -> None:
        if row >= 0:
            self._workspace.turn_to(row)

    def _present(self, present: Callable[[], None]) -> None:
        self._workspace.turn_to(0)
        present()

    def _move_by(self, places: int) -> None:
        self._move_to(self.list.currentRow() + places)

    def _move_to(self, place: int) -> None:
        self._editor.move(self.list.currentRow(), place)

    def _refresh(self) -> None:
        workspace = self._workspace
        pages = workspace.lesson.pages
        with QSignalBlocker(self.list):
            if len(pages) != self.list.count():
                self.list.clear()
                self.list.addItems([""] * len(pages))
                self._listed = []
                self._drawn = {}
                blank = _icon_of(None)
                for place in range(len(pages)):
                    self.list.item(place).setIcon(blank)
            for place, (page, listed) in enumerate(zip_longest(pages, self._listed)):
                if page is not listed:
                    self.list.item(place).setText(_summary(place + 1, page))
            self._listed = list(pages)
            self.list.setCurrentRow(-1 if workspace.number is None else workspace.number)
        for each in (self.edit, self.up, self.down, self.present):
            each.setEnabled(bool(pages))
        self.start_here.setEnabled(bool(workspace.page and workspace.page.has_a_stage))
        self.delete.setEnabled(self._editor.can_delete)
        self._pause.start()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._pause.start()

    def _outdated(self) -> Iterator[_Thumbnail]:
        """Yield the thumbnails in view that must be drawn.

        The others are skipped, because a homework set can have thousands of pages.
        """
        first = max(0, self.list.indexAt(QPoint(5, 5)).row())
        count = self.list.height() // _THUMBNAIL.height() + 1 if self.isVisible() else 0
        for place, page in enumerate(self._listed[first : first + count], first):
            wanted = _Thumbnail(place, page, self._session.theme.is_dark)
            if not wanted.is_same_as(self._drawn.get(place)):
                yield wanted

    def _draw_next_thumbnail(self) -> None:
        """Start drawing the first outdated thumbnail, and cancel one that is no longer needed."""
        wanted = next(self._outdated(), None)
        if wanted and wanted.is_same_as(self._drawing):
            return
        runner = self._session.runner
        runner.drop(Channel.PAGE_THUMBNAILS)
        self._drawing = wanted
        if wanted:
            self._give_up.start()
            runner.submit(
                Channel.PAGE_THUMBNAILS,
                partial(_first_sheet, self._workspace.lesson, wanted.place, self._session.theme),
                self._show_thumbnail,
                lambda error: self._show_thumbnail(None),  # the page itself says why it has no run
                quiet=True,
            )

    def _show_thumbnail(self, sheet: Sheet | None) -> None:
        """Show the thumbnail that was being drawn, or a blank one, and start the next."""
        drawn, self._drawing = self._drawing, None
        if drawn and any(map(drawn.is_same_as, self._outdated())):
            self._drawn[drawn.place] = drawn
            self.list.item(drawn.place).setIcon(_icon_of(sheet))
        self._draw_next_thumbnail()


def _icon_of(sheet: Sheet | None) -> QIcon:
    """Return a thumbnail of the sheet, or a blank one of the same size."""
    if sheet:
        small = image(sheet, 0.5).scaledToWidth(2 * _THUMBNAIL.width(), _SMOOTH)
        picture = QPixmap.fromImage(small)
    else:
        picture = QPixmap(_THUMBNAIL)
        picture.fill(Qt.GlobalColor.transparent)
    icon = QIcon(picture)
    icon.addPixmap(picture, QIcon.Mode.Selected)  # Qt would tint a quarter of it
    return icon


def _first_sheet(lesson: Lesson, place: int, theme: Theme, job: Job) -> Sheet:
    return next(slides_of(lesson, place, theme, job)).sheet
