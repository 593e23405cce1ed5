"""The manual, in a window of its own beside the work."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from PySide6.QtCore import QRegularExpression, QSignalBlocker, Qt, QUrl
from PySide6.QtGui import (
    QDesktopServices,
    QImage,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
)
from PySide6.QtWidgets import QDialog, QListWidget, QTextBrowser, QWidget

from perceptron_assets import MANUAL
from perceptron_core.base.language import N_, _

from ..widgets import row

PAGES = {
    "getting-started.md": N_("Getting started"),
    "tour.md": N_("Tour"),
    "teaching.md": N_("Views and lectures"),
    "lessons.md": N_("Lessons"),
    "checking.md": N_("Checking your answer"),
    "homework.md": N_("Homework"),
    "exercises.md": N_("Exercises"),
    "own-rule.md": N_("Your own rule"),
    "mathematics.md": N_("Mathematics"),
    "files.md": N_("Opening your data"),
    "file-formats.md": N_("Exported files and labs"),
    "command-line.md": N_("Command line"),
    "python.md": N_("Python"),
    "languages.md": N_("Languages"),
    "performance.md": N_("Speed and limits"),
    "installing.md": N_("Installing"),
}
_PICTURE_WIDTH = 720
_PARAGRAPH_GAP = 0.5  # in lines
_HEADING_GAP = 1.2
_LANGUAGE = QTextFormat.Property.BlockCodeLanguage
_SUBSCRIPT = QRegularExpression(r"(?<=\bw)_(\{.*?\}|[ft]\b)")


class _Browser(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        """Shrink a picture to fit the page. Qt would do it without smoothing, and lose strokes."""
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return super().loadResource(kind, name)
        picture = QImage(str(MANUAL / "images" / QUrl(name).fileName()))
        ratio = self.devicePixelRatioF()
        width = round(min(picture.width(), _PICTURE_WIDTH) * ratio)
        picture = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        picture.setDevicePixelRatio(ratio)
        return picture

    def set_subscripts(self) -> None:
        """Turn w_t and w_{t−1} into subscripts, except in code."""
        lowered = QTextCharFormat()
        lowered.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignSubScript)
        found = QTextCursor()
        while not (found := self.document().find(_SUBSCRIPT, found)).isNull():
            if not (found.charFormat().fontFixedPitch() or found.blockFormat().nonBreakableLines()):
                lowered.setFont(found.charFormat().font())
                found.insertText(found.selectedText().strip("_{}"), lowered)

    def set_spacing(self) -> None:
        """Separate the paragraphs. Qt leaves no gap if the font's size is given in pixels."""
        for block in self.blocks():
            cursor, style = QTextCursor(block), block.blockFormat()
            previous = block.previous().blockFormat()
            language = style.property(_LANGUAGE)
            continues_code = language and language == previous.property(_LANGUAGE)
            if cursor.currentTable() or continues_code:
                continue
            lines = _HEADING_GAP if style.headingLevel() else _PARAGRAPH_GAP
            style.setTopMargin(lines * self.fontMetrics().height())
            cursor.setBlockFormat(style)

    def blocks(self) -> Iterator[QTextBlock]:
        block = self.document().begin()
        while block.isValid():
            yield block
            block = block.next()


class Manual(QDialog):
    """A list of the manual's pages, beside the text of one."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Perceptron Lab's manual"))
        self.contents = QListWidget()
        self.contents.setAccessibleName(_("Contents"))
        self.contents.addItems([_(title) for title in PAGES.values()])
        self.contents.setFixedWidth(self.contents.sizeHintForColumn(0) + 24)
        self.text = _Browser(openLinks=False)
        self.text.setAccessibleName(_("Manual"))
        self.setLayout(row(self.contents, self.text, margin=6))
        self.resize(940, min(680, self.screen().availableSize().height() - 80))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.contents.currentRowChanged.connect(lambda place: self._open(list(PAGES)[place]))
        self.text.anchorClicked.connect(self._follow)
        self.contents.setCurrentRow(0)

    def _open(self, name: str) -> None:
        with QSignalBlocker(self.contents):
            self.contents.setCurrentRow(list(PAGES).index(name))
        self.text.setMarkdown((MANUAL / name).read_text("utf-8"))
        self.text.set_subscripts()
        self.text.set_spacing()

    def _follow(self, link: QUrl) -> None:
        name = Path(link.path()).name
        if link.scheme() == "https":
            QDesktopServices.openUrl(link)
            return
        if name in PAGES:
            self._open(name)
        elif name:
            return
        for block in self.text.blocks():  # Qt gives Markdown's headings no anchors
            if block.blockFormat().headingLevel() and _anchor_of(block.text()) == link.fragment():
                top = self.text.document().documentLayout().blockBoundingRect(block).top()
                self.text.verticalScrollBar().setValue(round(top))


def _anchor_of(heading: str) -> str:
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
