"""File dialogs and message boxes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QMessageBox,
    QPushButton,
    QWidget,
)

from perceptron_core.base.language import _

_OTHER_SPELLINGS = {".txt": ".csv", ".dat": ".csv", ".htm": ".html"}


def present(dialog: QDialog) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()


def ok_and_cancel(dialog: QDialog, verb: str) -> tuple[QDialogButtonBox, QPushButton]:
    box = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel, dialog)
    ok = box.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
    ok.setDefault(True)
    box.accepted.connect(dialog.accept)
    box.rejected.connect(dialog.reject)
    return box, ok


def _file_dialog(
    parent: QWidget, title: str, filters: list[str], chosen: Callable[[Path], None]
) -> QFileDialog:
    dialog = QFileDialog(parent, title, str(QSettings().value("folder", "")))
    dialog.setNameFilters(filters)
    # Qt's Chinese translation lacks these two labels.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, _("Look &in:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, _("Files of &type:"))

    def accept() -> None:
        path = Path(dialog.selectedFiles()[0])
        QSettings().setValue("folder", str(path.parent))
        chosen(path)

    dialog.accepted.connect(accept)
    return dialog


def ask_to_open(parent: QWidget, title: str, chosen: Callable[[Path], None]) -> None:
    # Course files often have no suffix at all.
    filters = [f"{_('All files')} (*)", f"{_('Labs')} (*.plab)"]
    dialog = _file_dialog(parent, title, filters, chosen)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    present(dialog)


def ask_for_folder(parent: QWidget, title: str, chosen: Callable[[Path], None]) -> None:
    dialog = _file_dialog(parent, title, [], chosen)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    present(dialog)


def ask_to_save(
    parent: QWidget, title: str, name: str, suffix: str, chosen: Callable[[Path], None]
) -> None:
    def with_suffix(path: Path) -> None:
        """Add a missing suffix, which Qt omits if the name has a dot, as in “lecture 3.1”."""
        typed = path.suffix.lower()
        if _OTHER_SPELLINGS.get(typed, typed) == suffix:
            chosen(path)
            return
        whole = path.with_name(f"{path.name.rstrip('.')}{suffix}")
        if whole.exists():
            answer = Reply(_("Replace it"), partial(chosen, whole), is_destructive=True)
            ask(parent, title, _("{name} exists already.").format(name=whole.name), answer)
        else:
            chosen(whole)

    dialog = _file_dialog(parent, title, [f"{suffix[1:].upper()} (*{suffix})"], with_suffix)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(name + suffix)
    present(dialog)


@dataclass(frozen=True)
class Reply:
    """One possible answer to a question: a button's text and its callback."""

    text: str
    do: Callable[[], object]
    is_destructive: bool = False


def ask(parent: QWidget, title: str, question: str, *answers: Reply) -> None:
    """Ask a question, with a button for each answer and a Cancel button.

    A destructive answer is never the default, so Enter cannot choose it.
    """
    cancel = QMessageBox.StandardButton.Cancel
    roles = QMessageBox.ButtonRole
    box = QMessageBox(QMessageBox.Icon.Question, title, question, cancel, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setDefaultButton(cancel)
    actions: dict[object, Callable[[], object]] = {}
    for answer in answers:
        role = roles.DestructiveRole if answer.is_destructive else roles.AcceptRole
        button = box.addButton(answer.text, role)
        actions[button] = answer.do
        if not answer.is_destructive:
            box.setDefaultButton(button)
    box.finished.connect(lambda: actions.get(box.clickedButton(), lambda: None)())
    present(box)


def ask_about_unsaved(
    parent: QWidget, question: str, save: Callable[[], None], discard: Callable[[], None]
) -> None:
    buttons = QMessageBox.StandardButton
    box = QMessageBox(
        QMessageBox.Icon.Question,
        _("Unsaved work"),
        question,
        buttons.Save | buttons.Discard | buttons.Cancel,
        parent,
    )
    box.setTextFormat(Qt.TextFormat.PlainText)
    answers = {buttons.Save: save, buttons.Discard: discard}
    box.finished.connect(lambda answer: answers.get(buttons(answer), lambda: None)())
    present(box)


def ask_about_changed_file(
    parent: QWidget, name: str, overwrite: Callable[[], None], save_as: Callable[[], None]
) -> None:
    text = _("{name} has changed on disk since it was opened here, perhaps in another window.")
    answers = (
        Reply(_("Save under another name…"), save_as),
        Reply(_("Overwrite it"), overwrite, True),
    )
    ask(parent, _("The file has changed"), text.format(name=name), *answers)


def ask_to_go_on(parent: QWidget, title: str, question: str, go_on: Callable[[], None]) -> None:
    buttons = QMessageBox.StandardButton
    box = QMessageBox(
        QMessageBox.Icon.Question, title, question, buttons.Ok | buttons.Cancel, parent
    )
    box.finished.connect(lambda answer: go_on() if buttons(answer) == buttons.Ok else None)
    present(box)
