"""Sets a page's words as HTML, alike for the window, the slides and the web player."""

import html
import re
from collections.abc import Container
from dataclasses import dataclass

from perceptron_core.base.language import _
from perceptron_core.base.phrases import joined
from perceptron_core.course.captions import filled
from perceptron_core.course.lesson import Lesson, Page
from perceptron_core.course.questions.choices import LETTERS
from perceptron_core.course.questions.table import QUESTIONS
from perceptron_core.runs.snapshot import Snapshot

from ..state.frame import Frame
from .typesetter import Typesetter

_BULLET = re.compile(r"^[-*] ", re.MULTILINE)
_LARGE_TITLE = 1.35  # times the text's size
_SPACE = "&nbsp; "


@dataclass(frozen=True)
class PageWords:
    page: Page
    frame: Frame | None
    setter: Typesetter
    is_in_the_app: bool = True

    @property
    def _now(self) -> Snapshot | None:
        return self.frame.snapshot if self.frame else None

    def _written(self, text: str, role: str = "ink", is_asking: bool = False) -> str:
        is_hidden = is_asking or bool(self.frame and self.frame.visible.is_cut_short)
        is_drawn = not self.frame or self.frame.sweep == 1
        return self.setter.written(filled(text, self._now, is_hidden, is_drawn), role)

    def title(self) -> str:
        return self._written(self.page.title)

    def with_heading(self, lesson: Lesson, number: int, is_compact: bool) -> str:
        """Return the caption under the page's title, or else under the lesson's."""
        setter = self.setter
        place = _("{number} of {count}").format(number=number + 1, count=len(lesson.pages))
        name = html.escape(lesson.title)
        if self.page.title and name:
            place = f"{name} · {place}"
        title = self.title() or name
        place = setter.coloured(place, "quiet")
        if not self.page.has_a_stage:
            pixels = round(_LARGE_TITLE * setter.size * setter.theme.scale)
            small = round(pixels / 2)
            return (
                f'<div style="font-size: {small}px">{place}</div>'
                f'<div style="font-size: {pixels}px; margin-bottom: {small}px"><b>{title}</b></div>'
                f'<div style="line-height: 120%">{self.caption()}</div>'
            )
        gap = _SPACE * 2 if is_compact and not self.page.title else "<br>"
        return f"<b>{title}</b>{_SPACE}{place}{gap}{self.caption()}"

    def caption(self) -> str:
        text = self.page.caption
        if self.page.is_text_alone:
            text = _BULLET.sub("•\xa0", text)
        return joined(self._written(text), self._suggestion(), self._task())

    def _suggestion(self) -> str:
        page = self.page
        if not page.suggestion:
            return ""
        sentence = _("Try: {suggestion}")
        if page.needs_the_app and not self.is_in_the_app:
            sentence = _("In the app, try: {suggestion}")
        suggestion = self._written(page.suggestion, "positive")
        return self.setter.coloured(sentence.format(suggestion=suggestion), "positive")

    def _task(self) -> str:
        task = self.page.task
        if not task:
            return ""
        now = self.frame.standing if self.frame else None
        if not self.is_in_the_app:
            sentence = _("«positive|«title|Task, in the app:» {task}»")
        elif now and task.is_done(now):
            sentence = _("«good|«title|✓ Done:» {task}»")
        else:
            sentence = _("«positive|«title|Task:» {task}»")
        return self.setter.rich(sentence.format(task=task.words))

    # The question.

    def prompt(self, is_asking: bool) -> str:
        """Without words of the author's, a question that is being asked has its usual ones."""
        if self.page.prompt:
            return self._written(self.page.prompt, is_asking=is_asking)
        frame = self.frame
        if frame and frame.asks and self._now:
            return self.setter.rich(QUESTIONS[frame.asks].prompt(self._now))
        return ""

    def choice(self, place: int) -> str:
        text = self._written(self.page.choices[place].text, is_asking=True)
        return f"<b>{LETTERS[place]}</b>{_SPACE}{text}"

    def reason(self, place: int) -> str:
        choice = self.page.choices[place]
        role = "good" if choice.is_right else "bad"
        verdict = _("✓ Right.") if choice.is_right else _("✗ Not quite.")
        reason = self.setter.written(filled(choice.reason, self._now), role)
        return joined(self.setter.coloured(verdict, role), reason)

    def choices(self, told: Container[int]) -> list[str]:
        """Return a line for each. Those that are `told` come with their reasons."""
        return [
            self.choice(place) + (_SPACE + self.reason(place) if place in told else "")
            for place in range(len(self.page.choices))
        ]

    def answer(self, of_the_engine: str) -> list[str]:
        own = self.setter.written(filled(self.page.answer, self._now))
        return [self.setter.rich(of_the_engine), own]

    def question(self, revealed: str | None) -> str:
        """Return all of it: still open, or with what the engine has `revealed`."""
        prompt = bold(self.prompt(is_asking=revealed is None))
        if revealed is None:
            return lines_of(prompt, *self.choices(told=()))
        choices = self.choices(told=range(len(LETTERS)))
        return lines_of(prompt, *choices, *self.answer(revealed))


def bold(html_text: str) -> str:
    return f"<b>{html_text}</b>" if html_text else ""


def lines_of(*lines: str) -> str:
    return "<br>".join(filter(None, lines))
