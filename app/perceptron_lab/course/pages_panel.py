"""The Pages panel, where the pages of a lesson are selected, edited, reordered and deleted."""

from collections.abc import Callable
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
_ERASERS = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)


def _start_text(place: int, stride: Stride) -> str:
    if place >= LAST:
        return _("starts at the end")
    sentence = (
        _("starts at visit {number:,}") if stride.counts_visits else _("starts at t = {number:,}")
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
        self._drawn: dict[int, tuple[Page, bool]] = {}
        """The page and the theme that each row's thumbnail shows."""
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._draw_thumbnails)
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
                blank = QPixmap(_THUMBNAIL)
                blank.fill(Qt.GlobalColor.transparent)
                for place in range(len(pages)):
                    self.list.item(place).setIcon(QIcon(blank))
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

    def _draw_thumbnails(self) -> None:
        """Draw the outdated thumbnails that are in view.

        The others are skipped, because a homework set can have thousands of pages.
        """
        lesson = self._workspace.lesson
        theme = self._session.theme
        first = max(0, self.list.indexAt(QPoint(5, 5)).row())
        count = self.list.height() // _THUMBNAIL.height() + 1
        for place, page in enumerate(lesson.pages[first : first + count], first):
            drawn = self._drawn.get(place)
            if self.isVisible() and not (drawn and drawn[0] is page and drawn[1] == theme.is_dark):
                self._drawn[place] = page, theme.is_dark
                self._session.runner.submit(
                    Channel.PAGE_THUMBNAILS,
                    partial(_first_sheet, lesson, place, theme),
                    partial(self._show_thumbnail, place, page),
                    lambda error: None,  # the page itself says why it has no run
                    supersede=False,
                    quiet=True,
                )

    def _show_thumbnail(self, place: int, page: Page, sheet: Sheet) -> None:
        if place < len(self._listed) and self._listed[place] is page:
            small = image(sheet, 0.5).scaledToWidth(2 * _THUMBNAIL.width(), _SMOOTH)
            picture = QPixmap.fromImage(small)
            icon = QIcon(picture)
            icon.addPixmap(picture, QIcon.Mode.Selected)  # Qt would tint a quarter of it
            self.list.item(place).setIcon(icon)


def _first_sheet(lesson: Lesson, place: int, theme: Theme, job: Job) -> Sheet:
    return next(slides_of(lesson, place, theme, job)).sheet
