"""The dialog for editing the text of a page, with a preview."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from PySide6.QtCore import QSize, QTimer
from PySide6.QtGui import QKeySequence, QPixmap, QShortcut
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QFormLayout,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

from perceptron_core.base import limits, parsers
from perceptron_core.base.errors import InputError
from perceptron_core.base.job import UNWATCHED
from perceptron_core.base.language import N_, _
from perceptron_core.course.dollars import Formula, pieces
from perceptron_core.course.lesson import Lesson, Page
from perceptron_core.course.questions.table import QUESTIONS
from perceptron_core.runs.moment import Moment, Panel, Shown, ViewName

from ..dialogs.basic import Reply, ask, ok_and_cancel
from ..export.stills import image
from ..graphics.formulas import unknown_commands
from ..state.frame import Frame
from ..widgets import ErrorLabel, column, row
from .page_words import Medium
from .question_form import QuestionForm
from .slides import SLIDE, slides_of
from .typesetter import Typesetter

Chosen = Callable[[Page, str], None]
"""A callback that receives the page and the lesson's title."""

_HINT = N_(
    "What should the class see here? {{T}}, {{w}}, {{mistakes}} and {{bound}} become the numbers. "
    "$w \\leftarrow w + y x$ becomes a formula."
)
_PANELS = {
    Panel.NONE: N_("None"),
    Panel.SETTINGS: N_("Settings"),
    Panel.TABLES: N_("Tables"),
    Panel.POINTS: N_("Points"),
    Panel.TRIALS: N_("Trials"),
    Panel.CHECK: N_("Check my answer"),
    Panel.HOMEWORK: N_("Homework"),
}
_PREVIEW = QSize(528, 297)
_PAUSE_MS = 250  # the pause in typing after which the preview is redrawn


