"""The Edit menu, and the toolbar's commands for points."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction

from perceptron_core.base.language import _
from perceptron_core.data.dataset import Classes
from perceptron_core.learning.settings.settings import Settings

from ...commands import clipboard
from ...state.model import Model
from ...views.canvas.legend import class_text
from ...widgets import without_mnemonic
from ..actions import Actions

_FURTHER_CLASSES = range(3, 11)
_LONGEST_NAME = 14


class EditMenu:
    """The Edit menu, with undo, the clipboard and commands for the selected point."""

    def __init__(
        self,
        actions: Actions,
        model: Model,
        tools: "PointTools",
        copy_stage: Callable[[], None],
        paste: Callable[[], None],
    ) -> None:
        session = model.session
        editor = model.editor
        history = session.document.history
        window = actions.window
        self.undo = actions.command(_("&Undo"), history.undo, "Ctrl+Z")
        self.redo = actions.command(_("&Redo"), history.redo, "Ctrl+Shift+Z", "Ctrl+Y")
        self.undo.setIconText(_("Undo"))
        actions.give_icon(self.undo, "undo")
        self.undo.setEnabled(False)
        self.redo.setEnabled(False)
        history.canUndoChanged.connect(self.undo.setEnabled)
        history.canRedoChanged.connect(self.redo.setEnabled)

        refuse = partial(session.noted.emit, _("Only text can be cut."))
        copy = partial(clipboard.copy, window, session, copy_stage)
        select_all = partial(clipboard.select_all, window)
        self.cut = actions.for_fields(_("Cu&t"), "Ctrl+X", lambda field: field.cut(), refuse)
        self.copy = actions.for_fields(_("C&opy"), "Ctrl+C", lambda field: field.copy(), copy)
        self.paste = actions.for_fields(_("&Paste"), "Ctrl+V", lambda field: field.paste(), paste)
        self.select_all = actions.for_fields(
            _("Select &All"), "Ctrl+A", lambda field: field.selectAll(), select_all
        )
        self.snap = actions.switch(
            _("&Snap to grid"), editor.toggle_snapping, lambda: editor.snaps, "G"
        )
        self.menu = actions.menu(
            _("&Edit"),
            [self.undo, self.redo],
            [self.cut, self.copy, self.paste, self.select_all],
            [tools.flip, tools.delete, self.snap],
        )


class PointTools(QObject):
    """Actions that choose what a click does, and that edit the selected point."""

    def __init__(self, actions: Actions, model: Model) -> None:
        super().__init__(actions)
        editor = model.editor
        self._document = model.session.document
        self._named: Classes | None = None

        def adding(label: int, *keys: str) -> QAction:
            choose = partial(editor.choose_class, label)
            tip = _("A click adds a point of this class")
            return actions.switch("", choose, partial(editor.adds, label), *keys, tip=tip)

        self.positive = adding(1, "1")
        self.negative = adding(-1, "2")
        self.further = {
            label: adding(label, str(label)) if label < 10 else adding(label)
            for label in _FURTHER_CLASSES
        }
        self.brush = actions.switch(
            _("Brush"),
            editor.toggle_brush,
            lambda: editor.brushes,
            "B",
            tip=_("Drag to add many points"),
        )
        self.steer = actions.switch(
            _("Steer"),
            editor.toggle_steering,
            lambda: editor.steers,
            "S",
            tip=_(
                "Drag w or the boundary to set the initial weights. Click a mistake to update on it"
            ),
        )
        self.flip = actions.command(_("Flip the selected point's label"), editor.flip, "F")
        self.delete = actions.command(
            _("Delete the selected point"), editor.delete, "Del", "Backspace"
        )
        self.clear = actions.command(
            _("Clear"), editor.clear, "Ctrl+Del", "Ctrl+Backspace", tip=_("Remove all points")
        )
        self._x0 = Settings().x0
        """The value of x₀ to restore when the bias is turned on. A preset may have set it."""
        self.bias = actions.switch(
            _("Bias"),
            self._toggle_bias,
            lambda: bool(self._document.lab.settings.x0),
            tip=_("Without a bias, the boundary passes through the origin"),
        )
        self._document.changed.connect(self._show_bias)
        actions.give_icon(self.positive, "positive", "positive")
        actions.give_icon(self.negative, "negative", "negative")
        actions.give_icon(self.brush, "brush")
        actions.give_icon(self.steer, "steer")
        self._document.changed.connect(self._name_classes)
        self._name_classes()

    def _toggle_bias(self) -> None:
        """Turn the bias on or off, and clear manual choices made for the old boundary."""
        settings = self._document.lab.settings
        self._x0 = settings.x0 or self._x0
        changed = settings.without_steering().changed(x0=0 if settings.x0 else self._x0)
        self._document.edit_settings(changed)

    def _show_bias(self) -> None:
        settings = self._document.lab.settings
        self.bias.setChecked(bool(settings.x0))
        self.bias.setEnabled(not settings.ruled_out("x0"))

    def _name_classes(self) -> None:
        classes = self._document.lab.data.classes
        if classes != self._named:
            self._named = classes
            tools = {1: self.positive, 2 if classes.names else -1: self.negative, **self.further}
            for label, action in tools.items():
                name = without_mnemonic(_tool_name(classes, label))
                action.setText(name)
                action.setIconText(name)


def _tool_name(classes: Classes, label: int) -> str:
    has_name = label <= len(classes.names) if classes.names else label <= 1
    if not has_name or (classes.names and classes.name(label).isdecimal()):
        number = classes.name(label) if has_name else label
        return _("Class {number}").format(number=number)
    name = " ".join(class_text(classes, label).split())
    most = _LONGEST_NAME if classes.names else _LONGEST_NAME + len("+1: ")
    return name if len(name) <= most + 1 else f"{name[:most]}…"
