"""Editing of the current points, settings and views. Every change here can be undone."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Protocol, cast

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoGroup, QUndoStack

from perceptron_core.base.errors import InputError
from perceptron_core.data.dataset import Dataset
from perceptron_core.learning.settings.settings import Settings
from perceptron_core.runs.lab import Lab
from perceptron_core.runs.moment import Moment, Shown, ViewChanges

from .history import Edit, Patch

_GESTURES = ({"box"}, {"camera"})  # one zoom or turn makes many small changes to these


class SceneStore(Protocol):
    """The place where the scene is kept: a plain lab, or one page of a lesson."""

    history: QUndoStack
    scene: Moment
    number: int | None
    """The page that holds the scene, counted from 0. A plain lab has no page."""

    @property
    def authored(self) -> Lab | None:
        """The lab that the page's author wrote. A plain lab has none."""


class Document(QObject):
    """Editor of the current scene: its points, settings and views. Playback is never an edit."""

    changed = Signal()
    opened = Signal(object)
    """Emitted with the new `Moment` when another scene replaces this one."""
    view_edited = Signal(object)
    """Emitted with the `ViewChanges` when the view is edited."""
    pin_changed = Signal()
    settings_reset = Signal(object, object)
    """Emitted with the old and new settings when another kind of edit has changed them."""

    def __init__(self, parent: QObject, store: SceneStore) -> None:
        super().__init__(parent)
        self.history = QUndoGroup(self)
        self.store = store
        self._draft: Lab | None = None
        self._use(store)

    @property
    def scene(self) -> Moment:
        return self.store.scene

    @property
    def lab(self) -> Lab:
        return self._draft or self.scene.lab

    @property
    def has_draft(self) -> bool:
        return self._draft is not None

    @property
    def is_page(self) -> bool:
        return self.store.number is not None

    def open(self, store: SceneStore) -> None:
        """Show the store's current scene from its starting step."""
        self._use(store)
        self.opened.emit(self.scene)
        self.changed.emit()

    def _use(self, store: SceneStore) -> None:
        self.store = store
        self._draft = None
        self.history.addStack(store.history)
        self.history.setActiveStack(store.history)

    # Points and settings.

    def edit(self, lab: Lab, reports_resets: bool = False) -> None:
        old = self.scene
        new = old.with_lab(lab)
        self._draft = None
        self.store.scene = new
        if lab != old.lab:
            redo = partial(self._apply, Patch(old.lab, lab), new.shown)
            self._record(redo, partial(self._apply, Patch(lab, old.lab), old.shown))
        self.changed.emit()
        if reports_resets and lab.settings != old.lab.settings:
            self.settings_reset.emit(old.lab.settings, lab.settings)

    def edit_points(self, data: Dataset) -> None:
        self.edit(self.lab.with_data(data), reports_resets=True)

    def edit_settings(self, settings: Settings) -> None:
        """Apply the settings. Raise InputError if they conflict with the lab's test set."""
        try:
            lab = self.lab.with_settings(settings)
        except InputError:
            # If no problem can be found for the new seed, the points stay.
            lab = replace(self.lab, recipe=None).with_settings(settings)
        self.edit(lab)

    def draft(self, lab: Lab) -> None:
        """Show an edit that is still under way. The whole gesture is one step of undo."""
        self._draft = lab
        self.changed.emit()

    def keep_draft(self) -> None:
        if self._draft:
            self.edit(self._draft, reports_resets=self._draft.data is not self.scene.lab.data)

    def _apply(self, patch: Patch, shown: Shown | None) -> None:
        self._draft = None
        self.store.scene = replace(self.scene, lab=patch.applied_to(self.scene.lab), shown=shown)
        self.changed.emit()

    # The views and the pinned run. On a page they are content, so Undo takes them back.

    def edit_view(self, changes: ViewChanges, on_screen: Shown) -> None:
        """Change how the scene is shown. A scene that has no view yet starts from `on_screen`."""
        old = self.scene.shown
        new = replace(old or on_screen, **changes)
        has_a_view = bool(old or len(self.lab.data))  # a page of text has none
        if not (self.is_page and has_a_view and new != old):
            self.view_edited.emit(changes)
            return
        undone = cast(ViewChanges, {name: getattr(on_screen, name) for name in changes})
        redo = partial(self._put_view, new, changes)
        gesture = (self.store.number, *changes) if set(changes) in _GESTURES else None
        self._record(redo, partial(self._put_view, old, undone), gesture)
        redo()

    def _put_view(self, shown: Shown | None, changes: ViewChanges) -> None:
        self.store.scene = replace(self.scene, shown=shown)
        self.view_edited.emit(changes)

    def pin(self, lab: Lab | None) -> None:
        """Pin a run to compare with, or remove the pinned run."""
        if self.is_page:
            self._record(partial(self._put_pin, lab), partial(self._put_pin, self.scene.pinned))
        self._put_pin(lab)

    def _put_pin(self, lab: Lab | None) -> None:
        self.store.scene = replace(self.scene, pinned=lab)
        self.pin_changed.emit()

    # Undo.

    def _record(
        self, redo: Callable[[], None], undo: Callable[[], None], gesture: object = None
    ) -> None:
        number = self.store.number
        redo = partial(self._on_page, number, redo)
        undo = partial(self._on_page, number, undo)
        self.store.history.push(Edit(redo, undo, gesture))

    def _on_page(self, number: int | None, change: Callable[[], None]) -> None:
        if number != self.store.number:  # go to the page, so that the user sees the undo
            self.store.number = number
            self.open(self.store)
        change()
