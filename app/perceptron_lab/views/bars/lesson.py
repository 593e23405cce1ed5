"""The strip with a page's caption, and the buttons that lead through the lesson."""

import html

from PySide6.QtWidgets import QWidget

from perceptron_core.teaching.captions import filled

from ...graphics.sketch import written
from ...state.lessons import Lessons
from ...state.session import Session
from ..widgets import Prose, button, column, row

_SET_ASIDE = "Your own work is set aside. End lesson brings it back."


class LessonBar(QWidget):
    def __init__(self, session: Session, lessons: Lessons) -> None:
        super().__init__()
        self._session, self._lessons = session, lessons
        self._shown: object = None
        self.text = Prose("Lesson")
        self.back = button("Back", lambda: lessons.turn(-1))
        self.next = button("Next", lambda: lessons.turn(1))
        self.end = button("End lesson", lessons.end, "Return to your own points")
        self.reset = button(
            "Reset page", lessons.reset_page, "Bring back the page's points and settings"
        )
        # On the left, the buttons stay put when a page opens a panel.
        self._buttons = QWidget()
        self._buttons.setLayout(
            column(row(self.back, self.next), row(self.end, self.reset), None, spacing=3)
        )
        layout = row(self._buttons, self.text, margin=8, spacing=16)
        layout.setStretchFactor(self.text, 1)
        self.setLayout(layout)
        self.hide()
        for signal in (session.document.changed, session.view_changed, session.frame_changed):
            signal.connect(self._refresh)

    def _offer_the_way_back(self) -> None:
        """With no page on show, one of our lessons still has the user's own work set aside."""
        view, self._shown = self._session.view, None
        is_wanted = self._session.document.is_lent and not view.is_presenting
        if is_wanted:
            self.text.say(_SET_ASIDE, view.theme.font(14), _SET_ASIDE)
            self._buttons.show()
        self.setVisible(is_wanted)

    def _refresh(self) -> None:
        work, view = self._session.document.work, self._session.view
        page, number, now = work.page, work.number, self._session.frame.snapshot
        for each in (self.back, self.next, self.reset):
            each.setVisible(page is not None)
        if not page or number is None:
            self._offer_the_way_back()
            return
        standing = self._session.frame.standing
        is_at_end = bool(standing and standing.is_at_end)
        if (work.lesson, number, view, now, is_at_end) == self._shown and self.isVisible():
            return
        self._shown, count, theme = (
            (work.lesson, number, view, now, is_at_end),
            len(work.lesson.pages),
            view.theme,
        )
        is_hidden = view.hides_future and not is_at_end
        place = f'<span style="color:{theme.hex("quiet")}">{number + 1} of {count}</span>'
        heading = f"<b>{html.escape(work.lesson.title)}</b>&nbsp; {place}"
        caption = written(filled(page.caption, now, is_hidden), theme)
        gap = "&nbsp; &nbsp;" if view.is_presenting else "<br>"
        self.text.say(heading + gap + caption, theme.font(14), (page.caption, self.width()))
        following = self._lessons.following
        self.back.setEnabled(number > 0)
        self.next.setEnabled(number < count - 1 or bool(following))
        self.next.setText("Next lesson" if following else "Next")
        self.next.setToolTip(following)
        self.reset.setEnabled(page.edited is not None)
        self._buttons.setVisible(not view.is_presenting)
        self.show()
