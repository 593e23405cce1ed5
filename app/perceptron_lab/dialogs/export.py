"""The dialog used for all exports, with a preview."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QFontDatabase, QPixmap
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLabel,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QStackedWidget,
    QWidget,
)

from perceptron_core.base import parsers
from perceptron_core.base.errors import InputError
from perceptron_core.base.job import Job
from perceptron_core.base.language import N_, _, ngettext
from perceptron_core.base.phrases import joined

from ..export.figure import LARGEST_SIDE, SMALLEST_SIDE, Figure, Sheet, parse_type_size
from ..export.stills import DOTS_PER_INCH, PNG_RATIO, image
from ..export.subjects import (
    AS_TEXT,
    LESSON,
    PICTURES,
    STAGE,
    STILLS,
    TABLES,
    ExportOptions,
    Format,
    Subject,
)
from ..graphics.theme import Theme
from ..state.frame import Frame
from ..state.runner import Channel
from ..state.session import Session
from ..widgets import ErrorLabel, button, column, holding, row, text_label
from .basic import ok_and_cancel
from .details import DetailBoxes

_PREVIEW = QSize(520, 320)
_PREVIEW_ROWS = 30
_PREVIEW_LETTERS = 300  # characters per line
_WAIT_SECONDS = 0.1
_PIXELS_PER_UNIT = {N_("pixels"): 1, N_("cm"): DOTS_PER_INCH / 2.54, N_("inches"): DOTS_PER_INCH}
_SPEEDS = (0.25, 0.5, 1, 2, 5, 10, 100)
_SIZED = (*STILLS, Format.GIF)


class LessonPreview(NamedTuple):
    """The information about the open lesson that the dialog needs."""

    page_count: int
    first_slide: Callable[[Theme, Job], Sheet]


class SizeFields(QWidget):
    """Fields for a figure's width and height, with a choice of unit."""

    def __init__(self, changed: Callable[[], None]) -> None:
        super().__init__()
        self.across = QLineEdit()
        self.down = QLineEdit()
        self.unit = QComboBox()
        for control, name in (
            (self.across, _("Width")),
            (self.down, _("Height")),
            (self.unit, _("Unit")),
        ):
            control.setAccessibleName(name)
        for name, pixels in _PIXELS_PER_UNIT.items():
            self.unit.addItem(_(name), pixels)
        self.setLayout(row(self.across, text_label("×"), self.down, self.unit))
        self._last = QSize()
        self.is_typed = False
        for field in (self.across, self.down):
            field.textEdited.connect(self._note_typing)
            field.textEdited.connect(changed)
        self.unit.activated.connect(lambda: self.show_size(self._last))
        self.unit.activated.connect(changed)

    def _note_typing(self) -> None:
        self.is_typed = True

    def show_size(self, size: QSize) -> None:
        self._last = size
        for field, pixels in ((self.across, size.width()), (self.down, size.height())):
            field.setText(f"{pixels / self.unit.currentData():.4g}")

    def figure_size(self) -> QSize:
        pixels = self.unit.currentData()
        parse = parsers.between(round(SMALLEST_SIDE / pixels, 1), round(LARGEST_SIDE / pixels, 1))
        width, height = (
            round(parsers.named(field.accessibleName(), parse, field.text()) * pixels)
            for field in (self.across, self.down)
        )
        self._last = QSize(width, height)
        return self._last


