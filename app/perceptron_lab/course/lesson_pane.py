"""The column beside the picture, with a page's text, question and navigation buttons."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QScrollArea, QWidget

from perceptron_core.base.language import OF_A_LESSON, _, pgettext
from perceptron_core.course.clicks import Script
from perceptron_core.course.lesson import Page

from ..widgets import NamedLabel, button, column, holding, row
from .course import LessonTools
from .page_layout import MARGIN, column_width, largest_that_fits, side_margin
from .page_words import PageWords
from .question_box import QuestionBox
from .scratch_bar import ScratchBar
from .typesetter import Typesetter

_SMALLEST_TYPE = 13  # longer text scrolls
_SMALLEST_TYPE_TO_PRESENT = 11
_ROOM_FOR_BUTTONS = 130  # under the text, and around its question
_MOST_DOTS = 9
_SHARE_OF_A_BARE_COLUMN = 0.6  # a page without text needs less room
_UNLIMITED = 16_777_215  # Qt's largest width


class LessonPane(QWidget):
    """The pane that shows a lesson page, or a prediction while the future is hidden."""

    def __init__(self, course: LessonTools, centre: QWidget) -> None:
        super().__init__(centre)
        self.setObjectName("lesson")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        session = course.session
        lessons = course.lessons
        self._centre = centre
        self._session = session
        self._lessons = lessons
        self._workspace = course.workspace
        self._fitted: object = None
        self._shown: object = None
        self._setter = Typesetter(session.theme)
        self.text = NamedLabel(_("Lesson"), Qt.TextFormat.RichText)
        self.question = QuestionBox(course)
        self.scratch_bar = ScratchBar(course)
        self.back = button(_("← Back"), lambda: lessons.turn(-1))
        self.back.setObjectName("quiet")
        self.progress = NamedLabel(_("Pages"), Qt.TextFormat.RichText)
        self.progress.setWordWrap(False)
        self.progress.setMinimumWidth(1)
        self.next = button(_("Next →"), lessons.onward)
        self.next.setObjectName("primary")
        self.end = button(_("End lesson"), lessons.end, _("Return to your own points"))
        self.end.setObjectName("quiet")

        self._words = holding(column(self.text, self.question, None, spacing=14))
        self._words.setObjectName("lesson")
        self.scroller = QScrollArea(widgetResizable=True)
        self.scroller.setFrameShape(QScrollArea.Shape.NoFrame)
        self.scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.scroller.setWidget(self._words)
        self._buttons = holding(row(self.back, None, self.progress, None, self.next, spacing=0))
        self._footer = holding(
            column(self.scratch_bar, self._buttons, row(None, self.end, None), spacing=2)
        )
        self.setLayout(column(self.scroller, self._footer, spacing=4))
        self.hide()
        centre.installEventFilter(self)
        self.question.replied.connect(self._bring_into_view)
        course.quiz.changed.connect(self._refresh)
        for signal in (session.document.changed, session.view_changed, session.frame_changed):
            signal.connect(self._refresh)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._refresh()
        return False

    def _bring_into_view(self, widget: QWidget) -> None:
        """Scroll to a widget after the next layout pass, when it has its new size."""
        QTimer.singleShot(0, self, lambda: self.scroller.ensureWidgetVisible(widget, 0, MARGIN))

    def _refresh(self) -> None:
        workspace = self._workspace
        frame = self._session.frame
        page = workspace.page
        number = workspace.number
        lesson = workspace.lesson
        is_wanted = bool(page or self.question.is_wanted)
        if not is_wanted and self.isHidden():
            return
        has_picture = not page or page.has_a_stage or bool(len(frame.lab.data))
        words = page and (page.key, page.title, page.caption, page.prompt, page.choices)
        fitted = (words, has_picture, frame.theme, frame.is_presenting, self._centre.size())
        is_new = fitted != self._fitted
        if is_new:
            self._fitted = fitted
            self._fit(page, has_picture)
        of_the_run = (frame.snapshot, frame.standing, frame.shown, self._lessons.is_page_done)
        shown = (fitted, is_wanted, page, number, lesson.title, len(lesson.pages), of_the_run)
        if shown == self._shown:
            return
        self._shown = shown
        self.setVisible(is_wanted)
        self.text.setVisible(bool(page))
        self._footer.setVisible(bool(page))
        if page and number is not None:
            self.text.setText(PageWords(page, frame, self._setter).with_heading(lesson, number))
            self._show_buttons(number, len(lesson.pages))
        self.question.refresh(self._setter)
        if is_new:
            self.text.announce()
            self.scroller.verticalScrollBar().setValue(0)

    def _fit(self, page: Page | None, has_picture: bool) -> None:
        """Choose the width, and a font size at which the page fits even with its answer."""
        session, workspace = self._session, self._workspace
        frame = session.frame
        theme = frame.theme
        width = column_width(self._centre.width(), theme) if has_picture else self._centre.width()
        if has_picture and (not page or workspace.lesson.is_homework):
            width = max(column_width(0, theme), round(_SHARE_OF_A_BARE_COLUMN * width))
        self.setMinimumWidth(width if has_picture else 0)
        self.setMaximumWidth(width if has_picture else _UNLIMITED)
        margin = side_margin(width, has_picture, theme)
        top = round(MARGIN * theme.scale) * (1 if has_picture else 2)
        self._words.setContentsMargins(margin, top, margin, 0)
        self._footer.setContentsMargins(margin // 2 if has_picture else margin, 0, margin, 6)
        smallest = _SMALLEST_TYPE_TO_PRESENT if frame.is_presenting else _SMALLEST_TYPE
        setter = Typesetter(theme, smallest, self.devicePixelRatioF(), max(1, width - 2 * margin))
        if page:
            script = Script(page, frame.results.run if frame.results else None)

            def compose(setter: Typesetter) -> str:
                words = PageWords(page, frame, setter)
                return words.column(workspace.lesson, workspace.number or 0, script, is_asking=True)

            room = (
                self._centre.height()
                - top
                - _ROOM_FOR_BUTTONS * theme.scale * (1 + bool(page.question) / 2)
            )
            setter = largest_that_fits(compose, setter, room, has_picture)
        self._setter = setter
        for part in (self._words, *self._words.findChildren(QWidget)):
            part.setFont(theme.font(setter.size))
        for part in self._footer.findChildren(QWidget):
            part.setFont(theme.font(12 if part is self.end else 14))

    def _show_buttons(self, number: int, count: int) -> None:
        is_done = self._lessons.is_page_done
        following = self._lessons.following if is_done else ""
        is_presenting = self._session.frame.is_presenting
        self._buttons.setVisible(not is_presenting)
        self.end.setVisible(bool(self._workspace.built_in) and not is_presenting)
        self.back.setEnabled(number > 0)
        self.next.setEnabled(number < count - 1 or bool(following) or not is_done)
        self.next.setText(_("Next lesson →") if following else _("Next →"))
        self.next.setToolTip(pgettext(OF_A_LESSON, following))
        theme = self._session.theme
        dots = (
            f'<span style="color:{theme.hex("positive" if k <= number else "axis")}">●</span>'
            for k in range(count if count <= _MOST_DOTS and not following else 0)
        )
        self.progress.setText(
            f'<span style="font-size:{round(9 * theme.scale)}px">{" ".join(dots)}</span>'
        )
        self.progress.setAccessibleDescription(
            _("{number} of {count}").format(number=number + 1, count=count)
        )
