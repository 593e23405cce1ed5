"""Extraction and replacement of a lesson's text, so that all languages share its scenes."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

from ..base.language import OF_A_LESSON
from ..data.dataset import Dataset
from ..runs.lab import Lab
from ..runs.moment import Moment
from .lesson import Lesson, Page

Rewording = Callable[[str, str], str]
"""A function that takes a context and a text, like `pgettext`."""


def reworded(moment: Moment, lesson: Lesson, reword: Rewording) -> tuple[Moment, Lesson]:
    """Pass each text that a reader sees through `reword`."""
    # Pages that share a dataset still share it afterwards.
    renamed = cache(partial(_renamed, reword=reword))

    def revised(lab: Lab) -> Lab:
        return replace(lab, data=renamed(lab.data))

    pages = tuple(_reworded_page(page, reword) for page in lesson.pages)
    lesson = Lesson(reword(OF_A_LESSON, lesson.title), pages)
    return moment.revised(revised, pinned_too=True), lesson.revised(revised, pinned_too=True)


def _renamed(data: Dataset, reword: Rewording) -> Dataset:
    in_a_lesson = partial(reword, OF_A_LESSON)
    names = tuple(map(in_a_lesson, data.names))
    classes = replace(
        data.classes,
        positive=in_a_lesson(data.classes.positive),
        negative=in_a_lesson(data.classes.negative),
        names=tuple(map(in_a_lesson, data.classes.names)),
    )
    return replace(data, names=names, classes=classes)


def _reworded_page(page: Page, reword: Rewording) -> Page:
    in_a_lesson = partial(reword, OF_A_LESSON)
    # In Chinese, “Yes.” repeats the verb of its question.
    as_an_answer = partial(reword, f"{OF_A_LESSON}, in answer to: {page.prompt}")  # not translated
    return replace(
        page,
        title=in_a_lesson(page.title),
        caption=in_a_lesson(page.caption),
        suggestion=in_a_lesson(page.suggestion),
        prompt=in_a_lesson(page.prompt),
        choices=tuple(
            replace(choice, text=as_an_answer(choice.text), reason=in_a_lesson(choice.reason))
            for choice in page.choices
        ),
        answer=in_a_lesson(page.answer),
    )


def words_of(lab: Lab, lesson: Lesson) -> list[tuple[str, str]]:
    """Return each distinct pair of context and text that `reworded` would pass to `reword`."""
    found = [(OF_A_LESSON, lesson.title)]

    def note(context: str, text: str) -> str:
        found.append((context, text))
        return text

    for page in lesson.pages:
        _reworded_page(page, note)
    for data in dict.fromkeys(each.data for each in (lab, *lesson.labs)):
        _renamed(data, note)
    return list(dict.fromkeys(found))
