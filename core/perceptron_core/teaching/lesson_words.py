"""Finds and replaces the words of a lesson, so that its scenes exist once for all languages."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from ..data.dataset import Dataset
from ..runs.lab import Lab
from .lesson import Lesson, Moment, Page

Rewording = Callable[[str], str]


def reworded(moment: Moment, lesson: Lesson, reword: Rewording) -> tuple[Moment, Lesson]:
    """Pass each text that a reader sees through `reword`."""

    @cache  # so that the pages which share their points go on sharing them
    def renamed(data: Dataset) -> Dataset:
        classes = replace(
            data.classes,
            positive=reword(data.classes.positive),
            negative=reword(data.classes.negative),
            names=tuple(map(reword, data.classes.names)),
        )
        return replace(data, names=tuple(map(reword, data.names)), classes=classes)

    def revised(lab: Lab) -> Lab:
        return replace(lab, data=renamed(lab.data))

    pages = tuple(_reworded_page(page, reword) for page in lesson.pages)
    lesson = Lesson(reword(lesson.title), pages)
    return moment.revised(revised, pinned_too=True), lesson.revised(revised, pinned_too=True)


def _reworded_page(page: Page, reword: Rewording) -> Page:
    return replace(
        page,
        title=reword(page.title),
        caption=reword(page.caption),
        suggestion=reword(page.suggestion),
        prompt=reword(page.prompt),
        choices=tuple(
            replace(choice, text=reword(choice.text), reason=reword(choice.reason))
            for choice in page.choices
        ),
        answer=reword(page.answer),
    )


def words_of(lab: Lab, lesson: Lesson) -> list[str]:
    """Return each text that `reworded` would pass on, once."""
    found = {lesson.title: lesson.title}
    for page in lesson.pages:
        _reworded_page(page, lambda text: found.setdefault(text, text))
    for data in dict.fromkeys(each.data for each in (lab, *lesson.labs)):
        names = (*data.names, data.classes.positive, data.classes.negative, *data.classes.names)
        found.update(zip(names, names, strict=True))
    return list(found)