class ExportDialog(QDialog):
    """A dialog for choosing what to export, and its format and appearance."""

    def __init__(
        self,
        parent: QWidget,
        session: Session,
        first: Subject,
        lesson: LessonPreview,
        save: Callable[[ExportOptions], None],
        copy: Callable[[ExportOptions], None],
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Export"))
        self._session = session
        self._lesson = lesson
        self._order: ExportOptions | None = None
        self._subjects: dict[int, Subject] = {}
        self.subjects = self._subject_list()
        self.format = QComboBox()
        self.size_fields = SizeFields(self._preview)
        self.type_size = QLineEdit(placeholderText=_("automatic"))
        self.type_size.setAccessibleName(_("Font size"))
        self.speed = _speed_choice()
        self.details = DetailBoxes(session.shown.hidden)
        self.is_dark = QCheckBox(_("Dark theme"))
        self.is_dark.setChecked(session.theme.is_dark)
        self.picture = QLabel(alignment=Qt.AlignmentFlag.AlignCenter, wordWrap=True)
        self.picture.setTextFormat(Qt.TextFormat.PlainText)
        self.picture.setAccessibleName(_("Preview"))
        self.text = QPlainTextEdit(readOnly=True, lineWrapMode=QPlainTextEdit.LineWrapMode.NoWrap)
        self.text.setAccessibleName(_("The first rows"))
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.remark = text_label()
        self.error_label = ErrorLabel()
        self.copy = button(
            _("Copy"), lambda: self._copy_and_close(copy), _("Put it on the clipboard")
        )
        buttons, self.ok = ok_and_cancel(self, _("Save…"))
        buttons.addButton(self.copy, QDialogButtonBox.ButtonRole.ActionRole)
        self._lay_out(buttons)

        self.subjects.currentRowChanged.connect(self._on_subject)
        self.format.activated.connect(self._preview)
        self.type_size.textEdited.connect(self._preview)
        self.speed.activated.connect(self._preview)
        self.details.clicked.connect(self._preview)
        self.is_dark.toggled.connect(self._preview)
        self.accepted.connect(lambda: self._order and save(self._order))
        session.results_changed.connect(self._preview)
        self.choose(first)

    def _subject_list(self) -> QListWidget:
        subjects = QListWidget()
        subjects.setAccessibleName(_("What to export"))
        has_pages = self._lesson.page_count > 0
        pictures = [*([LESSON] if has_pages else []), STAGE, *PICTURES.values()]
        for title, group in ((_("Pictures"), pictures), (_("Tables"), TABLES)):
            heading = QListWidgetItem(title, subjects)
            heading.setFlags(Qt.ItemFlag.NoItemFlags)
            heading.setFont(Theme().font(bold=True))
            for subject in group:
                self._subjects[subjects.count()] = subject
                subjects.addItem(f"  {_(subject.title)}")
        subjects.setFixedWidth(subjects.sizeHintForColumn(0) + 24)
        return subjects

    def _lay_out(self, buttons: QWidget) -> None:
        self._previews = QStackedWidget()
        self._previews.addWidget(self.picture)
        self._previews.addWidget(self.text)
        self._previews.setMinimumSize(_PREVIEW)
        self._type_row = holding(row(self.type_size, text_label(_("points"), wrap=False)))
        form = QFormLayout()
        form.addRow(_("Format"), self.format)
        form.addRow(_("Size"), self.size_fields)
        form.addRow(_("Font size"), self._type_row)
        form.addRow(_("Speed"), self.speed)
        form.addRow(_("Show"), self.details)
        form.addRow("", self.is_dark)
        self._form = form
        right = column(self._previews, self.remark, form, self.error_label, None)
        self.setLayout(column(row(self.subjects, right, spacing=12), buttons, margin=12))
        self.resize(800, 590)

    @property
    def subject(self) -> Subject:
        return self._subjects[self.subjects.currentRow()]

    def choose(self, subject: Subject) -> None:
        self.subjects.setCurrentRow(
            next(k for k, each in self._subjects.items() if each is subject)
        )

    def _on_subject(self) -> None:
        """Update the form when the user chooses what to export. Keep their size and format."""
        chosen = self.format.currentData()
        with QSignalBlocker(self.format):
            self.format.clear()
            for each in self.subject.formats:
                self.format.addItem(_(each.title), each)
        if chosen in self.subject.formats:
            self.format.setCurrentIndex(self.subject.formats.index(chosen))
        if not self.size_fields.is_typed:
            self.size_fields.show_size(Figure.of(self.subject.part, self._session.shown).size)
        self._preview()

    def _read_order(self) -> ExportOptions:
        chosen = self.format.currentData()
        theme = Theme(self.is_dark.isChecked())
        hidden = self.details.unticked
        if chosen not in _SIZED:
            return ExportOptions(self.subject, chosen, theme, hidden=hidden)
        if typed := self.type_size.text().strip():
            theme = theme.with_type_size(parsers.named(_("Font size"), parse_type_size, typed))
        size = self.size_fields.figure_size()
        return ExportOptions(self.subject, chosen, theme, size, self.speed.currentData(), hidden)

    def _preview(self) -> None:
        chosen = self.format.currentData()
        self._form.setRowVisible(self.size_fields, chosen in _SIZED)
        self._form.setRowVisible(self._type_row, chosen in _SIZED)
        self._form.setRowVisible(self.speed, chosen is Format.GIF)
        self._form.setRowVisible(self.is_dark, not self.subject.csv)
        self._form.setRowVisible(self.details, not (self.subject.csv or self.subject is LESSON))
        runner = self._session.runner
        runner.drop(Channel.PREVIEW)
        self._allow(None)
        try:
            order = self._read_order()
        except InputError as error:
            self.error_label.say(error.cause, self._session.theme)
            return
        self.error_label.say("", self._session.theme)
        self._say(_("Working…"))
        self._allow(order)
        work: Callable[[Job], Sheet | str] = partial(_preview_of, order, self._session.frame)
        if self.subject is LESSON:
            work = partial(self._lesson.first_slide, order.theme)
        runner.submit(
            Channel.PREVIEW, work, self._show, self._refuse, wait_seconds=_WAIT_SECONDS, quiet=True
        )

    def _allow(self, order: ExportOptions | None) -> None:
        self._order = order
        self.ok.setEnabled(order is not None)
        self.copy.setEnabled(order is not None and order.format in (*STILLS, *AS_TEXT))
        self.remark.setText(_remark(order, self._lesson.page_count) if order else "")

    def _show(self, preview: Sheet | str) -> None:
        if isinstance(preview, str):
            self.text.setPlainText(preview)
            self._previews.setCurrentWidget(self.text)
            return
        ratio = self.devicePixelRatioF()
        small = image(preview, 1.0).scaled(
            _PREVIEW * ratio,
            Qt.AspectRatioMode.KeepAspectRatio,
            Qt.TransformationMode.SmoothTransformation,
        )
        small.setDevicePixelRatio(ratio)
        self.picture.setPixmap(QPixmap.fromImage(small))
        self._previews.setCurrentWidget(self.picture)

    def _say(self, text: str) -> None:
        self.picture.setText(text)
        self._previews.setCurrentWidget(self.picture)

    def _refuse(self, error: InputError) -> None:
        self._allow(None)
        self._say(error.cause)

    def _copy_and_close(self, copy: Callable[[ExportOptions], None]) -> None:
        order = self._order
        self.reject()
        if order:
            copy(order)

    def done(self, result: int) -> None:
        self._session.runner.drop(Channel.PREVIEW)
        if self.isVisible():
            self._session.results_changed.disconnect(self._preview)
        super().done(result)


def _speed_choice() -> QComboBox:
    choice = QComboBox()
    choice.addItem(_("Automatic"), None)
    for speed in _SPEEDS:
        count = 1 if speed == 1 else 2  # a fraction takes the plural
        sentence = ngettext("{speed:g} update a second", "{speed:g} updates a second", count)
        if speed == _SPEEDS[0]:
            sentence = _("{speed:g} updates a second, with explanations")
        choice.addItem(sentence.format(speed=speed), speed)
    return choice


def _preview_of(order: ExportOptions, frame: Frame, job: Job) -> Sheet | str:
    """Return the picture, or else the table's first lines."""
    if not order.subject.csv:
        figure, completed = order.figure(frame, job)
        return figure.sheet(completed)
    if order.format in AS_TEXT:
        lines = order.text(frame).splitlines()[:_PREVIEW_ROWS]
    else:
        lines = order.subject.csv(frame, job).head(_PREVIEW_ROWS).splitlines()
    return "\n".join(line[:_PREVIEW_LETTERS] for line in lines)


def _remark(order: ExportOptions, page_count: int) -> str:
    if order.subject.csv:
        return _("The preview shows the first rows.")
    if order.subject is LESSON:
        sentence = ngettext("It has {count} page.", "It has {count} pages.", page_count)
        caution = _("A web lesson contains its answers, so use it for practice and not for exams.")
        is_web = order.format is Format.WEB_PAGE
        return joined(sentence.format(count=page_count), caution if is_web else "")
    if not order.size:
        return _("A single file that plays the run in any browser, even offline.")
    if order.format in (Format.PNG, Format.GIF):
        pixels = order.size * (PNG_RATIO if order.format is Format.PNG else 1)
        sentence = _("The file has {width:,} × {height:,} pixels.")
        if order.format is Format.PNG:
            sentence = _("For a sharp image, the size is doubled: {width:,} × {height:,} pixels.")
        return sentence.format(width=pixels.width(), height=pixels.height())
    centimetres = order.size.toSizeF() / _PIXELS_PER_UNIT["cm"]
    sentence = _("The image measures {width:.3g} × {height:.3g} cm and is sharp at any size.")
    return sentence.format(width=centimetres.width(), height=centimetres.height())
