"""The scratch copy, which receives the edits when the lesson itself must not change."""

from dataclasses import replace

from PySide6.QtGui import QUndoStack

from perceptron_core.course.lesson import Lesson, Page
from perceptron_core.runs.lab import Lab
from perceptron_core.runs.moment import Moment, Revision

from .workbook import Contents, Workbook


class Scratch(Workbook):
    """A copy of a lesson that is being presented, of a built-in lesson, or of a homework set."""

    def __init__(self, history: QUndoStack, original: Lesson, built_in: str = "") -> None:
        super().__init__(history, original)
        self.built_in = built_in
        """The English title of a built-in lesson. Empty for a copy of the user's own file."""
        self._copy_of(original)

    def _copy_of(self, original: Lesson) -> None:
        self.original = original
        self._original_scenes = {page.key: page.moment for page in original.pages}

    def original_of(self, page: Page) -> Moment:
        """Return the page's original scene, or its current scene if the page was added here."""
        return self._original_scenes.get(page.key, page.moment)

    @property
    def authored(self) -> Lab | None:
        return self.original_of(self.page).lab if self.page else None

    def revise(self, revise: Revision, pinned_too: bool) -> None:
        super().revise(revise, pinned_too)
        self._copy_of(self.original.revised(revise, pinned_too))

    def translate(self, lesson: Lesson) -> None:
        """Switch to the same lesson in another language. Changed scenes are kept."""
        pages = tuple(
            new if old.moment is self.original_of(old) else new.with_moment(old.moment)
            for old, new in zip(self.lesson.pages, lesson.pages, strict=True)
        )
        self.contents = replace(lesson, pages=pages)
        self._copy_of(lesson)

    # What has been changed.

    def is_changed(self, page: Page) -> bool:
        """Return whether a page's points or settings have changed. Changes to views are ignored."""
        return not page.lab.is_same_as(self.original_of(page).lab)

    @property
    def is_rewritten(self) -> bool:
        """Whether pages have been added, moved, deleted or reworded, or the copy has been saved."""
        return bool(self.path) or not self.lesson.matches(self.original, _is_same_page)

    @property
    def has_changes(self) -> bool:
        return self.is_rewritten or any(map(self.is_changed, self.lesson.pages))

    @property
    def has_unsaved_edits(self) -> bool:
        """Whether there are unsaved changes to points or text.

        Until the copy has been saved, changed settings do not count, because they are easy to set
        again.
        """
        if self.path:
            return super().has_unsaved_edits
        return self.is_rewritten or any(
            not page.lab.data.has_rows_of(self.original_of(page).lab.data)
            for page in self.lesson.pages
        )

    def to_keep(self, keeps_originals: bool = False) -> Lesson:
        """Return the lesson with the changed points and settings.

        A student's problem is never replaced. Its changed version follows it as another page.
        """
        pages = []
        for page in self.lesson.pages:
            original = page.with_moment(self.original_of(page))
            if not self.is_changed(page):
                pages.append(original)
            elif page.student or keeps_originals:
                pages += [original, page.copy_with(page.moment)]
            else:
                pages.append(page)
        return replace(self.lesson, pages=tuple(pages))

    def to_recover(self) -> Contents:
        return self.lesson if self.built_in else self.to_keep(keeps_originals=True)


def _is_same_page(page: Page, other: Page) -> bool:
    return page.key is other.key and page.has_words_of(other)
