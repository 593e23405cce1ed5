"""The strip with a page's caption, and the buttons that lead through the lesson."""

import html

from PySide6.QtWidgets import QWidget

from perceptron_core.base.language import _
from perceptron_core.runs.snapshot import Snapshot
from perceptron_core.teaching.captions import filled
from perceptron_core.teaching.lesson import Page

from ..graphics.text import coloured, written
from ..graphics.theme import Theme
from ..state.model import Model
from ..widgets import Prose, button, column, holding, row


def caption_html(page: Page, now: Snapshot | None, hides_future: bool, theme: Theme) -> str:
    caption = written(filled(page.caption, now, hides_future))
    if not page.suggestion:
        return caption
    suggestion = written(filled(page.suggestion, now, hides_future))
    invitation = _("Try: {suggestion}").format(suggestion=suggestion)
    return f"{caption} {coloured(invitation, 'positive', theme)}"


class LessonBar(QWidget):
    def __init__(self, model: Model) -> None:
        super().__init__()
        session = model.session
        lessons = model.lessons
        self._session = session
        self._lessons = lessons
        self._shown: object = None
        self.text = Prose(_("Lesson"))
        self.back = button(_("Back"), lambda: lessons.turn(-1))
        self.next = button(_("Next"), lambda: lessons.turn(1))
        self.end = button(_("End lesson"), lessons.end, _("Return to your own points"))
        # On the left, the buttons stay put when a page opens a panel.
        self._buttons = holding(column(row(self.back, self.next), self.end, None, spacing=3))
        layout = row(self._buttons, self.text, margin=8, spacing=16)
        layout.setStretchFactor(self.text, 1)
        self.setLayout(layout)
        self.hide()
        for signal in (session.document.changed, session.view_changed, session.frame_changed):
            signal.connect(self._refresh)

    def _refresh(self) -> None:
        work = self._session.document.work
        for each in (self.back, self.next):
            each.setVisible(work.page is not None)
        self._buttons.setVisible(not self._session.frame.is_presenting)
        if work.page and work.number is not None:
            self._show_page(work.page, work.number)
        else:
            self._offer_the_way_back()

    def _offer_the_way_back(self) -> None:
        """With no page on show, one of our lessons still has the user's own work set aside."""
        session = self._session
        self._shown = None
        is_wanted = session.document.is_lent and not session.frame.is_presenting
        if is_wanted:
            text = _("Your own work is set aside. End lesson brings it back.")
            self.text.say(text, session.theme, text)
        self.setVisible(is_wanted)

    def _show_page(self, page: Page, number: int) -> None:
        frame = self._session.frame
        lesson = self._session.document.work.lesson
        is_hidden = frame.hides_future and not (frame.standing and frame.standing.is_at_end)
        shown = (lesson, number, frame.theme, frame.is_presenting, frame.snapshot, is_hidden)
        if shown == self._shown:
            return
        self._shown = shown
        count = len(lesson.pages)
        place = _("{number} of {count}").format(number=number + 1, count=count)
        heading = (
            f"<b>{html.escape(lesson.title)}</b>&nbsp; {coloured(place, 'quiet', frame.theme)}"
        )
        caption = caption_html(page, frame.snapshot, is_hidden, frame.theme)
        gap = "&nbsp; &nbsp;" if frame.is_presenting else "<br>"
        self.text.say(heading + gap + caption, frame.theme, (page.caption, page.suggestion))
        following = self._lessons.following
        self.back.setEnabled(number > 0)
        self.next.setEnabled(number < count - 1 or bool(following))
        self.next.setText(_("Next lesson") if following else _("Next"))
        self.next.setToolTip(following)
        self.show()
