"""The words of a page, with a preview of how they will be set."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QFormLayout,
    QLineEdit,
    QPlainTextEdit,
    QTextBrowser,
    QWidget,
)

from perceptron_core.base import limits, parsers
from perceptron_core.base.errors import InputError
from perceptron_core.base.language import N_, _
from perceptron_core.course.dollars import Formula, pieces
from perceptron_core.course.lesson import Lesson, Page
from perceptron_core.course.questions.table import QUESTIONS
from perceptron_core.runs.moment import Moment, Panel, Shown

from ..dialogs.basic import Answer, ask, ok_and_cancel
from ..graphics.theme import Theme
from ..state.frame import Frame
from ..widgets import Complaint, column, row
from .page_words import PageWords, bold, lines_of
from .question_form import QuestionForm
from .typesetter import Typesetter

Chosen = Callable[[Page, str], None]
"""This takes the page, and the lesson's title."""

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
_PAUSE_MS = 250  # in typing, after which the preview follows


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
        self.page_title = QLineEdit(page.title, placeholderText=_("For this page, if you like"))
        self.caption = QPlainTextEdit(page.caption, placeholderText=_(_HINT), tabChangesFocus=True)
        self.is_text_alone = QCheckBox(_("Text alone, with no points or views"))
        self.is_text_alone.setChecked(not page.has_a_stage)
        self.suggestion = QLineEdit(page.suggestion, placeholderText=_("Something, if you like"))
        self.needs_the_app = QCheckBox(_("Needs the app"))
        self.needs_the_app.setToolTip(_("A web page can only step and play, and says so"))
        self.needs_the_app.setChecked(page.needs_the_app)
        self.panel = QComboBox()
        for panel, name in _PANELS.items():
            self.panel.addItem(_(name), panel.value)
        shown = page.moment.shown or Shown()
        self.panel.setCurrentIndex(max(0, self.panel.findData(shown.panel.value)))
        self.plays = QLineEdit(str(page.plays))
        self.plays.setToolTip(
            _("Page Down plays so many lines of the derivation, and then steps, before it turns")
        )
        self.question = QuestionForm(page, frame.results.run if frame.results else None)
        self.preview = QTextBrowser()
        self.preview.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.preview.setAccessibleName(_("Preview"))
        self.preview.setPlaceholderText(_("Preview"))
        self.problem = Complaint()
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
        QShortcut(QKeySequence("Ctrl+Return"), self, self.accept)
        self._show_what_applies()
        self._pause.start()
        (self.page_title if title else self.title).setFocus()
        self._at_first = self._typed()

    def _lay_out(self, verb: str) -> None:
        words = QFormLayout()
        words.addRow(_("Lesson"), self.title)
        words.addRow(_("Title"), self.page_title)
        words.addRow(_("Caption"), self.caption)
        words.addRow("", self.is_text_alone)
        words.addRow(_("Try"), row(self.suggestion, self.needs_the_app))
        self._scene = QFormLayout()
        self._scene.addRow(_("Panel that it opens"), self.panel)
        self._scene.addRow(_("Clicks before the page turns"), self.plays)
        both = row(words, column(self.question, self._scene, None), spacing=18)
        both.setStretch(0, 4)
        both.setStretch(1, 5)
        buttons = ok_and_cancel(self, verb)[0]
        layout = column(both, self.preview, self.problem, buttons, margin=12)
        layout.setStretch(0, 2)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.resize(990, 560)

    def _show_what_applies(self) -> None:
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
        plays = parsers.named(_("The clicks"), parsers.whole(0, limits.UPDATES), steps)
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
            raise InputError(_("A prediction or a task needs points, so it cannot be text alone."))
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
        theme = Theme(frame.theme.is_dark)
        setter = Typesetter(theme, ratio=self.devicePixelRatioF(), widest=self.preview.width() - 40)
        words = PageWords(page, frame if page.has_a_stage else None, setter)
        question = words.question(revealed="") if page.question else ""
        self.preview.setFont(theme.font(setter.size))
        self.preview.setHtml(lines_of(bold(words.title()), words.caption(), question))
        self.problem.say(self._about_bad_formulas(setter), theme)

    def _about_bad_formulas(self, setter: Typesetter) -> str:
        for piece in (piece for text in self._typed() for piece in pieces(text)):
            if isinstance(piece, Formula) and not setter.can_set(piece):
                sentence = _("{formula} cannot be typeset, so it is shown as it was typed.")
                return sentence.format(formula=piece.as_typed[: limits.TITLE])
        return ""

    # Closing.

    def reject(self) -> None:
        """Cancel, Esc and the window's close button all end up here."""
        if self._typed() == self._at_first:
            super().reject()
        else:
            discard = Answer(_("Discard it"), super().reject, is_destructive=True)
            ask(self, _("Typed text"), _("What you have typed is on no page yet."), discard)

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
