"""Saving labs, and the prompts that prevent the loss of unsaved work."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QSettings
from PySide6.QtWidgets import QWidget

from perceptron_core.base.disk import Stamp, is_same_file, real_path, stamp_of
from perceptron_core.base.errors import InputError
from perceptron_core.base.job import Job
from perceptron_core.base.language import _
from perceptron_core.base.phrases import joined
from perceptron_core.data.dataset import Dataset
from perceptron_core.files.lab_file import SUFFIX

from ..dialogs.basic import Reply, ask, ask_about_changed_file, ask_about_unsaved, ask_to_save
from ..state.runner import Channel
from ..state.session import Session
from ..workspace.privacy import to_share, unseen_points
from ..workspace.workbook import Contents, Workbook, write_contents
from ..workspace.workspace import Workspace

_RECENT = 8
_WAIT_SECONDS = 0.15
Then = Callable[[], None]


def _do_nothing() -> None:
    pass


@dataclass(frozen=True)
class _SaveRequest:
    """A request to save, with the user's answers to the prompts about it."""

    workbook: Workbook
    contents: Contents
    path: Path
    then: Then
    agreed: list[Dataset]
    """Points that are not shown, but which the user has allowed into this file."""
    replaces: Stamp = None
    """Identifies a newer version of the file on disk, which the user has agreed to overwrite."""


def recent_files() -> list[str]:
    return [str(path) for path in QSettings().value("recent", [], list)]  # type: ignore[attr-defined]


def remember(path: Path) -> None:
    latest = str(real_path(path))
    QSettings().setValue("recent", list(dict.fromkeys([latest, *recent_files()]))[:_RECENT])


