"""The strip with a page's caption, and the buttons that lead through the lesson."""

from PySide6.QtWidgets import QWidget

from perceptron_core.base.language import OF_A_LESSON, _, pgettext
from perceptron_core.course.lesson import Page

from ..widgets import button, column, holding, row
from .course import Course
from .page_words import PageWords
from .prose import MARGIN_OF_TEXT, Prose, fit_for
from .typesetter import Typesetter


class LessonBar(QWidget):
    def __init__(self, course: Course) -> None:
        super().__init__()
        session = course.session
        lessons = course.lessons
        self._session = session
        self._lessons = lessons
        self._workspace = course.workspace
        self._shown: object = None
        self.text = Prose(_("Lesson"))
        self.back = button(_("Back"), lambda: lessons.turn(-1))
        self.next = button(_("Next"), lessons.onward)
        self.end = button(_("End lesson"), lessons.end, _("Return to your own points"))
        # On the left, the buttons stay put when a page opens a panel.
        self._buttons = holding(column(row(self.back, self.next), self.end, None, spacing=3))
        layout = row(self._buttons, self.text, margin=8, spacing=16)
        layout.setStretchFactor(self.text, 1)
        self.setLayout(layout)
        self.hide()
        course.quiz.changed.connect(self._refresh)
        for signal in (session.document.changed, session.view_changed, session.frame_changed):
            signal.connect(self._refresh)

    def _refresh(self) -> None:
        workspace = self._workspace
        self._buttons.setVisible(not self._session.frame.is_presenting)
        self.end.setVisible(bool(workspace.built_in))
        if workspace.page and workspace.number is not None:
            self._show_page(workspace.page, workspace.number)
        else:
            self._shown = None
            self.hide()

    def _show_page(self, page: Page, number: int) -> None:
        frame = self._session.frame.visible
        lesson = self._workspace.lesson
        is_done = self._lessons.is_page_done
        shown = (lesson.title, len(lesson.pages), page, number, frame.theme, frame.is_presenting)
        shown_of_the_run = (frame.snapshot, frame.standing, frame.is_cut_short, is_done)
        if (shown, shown_of_the_run) == self._shown:
            return
        self._shown = (shown, shown_of_the_run)
        count = len(lesson.pages)

        def compose(setter: Typesetter) -> str:
            return PageWords(page, frame, setter).with_heading(lesson, number, frame.is_presenting)

        topic = (page.title, page.caption, page.suggestion)
        fit = fit_for(page.has_a_stage, bool(page.question))
        self.text.say(compose, frame.theme, topic, fit=fit)
        margin = 0 if page.has_a_stage else round(MARGIN_OF_TEXT * frame.theme.scale)
        self.text.setContentsMargins(margin, margin // 2, margin, 0)
        following = self._lessons.following if is_done else ""
        self.back.setEnabled(number > 0)
        self.next.setEnabled(number < count - 1 or bool(following) or not is_done)
        self.next.setText(_("Next lesson") if following else _("Next"))
        self.next.setToolTip(pgettext(OF_A_LESSON, following))
        self.show()
