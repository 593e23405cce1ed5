"""Choosing a file, and choosing among buttons."""

from collections.abc import Callable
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

    def accept() -> None:
        path = Path(dialog.selectedFiles()[0])
        QSettings().setValue("folder", str(path.parent))
        chosen(path)

    dialog.accepted.connect(accept)
    return dialog


def ask_to_open(parent: QWidget, title: str, chosen: Callable[[Path], None]) -> None:
    # Course files often have no suffix at all.
    dialog = _file_dialog(parent, title, ["All files (*)", "Labs (*.plab)"], chosen)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    present(dialog)


def ask_to_save(
    parent: QWidget, title: str, name: str, suffixes: list[str], chosen: Callable[[Path], None]
) -> None:
    filters = {f"{suffix[1:].upper()} (*{suffix})": suffix for suffix in suffixes}
    dialog = _file_dialog(parent, title, list(filters), chosen)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffixes[0])
    dialog.selectFile(name + suffixes[0])
    dialog.filterSelected.connect(lambda selected: dialog.setDefaultSuffix(filters[selected]))
    present(dialog)


def ask_about_unsaved(
    parent: QWidget, question: str, save: Callable[[], None], discard: Callable[[], None]
) -> None:
    buttons = QMessageBox.StandardButton
    box = QMessageBox(
        QMessageBox.Icon.Question,
        "Unsaved work",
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
    text = f"{name} has changed on disk since it was opened here, perhaps in another window."
    box = QMessageBox(
        QMessageBox.Icon.Warning,
        "The file has changed",
        text,
        QMessageBox.StandardButton.Cancel,
        parent,
    )
    box.setTextFormat(Qt.TextFormat.PlainText)
    keep = box.addButton("Save under another name…", QMessageBox.ButtonRole.AcceptRole)
    replace = box.addButton("Overwrite it", QMessageBox.ButtonRole.DestructiveRole)
    box.setDefaultButton(keep)
    answers: dict[object, Callable[[], None]] = {keep: save_as, replace: overwrite}
    box.finished.connect(lambda: answers.get(box.clickedButton(), lambda: None)())
    present(box)


def ask_to_go_on(parent: QWidget, title: str, question: str, go_on: Callable[[], None]) -> None:
    buttons = QMessageBox.StandardButton
    box = QMessageBox(
        QMessageBox.Icon.Question, title, question, buttons.Ok | buttons.Cancel, parent
    )
    box.finished.connect(lambda answer: go_on() if buttons(answer) == buttons.Ok else None)
    present(box)
