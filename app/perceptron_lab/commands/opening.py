"""Opening files, examples and pasted tables."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QWidget

from perceptron_assets import EXAMPLES, FOLDER
from perceptron_core.base.disk import stamp_of
from perceptron_core.base.errors import ChoiceError, InputError
from perceptron_core.base.job import Job
from perceptron_core.base.language import N_, NP_, _, ngettext
from perceptron_core.base.phrases import as_sentences, joined
from perceptron_core.data.dataset import Dataset
from perceptron_core.data.generators import Recipe
from perceptron_core.files.columns.matching import read_test
from perceptron_core.files.lab_file import is_lab_file
from perceptron_core.files.tables.options import ReadOptions
from perceptron_core.files.tables.table import Table
from perceptron_core.learning.settings.declared import SPECS
from perceptron_core.learning.settings.settings import Settings
from perceptron_core.learning.spaces.classes import ClassRule
from perceptron_core.runs.lab import Lab
from perceptron_core.runs.moment import Moment, Shown

from ..bars.banner import Banner, Buttons
from ..dialogs.basic import Reply, ask, ask_to_open, present
from ..dialogs.forms import GenerateDialog
from ..dialogs.preview import PreviewDialog
from ..graphics.fonts import about_missing_font
from ..state.runner import Channel
from ..state.session import Session
from ..widgets import commit_typing
from ..workspace.sources import Opened, Source, example_source, open_file, opened_from
from ..workspace.workspace import Workspace
from .saving import Saving, remember

_WAIT_SECONDS = 0.15
_TEST_ANSWERS: dict[tuple[str, object], str] = {
    ("decimal", "point"): N_("Decimal point"),
    ("decimal", "comma"): N_("Decimal comma"),
    ("drop_incomplete", True): N_("Leave them out"),
}


class Files(QObject):
    """The commands that load points into the window."""

    def __init__(
        self,
        window: QWidget,
        session: Session,
        workspace: Workspace,
        banner: Banner,
        saving: Saving,
    ) -> None:
        super().__init__(window)
        self._window = window
        self._session = session
        self._document = session.document
        self._workspace = workspace
        self._banner = banner
        self._saving = saving

    @property
    def _own_lab(self) -> Lab:
        """The lab whose settings apply to newly opened points. It is never a built-in lesson."""
        lab = self._workspace.own.scene.lab
        if self._workspace.own.lesson.is_homework:  # its seed reveals every student's problem
            return replace(lab, settings=lab.settings.changed(seed=Settings().seed))
        return lab

    def new(self) -> None:
        self.show(Opened(Lab(), Moment(shown=Shown())))

    def ask_open(self) -> None:
        ask_to_open(self._window, _("Open data or a lab"), self.open_path)

    def open_path(
        self, path: Path, options: ReadOptions | None = None, settings: Settings | None = None
    ) -> None:
        if is_lab_file(path):
            self._load(partial(open_file, path, ReadOptions()))
        else:
            self.open_table(Source(path.name, path, options or ReadOptions()), settings)

    def open_example(self, name: str) -> None:
        wants_all = (
            self._own_lab.settings.multiclass is not ClassRule.OFF and EXAMPLES[name].classes
        )
        self.open_table(example_source(name, ReadOptions(all_classes=bool(wants_all))))

    def paste(self, text: str | None = None) -> None:
        text = QApplication.clipboard().text() if text is None else text
        if text.strip():
            self.open_table(Source(NP_("title", "Pasted points"), text.encode(errors="replace")))
        else:
            self._session.noted.emit(
                _("First copy a table that has feature columns and a label column.")
            )

    def open_table(
        self,
        source: Source,
        settings: Settings | None = None,
        preview: bool = False,
        then: Callable[[], None] = lambda: None,
    ) -> None:
        def read(job: Job) -> Opened | tuple[Table | None, str]:
            """Return the opened lab, or else the table read so far and a question for the user."""
            table = None
            try:
                table = source.table(job)
                return (table, "") if preview else opened_from(source, table)
            except ChoiceError as error:
                return table, error.question

        def arrive(result: Opened | tuple[Table | None, str]) -> None:
            if not isinstance(result, Opened):
                present(PreviewDialog(self._window, self._session, source, *result, arrive))
                return
            has_test = preview and self._document.lab.test
            test_file = self._workspace.current.test_file if has_test else None
            kept = self._own_lab.settings.fitted_to(result.lab.data.features)
            opened = replace(
                result,
                lab=replace(result.lab, settings=settings or kept, rule=self._own_lab.usable_rule),
            )
            opened = replace(opened, lab=opened.lab.with_data(opened.lab.data))
            self.show(opened, partial(self.load_test, *test_file) if test_file else then)

        def refuse(error: InputError) -> None:
            ask = partial(arrive, (None, str(error)))
            self._banner.error(
                str(error), {_("Choose how to read the file…"): ask} if can_be_read else {}
            )

        can_be_read = isinstance(source.origin, bytes) or stamp_of(source.origin) is not None
        self._session.runner.submit(Channel.OPEN, read, arrive, refuse, wait_seconds=_WAIT_SECONDS)

    def reopen_preview(self) -> None:
        if source := self._workspace.current.source:
            self.open_table(source, preview=True)

    def ask_generate(self) -> None:
        def generate(recipe: Recipe, settings: Settings) -> None:
            fitted, rule = settings.fitted_to(recipe.dimension), self._document.lab.usable_rule
            self._load(lambda job: Opened(replace(Lab.generated(recipe, fitted), rule=rule)))

        present(GenerateDialog(self._window, self._document.lab, generate))

    def show(self, opened: Opened, then: Callable[[], None] = lambda: None) -> None:
        """Show a lab that has already been read, after asking about unsaved work.

        The new lab is read first, so that a bad file does not affect the current one.
        """
        commit_typing(self._window)
        self._window.setFocus()  # so that the keys play the new run, and do not go to a text field
        workspace = self._workspace
        scratch = workspace.scratch
        is_saved_lab = opened.moment is not None
        if scratch and scratch.built_in and not (is_saved_lab or scratch.is_rewritten):
            self._saving.when_scratch_is_safe(partial(self._show_after_lesson, opened, then))
        elif workspace.page and not (is_saved_lab or workspace.lesson.is_homework):
            self._ask_for_page(opened, then)
        else:
            was_unsaved = any(workbook.is_unsaved for workbook in workspace.workbooks)
            keeps_pin = not (opened.moment and opened.moment.shown)
            self._saving.when_safe(partial(self._replace_all, opened, then, was_unsaved), keeps_pin)

    def _show_after_lesson(self, opened: Opened, then: Callable[[], None]) -> None:
        self._workspace.end_built_in()
        self.show(opened, then)

    def _ask_for_page(self, opened: Opened, then: Callable[[], None]) -> None:
        def bring(as_new_page: bool) -> None:
            earlier = self._own_lab.settings
            try:
                self._workspace.bring(opened, as_new_page)
            except InputError as error:
                self._session.report(error)
            else:
                self._finish(opened, earlier, then)

        ask(
            self._window,
            _("Points for the lesson"),
            _("Put these points on a new page, or replace the points on this page?"),
            Reply(_("Replace on this page"), partial(bring, as_new_page=False), True),
            Reply(_("New page"), partial(bring, as_new_page=True)),
        )

    def _replace_all(self, opened: Opened, then: Callable[[], None], was_unsaved: bool) -> None:
        if was_unsaved and opened.path and stamp_of(opened.path) != opened.stamp:
            self.open_path(opened.path)  # the user has just saved to this same file
            return
        earlier = Settings() if opened.moment else self._own_lab.settings
        is_pasted = bool(opened.source and isinstance(opened.source.origin, bytes))
        self._workspace.open(opened, can_be_had_again=not is_pasted)
        self._finish(opened, earlier, then)

    def _finish(self, opened: Opened, earlier: Settings, then: Callable[[], None]) -> None:
        origin = opened.source.origin if opened.source else opened.path
        is_example = isinstance(origin, Path) and origin.is_relative_to(FOLDER)
        if isinstance(origin, Path) and not is_example:
            remember(origin)
        self._announce(opened, earlier, is_example)
        then()

    def _announce(self, opened: Opened, earlier: Settings, is_example: bool) -> None:
        """Report how the file was read, and which earlier settings still apply."""
        notes = [] if is_example and not opened.credit else opened.lab.notes()
        texts = [*(note.text for note in notes), opened.credit]
        texts.append(about_missing_font(opened.words))
        if opened.lesson.pages and opened.contents is not opened.lesson:
            texts.append(
                _(
                    "This lab had points that did not belong to any page. "
                    "They are now on the last page."
                )
            )
        choices: dict[str, Callable[[], object]] = {}
        for note in notes:
            advised = note.advice.options if note.advice else {}
            for name in advised.keys() & SPECS.keys():
                change = partial(self._session.change_settings, **{name: advised[name]})
                advised_settings = self._document.lab.settings.changed(**{name: advised[name]})
                choices[_("Set {setting}").format(setting=advised_settings.describe(name))] = change
            if advised.keys() - SPECS.keys() or note.leaves_out_columns:
                choices[_("Change how it is read…")] = self.reopen_preview
        settings = self._document.lab.settings
        if kept := [
            settings.describe(name) for name in settings.unusual() if name in earlier.unusual()
        ]:
            texts += [_("These earlier settings still apply."), as_sentences(*kept)]
            reset = partial(self._document.edit_settings, Settings())
            choices[_("Reset settings")] = reset
        if lost := [
            earlier.describe(name) for name in earlier.unusual() if name not in settings.unusual()
        ]:
            texts += [
                _("These settings were reset, because they cannot be used with the new points."),
                as_sentences(*lost),
            ]
        if self._session.frame.pinned and not opened.moment:
            texts.append(_("An earlier run is still pinned for comparison."))
            choices[_("Unpin it")] = partial(self._document.pin, None)
        if text := joined(*texts):
            self._banner.note(text, choices)

    def ask_test(self) -> None:
        ask_to_open(self._window, _("Load test points"), self.load_test)

    def load_test(self, path: Path, options: ReadOptions | None = None) -> None:
        workbook = self._workspace.current
        number = workbook.number
        data = self._document.lab.data
        source = workbook.source
        if options is None:  # use the same options as for the training file
            options = source.options.of_table() if source else ReadOptions()

        def arrive(test: Dataset) -> None:
            is_same_lab = workbook is self._workspace.current and workbook.number == number
            if is_same_lab and test.features == self._document.lab.data.features:
                workbook.test_file = path, options
                self._document.edit(self._document.lab.with_test(test))
                loaded = ngettext(
                    "Loaded {count:,} test point.", "Loaded {count:,} test points.", len(test)
                ).format(count=len(test))
                self._session.noted.emit(joined(loaded, *(note.text for note in test.notes)))

        def refuse(error: InputError) -> None:
            """Show the error, with a button for each option that would resolve it."""
            retries: Buttons = {
                _(_TEST_ANSWERS[answer]): partial(self.load_test, path, options.following(advice))
                for advice in (error.advice if isinstance(error, ChoiceError) else ())
                for answer in advice.options.items() & _TEST_ANSWERS.keys()
            }
            self._banner.error(error.cause, retries)

        read = partial(read_test, path, data, options, None)
        self._session.runner.submit(Channel.OPEN, read, arrive, refuse, wait_seconds=_WAIT_SECONDS)

    def remove_test(self) -> None:
        self._document.edit(self._document.lab.with_test(None))

    def _load(self, work: Callable[[Job], Opened]) -> None:
        self._session.runner.submit(
            Channel.OPEN, work, self.show, self._session.report, wait_seconds=_WAIT_SECONDS
        )
