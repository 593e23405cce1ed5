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
from perceptron_core.teaching.lesson import Moment, Shown

from ..bars.banner import Banner, Choices
from ..dialogs.basic import ask_to_go_on, ask_to_open, present
from ..dialogs.forms import GenerateDialog
from ..dialogs.preview import PreviewDialog
from ..graphics.fonts import about_missing_font
from ..state.runner import Channel
from ..state.session import Session
from ..state.sources import Opened, Source, example_source, open_file, opened_from
from ..widgets import commit_typing
from .saving import Saving, remember

_PATIENCE = 0.15
_TEST_ANSWERS: dict[tuple[str, object], str] = {
    ("decimal", "point"): N_("Decimal point"),
    ("decimal", "comma"): N_("Decimal comma"),
    ("drop_incomplete", True): N_("Leave them out"),
}


class Files(QObject):
    def __init__(self, window: QWidget, session: Session, banner: Banner, saving: Saving) -> None:
        super().__init__(window)
        self._window = window
        self._session = session
        self._document = session.document
        self._banner = banner
        self._saving = saving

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
            self._document.own.lab.settings.multiclass is not ClassRule.OFF
            and EXAMPLES[name].classes
        )
        self.open_table(example_source(name, ReadOptions(all_classes=bool(wants_all))))

    def paste(self, text: str | None = None) -> None:
        text = QApplication.clipboard().text() if text is None else text
        if text.strip():
            self.open_table(Source(NP_("title", "Pasted points"), text.encode(errors="replace")))
        else:
            self._session.noted.emit(_("Copy a table first: its features, and a label."))

    def open_table(
        self, source: Source, settings: Settings | None = None, preview: bool = False
    ) -> None:
        def read(job: Job) -> Opened | tuple[Table | None, str]:
            """Return the opened lab, or else the table so far and the question that it raises."""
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
            work = self._document.work
            test_file = work.origin.test_file if preview and work.lab.test else None
            kept = self._document.own.lab.settings.fitted_to(result.lab.data.features)
            opened = replace(
                result,
                lab=replace(
                    result.lab, settings=settings or kept, rule=self._document.own.lab.usable_rule
                ),
            )
            opened = replace(opened, lab=opened.lab.with_data(opened.lab.data))
            self.show(opened, lambda: self.load_test(*test_file) if test_file else None)

        def refuse(error: InputError) -> None:
            ask = partial(arrive, (None, str(error)))
            self._banner.error(str(error), {_("Reading options…"): ask} if can_be_read else {})

        can_be_read = isinstance(source.origin, bytes) or stamp_of(source.origin) is not None
        self._session.runner.submit(Channel.OPEN, read, arrive, refuse, patience=_PATIENCE)

    def reopen_preview(self) -> None:
        if source := self._document.work.origin.source:
            self.open_table(source, preview=True)

    def ask_generate(self) -> None:
        def generate(recipe: Recipe, settings: Settings) -> None:
            fitted, rule = settings.fitted_to(recipe.dimension), self._document.lab.usable_rule
            self._load(lambda job: Opened(replace(Lab.generated(recipe, fitted), rule=rule)))

        present(GenerateDialog(self._window, self._document.lab, generate))

    def show(self, opened: Opened, then: Callable[[], None] = lambda: None) -> None:
        """The new lab is read first, so that a bad file leaves the current one alone."""

        def replace_lab() -> None:
            if opened.path and stamp_of(opened.path) != opened.stamp and is_asked:
                self.open_path(opened.path)  # the answer was Save, and into this very file
                return
            earlier = self._document.own.lab.settings
            origin = opened.source.origin if opened.source else opened.path
            if lesson:
                self._document.bring(lesson, opened)
            else:
                self._document.open(opened, can_be_had_again=not isinstance(origin, bytes))
            is_example = isinstance(origin, Path) and origin.is_relative_to(FOLDER)
            if isinstance(origin, Path) and not is_example:
                remember(origin)
            self._announce(opened, Settings() if opened.moment else earlier, is_example)
            then()

        commit_typing(self._window)
        # A lesson's pages need other points, so only another lab takes its place.
        lesson = None if opened.moment else self._document.being_written
        is_asked = self._document.own.is_unsaved
        if lesson and lesson.has_loose_points:
            question = _(
                "Your own points are on no page of the lesson. Replace them? Undo brings them back."
            )
            ask_to_go_on(self._window, _("Points on no page"), question, replace_lab)
        elif lesson:
            replace_lab()
        else:
            self._saving.when_safe(
                replace_lab, keeps_pin=not (opened.moment and opened.moment.shown)
            )

    def _announce(self, opened: Opened, earlier: Settings, is_example: bool) -> None:
        """What was decided about the file, and which settings stay from before."""
        notes = [] if is_example and not opened.credit else opened.lab.notes()
        texts = [*(note.text for note in notes), opened.credit]
        texts.append(about_missing_font(opened.words))
        choices: dict[str, Callable[[], object]] = {}
        for note in notes:
            advised = note.advice.options if note.advice else {}
            for name in advised.keys() & SPECS.keys():
                change = partial(self._session.change_settings, **{name: advised[name]})
                advised_settings = self._document.lab.settings.changed(**{name: advised[name]})
                choices[_("Set {setting}").format(setting=advised_settings.told(name))] = change
            if advised.keys() - SPECS.keys() or note.leaves_out_columns:
                choices[_("Read it otherwise…")] = self.reopen_preview
        settings = self._document.lab.settings
        if kept := [
            settings.told(name) for name in settings.unusual() if name in earlier.unusual()
        ]:
            texts += [_("Still set from before."), as_sentences(*kept)]
            reset = partial(self._document.edit_settings, Settings())
            choices[_("Reset settings")] = reset
        if lost := [
            earlier.told(name) for name in earlier.unusual() if name not in settings.unusual()
        ]:
            texts += [_("Reset, as these points rule it out."), as_sentences(*lost)]
        if self._session.frame.pinned and not opened.moment:
            texts.append(_("A run is still pinned."))
            choices[_("Unpin it")] = partial(self._session.adjust, pinned=None)
        if text := joined(*texts):
            self._banner.note(text, choices)

    def ask_test(self) -> None:
        ask_to_open(self._window, _("Load test points"), self.load_test)

    def load_test(self, path: Path, options: ReadOptions | None = None) -> None:
        work = self._document.work
        data = self._document.lab.data
        opening = work.openings
        source = work.origin.source
        if options is None:  # it is read as the training file was
            options = source.options.of_table() if source else ReadOptions()

        def arrive(test: Dataset) -> None:
            is_same_lab = work is self._document.work and work.openings == opening
            if is_same_lab and test.features == self._document.lab.data.features:
                work.origin = replace(work.origin, test_file=(path, options))
                self._document.edit(replace(self._document.lab, test=test))
                loaded = ngettext(
                    "Loaded {count:,} test point.", "Loaded {count:,} test points.", len(test)
                ).format(count=len(test))
                self._session.noted.emit(joined(loaded, *(note.text for note in test.notes)))

        def refuse(error: InputError) -> None:
            """Where one answer would settle it, offer that answer."""
            retries: Choices = {
                _(_TEST_ANSWERS[answer]): partial(self.load_test, path, options.following(advice))
                for advice in (error.advice if isinstance(error, ChoiceError) else ())
                for answer in advice.options.items() & _TEST_ANSWERS.keys()
            }
            self._banner.error(error.cause, retries)

        read = partial(read_test, path, data, options, None)
        self._session.runner.submit(Channel.OPEN, read, arrive, refuse, patience=_PATIENCE)

    def remove_test(self) -> None:
        self._document.edit(replace(self._document.lab, test=None))

    def _load(self, work: Callable[[Job], Opened]) -> None:
        self._session.runner.submit(
            Channel.OPEN, work, self.show, self._session.report, patience=_PATIENCE
        )
