"""The text of a lesson page as HTML, for the window, the slides and the web player."""

import html
import re
from dataclasses import dataclass
from enum import Enum, auto

from perceptron_core.base.language import _
from perceptron_core.base.phrases import joined
from perceptron_core.course.captions import filled
from perceptron_core.course.clicks import Script
from perceptron_core.course.lesson import Lesson, Page
from perceptron_core.course.questions.choices import LETTERS
from perceptron_core.runs.snapshot import Snapshot

from ..state.frame import Frame
from .typesetter import Typesetter

_BULLET = re.compile(r"^[-*] ", re.MULTILINE)
_TITLE_SIZE = 1.45  # times the text's size
_SMALL_SIZE = 0.82
_SPACE = "&nbsp; "


class Medium(Enum):
    """The medium in which a page is read, which decides how the reader can interact with it."""

    APP = auto()
    SLIDER = auto()
    """A web page with a slider in place of dragging."""
    PLAYER = auto()
    """A web page that can only step and play."""
    SLIDES = auto()


@dataclass(frozen=True)
class PageWords:
    """The text of one page, filled in with the numbers of one frame."""

    page: Page
    frame: Frame | None
    setter: Typesetter
    medium: Medium = Medium.APP

    @property
    def _now(self) -> Snapshot | None:
        return self.frame.snapshot if self.frame else None

    def _written(self, text: str, role: str = "ink", is_asking: bool = False) -> str:
        is_hidden = is_asking or bool(self.frame and self.frame.visible.is_cut_short)
        is_drawn = not self.frame or self.frame.sweep == 1
        return self.setter.written(filled(text, self._now, is_hidden, is_drawn), role)

    def _pixels(self, share: float) -> int:
        return round(share * self.setter.size * self.setter.theme.scale)

    def title(self) -> str:
        return self._written(self.page.title)

    def with_heading(self, lesson: Lesson, number: int) -> str:
        """Return the heading and the caption. A page without a title uses the lesson's title."""
        place = _("page {number} of {count}").format(number=number + 1, count=len(lesson.pages))
        name = html.escape(lesson.title)
        parts = (name if self.page.title else "", place if len(lesson.pages) > 1 else "")
        place = " · ".join(filter(None, parts))
        small = max(self._pixels(_SMALL_SIZE), min(12, self._pixels(1)))
        gap = self._pixels(0.55)
        title = self.title() or name
        return (
            f'<div style="font-size: {small}px">{self.setter.coloured(place, "quiet")}</div>'
            f'<div style="font-size: {self._pixels(_TITLE_SIZE)}px; margin-top: 3px; '
            f'margin-bottom: {gap}px"><b>{title}</b></div>'
            f'<div style="{self.setter.line_height}">{self.caption()}</div>'
        )

    def caption(self) -> str:
        text = self._written(_BULLET.sub("•\xa0", self.page.caption))
        return self.setter.paragraphs(text, self._suggestion(), self._task())

    def _suggestion(self) -> str:
        page = self.page
        if self.medium is Medium.SLIDER:
            return self.setter.coloured(_("Try: move the slider under the picture."), "positive")
        if not page.suggestion:
            return ""
        sentence = _("Try: {suggestion}")
        if self.medium is Medium.SLIDES or (page.needs_the_app and self.medium is Medium.PLAYER):
            sentence = _("In the app, try: {suggestion}")
        suggestion = self._written(page.suggestion, "positive")
        return self.setter.coloured(sentence.format(suggestion=suggestion), "positive")

    def _task(self) -> str:
        task = self.page.task
        if not task:
            return ""
        now = self.frame.standing if self.frame else None
        if self.medium in (Medium.PLAYER, Medium.SLIDES):
            sentence = _("«positive|«title|Task, in the app:» {task}»")
        elif now and task.is_done(now):
            sentence = _("«good|«title|✓ Done:» {task}»")
        else:
            sentence = _("«positive|«title|Task:» {task}»")
        return self.setter.rich(sentence.format(task=task.words))

    # The question.

    def prompt(self, usual: str) -> str:
        """Return the author's question, or else `usual`, the default prompt for a prediction."""
        if self.page.prompt:
            return self._written(self.page.prompt, is_asking=True)
        return self.setter.rich(usual)

    def choice(self, place: int) -> str:
        text = self._written(self.page.choices[place].text, is_asking=True)
        return f"{self.setter.coloured(f'<b>{LETTERS[place]}</b>', 'quiet')}{_SPACE}{text}"

    def reason(self, place: int, is_picked: bool = True) -> str:
        """Return why a choice is right or wrong. Only a choice that was picked is called wrong."""
        choice = self.page.choices[place]
        role_if_wrong = "bad" if is_picked else "quiet"
        role = "good" if choice.is_right else role_if_wrong
        verdict = "✓" if choice.is_right else "✗"
        if is_picked:
            verdict = _("✓ Right.") if choice.is_right else _("✗ Not quite.")
        reason = self.setter.written(filled(choice.reason, self._now), role)
        return joined(self.setter.coloured(f"<b>{verdict}</b>", role), reason)

    def answer(self, computed: str) -> str:
        own = self.setter.written(filled(self.page.answer, self._now))
        return lines_of(self.setter.rich(computed), own)

    # The whole column, where nothing can be clicked.

    def column(self, lesson: Lesson, number: int, script: Script, is_asking: bool) -> str:
        """Return the heading, the text and the question, with or without its answer."""
        if not self.page.question:
            return self.with_heading(lesson, number)
        gap = self._pixels(0.45)
        blanks = (_SPACE * 2).join(f"{self.setter.rich(name)} = ______" for name in script.boxes)
        choices = (self._boxed(place, is_asking) for place in range(len(self.page.choices)))
        last = blanks if is_asking else self.answer(script.answer)
        return "".join(
            [
                self.with_heading(lesson, number),
                f'<div style="margin-top: {2 * gap}px; margin-bottom: {gap}px">',
                f"<b>{self.prompt(script.prompt)}</b></div>",
                *choices,
                f'<div style="margin-top: {gap}px">{last}</div>' if last else "",
            ]
        )

    def _boxed(self, place: int, is_asking: bool) -> str:
        theme = self.setter.theme
        is_shown_right = self.page.choices[place].is_right and not is_asking
        text = lines_of(self.choice(place), "" if is_asking else self.reason(place, False))
        return (
            f'<table width="100%" border="1" cellpadding="{self._pixels(0.36)}" '
            f'bgcolor="{theme.hex("paper")}" style="margin-top: 5px; border-collapse: collapse; '
            f'border-color: {theme.hex("good" if is_shown_right else "border")}">'
            f"<tr><td>{text}</td></tr></table>"
        )


def lines_of(*lines: str) -> str:
    return "<br>".join(filter(None, lines))
