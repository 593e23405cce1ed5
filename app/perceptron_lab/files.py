"""Opening and saving, without ever losing what the user has made."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QSettings
from PySide6.QtWidgets import QApplication, QWidget

from perceptron_assets import FOLDER
from perceptron_core.decimals import counted
from perceptron_core.errors import ChoiceError, InputError
from perceptron_core.formats.choose import Reading, ReadOptions
from perceptron_core.formats.lab_file import SUFFIX, is_lab_file, write_lab
from perceptron_core.formats.matching import read_test
from perceptron_core.formats.table import Table
from perceptron_core.generators import Recipe
from perceptron_core.job import Job
from perceptron_core.lab import Lab
from perceptron_core.settings import SPECS, Settings

from .dialogs.basic import ask_about_unsaved, ask_to_open, ask_to_save, present
from .dialogs.forms import GenerateDialog
from .dialogs.preview import PreviewDialog
from .panels.banner import Banner
from .sources import Opened, Source, example_source, open_file, opened_from
from .state.document import Work
from .state.session import Session

_RECENT = 8
_PATIENCE = 0.15
Then = Callable[[], None]


def recent_files() -> list[str]:
    return [str(path) for path in QSettings().value("recent", [], list)]  # type: ignore[attr-defined]


def _remember(path: Path) -> None:
    latest = str(path.resolve())
    QSettings().setValue("recent", list(dict.fromkeys([latest, *recent_files()]))[:_RECENT])


class Files(QObject):
    def __init__(self, window: QWidget, session: Session, banner: Banner) -> None:
        super().__init__(window)
        self._window, self._session, self._banner = window, session, banner
        self._document = session.document

    def when_safe(self, then: Then) -> None:
        """Go on at once if nothing is unsaved, and otherwise once the user has said so."""
        if self._document.own.is_unsaved:
            self._document.take_back()  # show what the question is about
            ask_about_unsaved(self._window, lambda: self.save(then), then)
        else:
            then()

    def new(self) -> None:
        self.show(Opened(Lab()))

    def ask_open(self) -> None:
        ask_to_open(self._window, "Open data or a lab", self.open_path)

    def open_path(
        self, path: Path, options: ReadOptions | None = None, settings: Settings | None = None
    ) -> None:
        if is_lab_file(path):
            self._load(partial(open_file, path, ReadOptions()))
        else:
            self.open_table(Source(path.name, path, options or ReadOptions()), settings)

    def open_example(self, name: str) -> None:
        self.open_table(example_source(name))

    def paste(self, text: str | None = None) -> None:
        text = QApplication.clipboard().text() if text is None else text
        if text.strip():
            self.open_table(Source("Pasted points", text.encode(errors="replace")))
        else:
            self._session.noted.emit("Copy a table first: its features, and a label.")

    def open_table(
        self, source: Source, settings: Settings | None = None, preview: bool = False
    ) -> None:
        def read(job: Job) -> Opened | Table:
            table = source.table(job)
            try:
                return table if preview else opened_from(source, table)
            except ChoiceError:
                return table

        def arrive(result: Opened | Table) -> None:
            if isinstance(result, Table):
                present(PreviewDialog(self._window, self._session, source, result, arrive))
                return
            work = self._document.work
            test_file = work.test_file if preview and work.lab.test else None
            kept = self._document.own.lab.settings.fitted_to(result.lab.data.features)
            opened = replace(result, lab=replace(result.lab, settings=settings or kept))
            self.show(opened, lambda: self.load_test(*test_file) if test_file else None)

        def refuse(error: InputError) -> None:
            self._explain(
                error,
                source.options,
                lambda options: self.open_table(replace(source, options=options), settings),
            )

        self._session.runner.submit("open", read, arrive, refuse, patience=_PATIENCE)

    def reopen_preview(self) -> None:
        if source := self._document.work.source:
            self.open_table(source, preview=True)

    def ask_generate(self) -> None:
        def generate(recipe: Recipe, settings: Settings) -> None:
            self._load(lambda job: Opened(Lab.generated(recipe, settings.fitted_to(2))))

        present(GenerateDialog(self._window, self._document.lab, generate))

    def show(self, opened: Opened, then: Then = lambda: None) -> None:
        """The new lab is read first, so that a bad file leaves the current one alone."""

        def replace_lab() -> None:
            earlier = self._document.own.lab.settings.unusual()
            origin = opened.source.origin if opened.source else opened.path
            self._document.open(opened, can_be_had_again=not isinstance(origin, bytes))
            is_example = isinstance(origin, Path) and origin.is_relative_to(FOLDER)
            if isinstance(origin, Path) and not is_example:
                _remember(origin)
            notes = [] if is_example and len(opened.notes) == 1 else opened.notes
            self._announce(notes, earlier if opened.source else {})
            then()

        self.when_safe(replace_lab)

    def _announce(self, notes: list[str], earlier: dict[str, Any]) -> None:
        """Settings stay when other points are opened, which must not come as a surprise."""
        settings = self._document.lab.settings.unusual()
        kept = [
            f"{SPECS[name].title} {value}" for name, value in settings.items() if name in earlier
        ]
        if kept:
            reset = partial(self._document.edit_settings, "Reset settings", Settings())
            text = " ".join([*notes, f"Still set: {', '.join(kept)}."])
            self._banner.note(text, {"Reset settings": reset})
        elif notes:
            self._banner.note(" ".join(notes))

    def ask_test(self) -> None:
        ask_to_open(self._window, "Load test points", self.load_test)

    def load_test(self, path: Path, options: ReadOptions | None = None) -> None:
        work, options = self._document.work, options or ReadOptions()
        data, opening = work.lab.data, work.openings

        def arrive(reading: Reading) -> None:
            is_same_lab = work is self._document.work and work.openings == opening
            if is_same_lab and reading.data.features == work.lab.data.features:
                work.test_file = path, options
                self._document.edit("Load test points", replace(work.lab, test=reading.data))
                loaded = f"Loaded {counted(len(reading.data), 'test point')}."
                self._session.noted.emit(" ".join([loaded, *reading.notes]))

        def refuse(error: InputError) -> None:
            self._explain(error, options, partial(self.load_test, path))

        read = partial(read_test, path, data, options)
        self._session.runner.submit("open", read, arrive, refuse, patience=_PATIENCE)

    def remove_test(self) -> None:
        self._document.edit("Remove test points", replace(self._document.lab, test=None))

    def save(self, then: Then = lambda: None) -> None:
        work = self._document.work
        if work.path:
            self._write(work, work.path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Then = lambda: None) -> None:
        work = self._document.work

        def write(path: Path) -> None:
            if is_lab_file(path):
                self._write(work, path, then)
            elif (named := path.with_name(path.name + SUFFIX)).exists():
                self._session.failed.emit(
                    f"Not saved: {named.name} exists. Choose it to replace it."
                )
            else:
                self._write(work, named, then)

        name = work.path.stem if work.path else "lab"
        ask_to_save(self._window, "Save the lab", name, [SUFFIX], write)

    def _write(self, work: Work, path: Path, then: Then) -> None:
        lab, opening = work.lab, work.openings

        def done(_: None) -> None:
            _remember(path)
            if work.openings == opening:  # or else the file belongs to a lab that has been closed
                self._document.mark_saved(work, lab, path)
            self._session.noted.emit(f"Saved {path.name}.")
            if not work.is_unsaved:
                then()

        write = partial(write_lab, lab, self._session.playback.t, path)
        self._session.runner.submit(
            "save", write, done, self._session.report, supersede=False, patience=_PATIENCE
        )

    def _load(self, work: Callable[[Job], Opened]) -> None:
        self._session.runner.submit(
            "open", work, self.show, self._session.report, patience=_PATIENCE
        )

    def _explain(
        self, error: InputError, options: ReadOptions, retry: Callable[[ReadOptions], None]
    ) -> None:
        """Where one answer would settle it, offer that answer."""
        option = error.option if isinstance(error, ChoiceError) else ""
        answers = {}
        if option == "decimal":
            answers = {
                f"Decimal {mark}": replace(options, decimal=mark) for mark in ("point", "comma")
            }
        elif option == "drop_incomplete":
            answers = {"Leave them out": replace(options, drop_incomplete=True)}
        self._banner.error(
            str(error), {text: partial(retry, each) for text, each in answers.items()}
        )
