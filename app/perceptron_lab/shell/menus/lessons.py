"""The Lessons menu."""

from functools import partial

from perceptron_core.base.language import OF_A_LESSON, _, pgettext

from ...course.course import LessonTools
from ...workspace.sources import our_lessons
from ..actions import Actions


class LessonsMenu:
    """The Lessons menu, for starting a built-in lesson or adding a page."""

    def __init__(self, actions: Actions, course: LessonTools) -> None:
        self.lessons = []
        for number, title in enumerate(our_lessons(), 1):
            mnemonic = "&" if number < 10 else ""
            start = partial(course.lessons.start, title)
            words = f"{mnemonic}{number}  {pgettext(OF_A_LESSON, title)}"
            self.lessons.append(actions.command(words, start))
        self.add_page = actions.command(_("&Add a page…"), course.editor.ask_new, "Ctrl+Shift+A")
        self.reset_page = actions.command(_("Reset the page"), course.editor.reset, "Ctrl+R")
        self.menu = actions.menu(_("&Lessons"), self.lessons, [self.add_page])