class PageDialog(QDialog):
    """The form for a page's text and question."""

    def __init__(
        self, parent: QWidget, verb: str, title: str, page: Page, frame: Frame, chosen: Chosen
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(verb)
        self._page = page
        self._frame = frame
        self._chosen = chosen
        self.title = QLineEdit(title, placeholderText=_("A name for the whole lesson"))
        self.page_title = QLineEdit(
            page.title, placeholderText=_("A title for this page (optional)")
        )
        self.caption = QPlainTextEdit(page.caption, placeholderText=_(_HINT), tabChangesFocus=True)
        self.is_text_alone = QCheckBox(_("Text only, with no points or views"))
        self.is_text_alone.setChecked(not page.has_a_stage)
        self.suggestion = QLineEdit(
            page.suggestion, placeholderText=_("Something to try (optional)")
        )
        self.needs_the_app = QCheckBox(_("Trying this needs the app"))
        self.needs_the_app.setToolTip(
            _(
                "An exported web page can only step and play, so it tells the reader "
                "to try this in the app"
            )
        )
        self.needs_the_app.setChecked(page.needs_the_app)
        self.panel = QComboBox()
        for panel, name in _PANELS.items():
            self.panel.addItem(_(name), panel.value)
        shown = page.moment.shown or Shown()
        self.panel.setCurrentIndex(max(0, self.panel.findData(shown.panel.value)))
        self.plays = QLineEdit(str(page.plays))
        self.plays.setToolTip(
            _(
                "How many steps of the run Page Down plays before it goes to the next page. A "
                "line of the derivation also counts as a step"
            )
        )
        self.question = QuestionForm(page, frame.results.run if frame.results else None)
        self.preview = QLabel()
        self.preview.setAccessibleName(_("Preview"))
        self.preview.setFixedSize(_PREVIEW)
        self.preview.setFrameShape(QLabel.Shape.StyledPanel)
        self.problem = ErrorLabel()
        self._lay_out(verb)

        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._show_preview)
        for changed in (
            self.page_title.textChanged,
            self.caption.textChanged,
            self.suggestion.textChanged,
            self.is_text_alone.toggled,
            self.question.changed,
        ):
            changed.connect(lambda: self._pause.start())
        self.is_text_alone.toggled.connect(self._show_what_applies)
        self.suggestion.textChanged.connect(self._show_what_applies)
        QShortcut(QKeySequence("Ctrl+Return"), self, self.accept)
        self._show_what_applies()
        self._pause.start()
        (self.page_title if title else self.title).setFocus()
        self._at_first = self._typed()

    def _lay_out(self, verb: str) -> None:
        words = QFormLayout()
        self._words = words
        words.addRow(_("Lesson"), self.title)
        words.addRow(_("Title"), self.page_title)
        words.addRow(_("Caption"), self.caption)
        words.addRow("", self.is_text_alone)
        words.addRow(_("Try"), self.suggestion)
        words.addRow("", self.needs_the_app)
        self._scene = QFormLayout()
        self._scene.addRow(_("Panel to open"), self.panel)
        self._scene.addRow(_("Steps before the next page"), self.plays)
        words.addRow(self._scene)
        both = row(words, column(self.preview, self.question, None), spacing=18)
        both.setStretch(0, 1)
        buttons = ok_and_cancel(self, verb)[0]
        self.setLayout(column(both, self.problem, buttons, margin=12))
        self.resize(990, 560)

    def _show_what_applies(self) -> None:
        self._words.setRowVisible(self.needs_the_app, bool(self.suggestion.text()))
        for field in (self.panel, self.plays):
            self._scene.setRowVisible(field, not self.is_text_alone.isChecked())

    # What has been typed.

    def _typed(self) -> list[str]:
        return [self.caption.toPlainText(), *(each.text() for each in self.findChildren(QLineEdit))]

    def _with_panel(self, moment: Moment) -> Moment:
        panel = Panel(self.panel.currentData())
        return replace(moment, shown=moment.shown and replace(moment.shown, panel=panel))

    def _with_words(self) -> Page:
        is_text_alone = self.is_text_alone.isChecked()
        page = self._page.with_moment(self._with_panel(self._page.moment))
        steps = self.plays.text().strip() or 0
        plays = parsers.named(_("The number of steps"), parsers.whole(0, limits.UPDATES), steps)
        return replace(
            page.with_moment(Moment()) if is_text_alone else page,
            title=self.page_title.text().strip(),
            caption=self.caption.toPlainText().strip(),
            is_text_alone=is_text_alone,
            suggestion=self.suggestion.text().strip(),
            needs_the_app=self.needs_the_app.isChecked(),
            plays=0 if is_text_alone else plays,
        )

    def _whole_page(self) -> Page:
        page = self.question.applied_to(self._with_words())
        if page.is_text_alone and (page.question in QUESTIONS or page.task):
            raise InputError(
                _("A prediction or a task needs points, so the page cannot be text only.")
            )
        return page

    def _show_preview(self) -> None:
        frame = self._frame
        try:
            page = self._with_words()
        except InputError as error:
            self.problem.say(error.cause, frame.theme)
            return
        with suppress(InputError):  # the question is still being written
            page = self._whole_page()
        self.problem.say(self._about_bad_formulas(Typesetter(frame.theme)), frame.theme)
        if page.moment.shown:  # the histogram and the pinned run are too slow for a preview
            stage = tuple(
                each for each in page.moment.shown.stage if each is not ViewName.HISTOGRAM
            )
            shown = replace(page.moment.shown, stage=stage or (ViewName.CANVAS,))
            page = page.with_moment(replace(page.moment, shown=shown, pinned=None))
        if not frame.results:
            page = page.with_moment(Moment())
        lesson = Lesson(self.title.text()[: limits.TITLE], (page,))
        slide = next(slides_of(lesson, 0, frame.theme, UNWATCHED, frame.results))
        ratio = self.devicePixelRatioF()
        picture = image(
            replace(slide, medium=Medium.APP).sheet, ratio * _PREVIEW.width() / SLIDE.width()
        )
        picture.setDevicePixelRatio(ratio)
        self.preview.setPixmap(QPixmap.fromImage(picture))

    def _about_bad_formulas(self, setter: Typesetter) -> str:
        for piece in (piece for text in self._typed() for piece in pieces(text)):
            if isinstance(piece, Formula) and not setter.can_set(piece):
                if unknown := unknown_commands(piece.latex):
                    sentence = _(
                        "The command {name} is unknown, so the formula is shown as it was typed."
                    )
                    return sentence.format(name=unknown[0][: limits.TITLE])
                sentence = _("{formula} cannot be typeset, so it is shown as it was typed.")
                return sentence.format(formula=piece.as_typed[: limits.TITLE])
        return ""

    # Closing.

    def reject(self) -> None:
        """Close the dialog, but ask first if typed text would be lost.

        Cancel, Esc and the window's close button all call this method.
        """
        if self._typed() == self._at_first:
            super().reject()
        else:
            discard = Reply(_("Discard it"), super().reject, is_destructive=True)
            ask(
                self,
                _("Unsaved text"),
                _("The text that you typed has not been saved to a page."),
                discard,
            )

    def accept(self) -> None:
        self._pause.stop()
        try:
            page = self._whole_page()
            lesson = Lesson(self.title.text().strip())
        except InputError as error:
            self.problem.say(error.cause, self._frame.theme)
            return
        super().accept()
        self._chosen(page, lesson.title)