class Saving(QObject):
    """The Save commands, and the prompts that are shown before anything is closed."""

    def __init__(self, window: QWidget, session: Session, workspace: Workspace) -> None:
        super().__init__(window)
        self._window = window
        self._session = session
        self._workspace = workspace

    # Before something is closed.

    def when_safe(self, then: Then, keeps_pin: bool = False) -> None:
        """Call `then` once everything that is open has been saved or discarded."""
        self.when_scratch_is_safe(partial(self._when_own_is_safe, then, keeps_pin))

    def _when_own_is_safe(self, then: Then, keeps_pin: bool) -> None:
        own = self._workspace.own
        if own.has_unsaved_edits:
            question = _("Save your lesson first?") if own.page else _("Save your points first?")
        elif own.has_unsaved_pin and not keeps_pin:
            question = _("The points of the pinned run are not saved in any file. Save them first?")
        else:
            then()
            return
        self._workspace.end_built_in()  # show what the question is about
        ask_about_unsaved(self._window, question, partial(self._save, own, then), then)

    def when_scratch_is_safe(self, then: Then) -> None:
        """Call `then` once the changes in the scratch copy have been saved or discarded."""
        workspace = self._workspace
        scratch = workspace.scratch
        if not (scratch and scratch.is_unsaved):
            then()
            return

        def save() -> None:
            if not scratch.built_in:
                workspace.keep_scratch()
            self._save(workspace.saved_file, then)

        def discard() -> None:
            workspace.discard_scratch()
            then()

        ask_about_unsaved(self._window, self._about_scratch(), save, discard)

    def when_presentation_can_end(self, end: Then) -> None:
        workspace = self._workspace
        if not (workspace.ends_with_the_presentation and workspace.current.is_unsaved):
            end()
            return

        def keep() -> None:
            workspace.keep_scratch()
            end()

        answers = Reply(_("Keep the changes"), keep), Reply(_("Discard them"), end, True)
        ask(self._window, _("Unsaved work"), self._about_scratch(), *answers)

    def _about_scratch(self) -> str:
        workspace = self._workspace
        if workspace.built_in:
            sentence = _("You have changed the lesson “{name}”. Save your own copy of it?")
            return sentence.format(name=workspace.lesson.title)
        if workspace.own.lesson.is_homework:
            return _(
                "You have changed this homework set. Keep the changes? A changed problem is added "
                "as an extra page, and marking still uses the problem that was handed out."
            )
        return _("You changed the lesson during the presentation. Keep the changes in the lesson?")

    # Saving.

    def save(self) -> None:
        self._settle_scratch(partial(self._save, self._workspace.saved_file, _do_nothing))

    def save_as(self) -> None:
        self._settle_scratch(partial(self._save_as, self._workspace.saved_file, _do_nothing))

    def _settle_scratch(self, save: Then) -> None:
        """Ask whether to keep the scratch copy's changes, and then save.

        A save must not omit changes that are on the screen, unless the user agrees.
        """
        workspace = self._workspace
        scratch = workspace.scratch
        if not scratch or scratch.built_in or not scratch.has_changes:
            save()
            return

        def keep_and_save() -> None:
            workspace.keep_scratch()
            save()

        answers = Reply(_("Save without them"), save), Reply(_("Keep and save"), keep_and_save)
        ask(self._window, _("Save the lab"), self._about_scratch(), *answers)

    def _save(self, workbook: Workbook, then: Then) -> None:
        if workbook.path:
            self._save_to(workbook, then, workbook.agreed, workbook.path)
        else:
            self._save_as(workbook, then)

    def _save_as(self, workbook: Workbook, then: Then) -> None:
        """Ask for a path and save there.

        Permission to include hidden points in one file does not apply to another file.
        """
        title = re.sub(r"\W+", " ", workbook.lesson.title).strip()
        name = workbook.path.stem if workbook.path else title or "lab"
        chosen = partial(self._save_to, workbook, then, [])
        ask_to_save(self._window, _("Save the lab"), name, SUFFIX, chosen)

    def _save_to(self, workbook: Workbook, then: Then, agreed: list[Dataset], path: Path) -> None:
        request = _SaveRequest(workbook, self._workspace.contents_of(workbook), path, then, agreed)
        unseen = unseen_points(request.contents, agreed)
        if not unseen:
            self._write(request)
            return
        question = _(
            "A pinned run uses points from one of your data files, and these points are not "
            "shown. If the pinned run is saved, anyone who gets {name} can read them."
        )
        with_pin = partial(self._write, replace(request, agreed=[*agreed, *unseen]))
        ask(
            self._window,
            _("Save the lab"),
            question.format(name=path.name),
            Reply(_("Include the pinned run"), with_pin, is_destructive=True),
            Reply(_("Save without it"), partial(self._write, request)),
        )

    def _write(self, request: _SaveRequest) -> None:
        workbook, path = request.workbook, request.path
        shared = to_share(request.contents, unseen_points(request.contents, request.agreed))
        is_own_file = bool(workbook.path and is_same_file(path, workbook.path))

        def write(job: Job) -> Stamp:
            """Write the file. If another program has changed it, return its new `Stamp` instead.

            Saves run one at a time, so the previous save has finished.
            """
            found = stamp_of(path)
            if is_own_file and found not in (None, workbook.stamp, request.replaces):
                return found
            write_contents(shared, path, job)
            workbook.stamp = stamp_of(path)
            return None

        def done(obstacle: Stamp) -> None:
            if obstacle:
                overwrite = partial(self._write, replace(request, replaces=obstacle))
                save_as = partial(self._save_as, workbook, request.then)
                ask_about_changed_file(self._window, path.name, overwrite, save_as)
            else:
                self._finish(request, shared)

        failed = partial(self._report_failure, request)
        self._session.runner.submit(
            Channel.SAVE, write, done, failed, supersede=False, wait_seconds=_WAIT_SECONDS
        )

    def _finish(self, request: _SaveRequest, shared: Contents) -> None:
        workbook = request.workbook
        remember(request.path)
        workbook.mark_saved(request.contents, request.path, shared.labs)
        workbook.agreed = request.agreed
        self._workspace.changed.emit()
        report = _("Saved {name}.").format(name=request.path.name)
        if any(lab.rule for lab in shared.labs):
            report = joined(
                report, _("Lab files do not contain code, so only the name of your rule was saved.")
            )
        self._session.noted.emit(report)
        if not workbook.has_unsaved_edits:  # there may have been edits during the write
            request.then()

    def _report_failure(self, request: _SaveRequest, error: InputError) -> None:
        text = joined(_("Your work has not been saved."), error.cause)
        save_as = partial(self._save_as, request.workbook, request.then)
        ask(self._window, _("Saving failed"), text, Reply(_("Save under another name…"), save_as))
