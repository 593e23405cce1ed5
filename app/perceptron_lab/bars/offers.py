"""The buttons beside the result: suggested actions, and settings that were chosen manually."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QWidget

from perceptron_core.base.language import _
from perceptron_core.explain.verdict import kernel_to_try
from perceptron_core.geometry.longer_run import can_be_lengthened
from perceptron_core.runs.lab import Lab
from perceptron_core.runs.run import Run
from perceptron_core.runs.steering import has_separator_by_hand, has_start_by_hand

from ..state.model import Model
from ..widgets import button, row

BUTTON_HEIGHT = 26


class _Buttons(QWidget):
    def __init__(self, model: Model) -> None:
        super().__init__()
        self._session = model.session
        self._row = row(spacing=4)
        self.setLayout(self._row)

    def _add(self, text: str, clicked: Callable[[], object], tip: str = "") -> QPushButton:
        made = button(text, clicked, tip)
        self._row.addWidget(made)
        made.hide()
        return made

    def _fit(self) -> None:
        theme = self._session.theme
        self.setFont(theme.font(12))
        self.setFixedHeight(round(BUTTON_HEIGHT * theme.scale))


class Offers(_Buttons):
    """Buttons that suggest what to try next, depending on the result of the run."""

    rule_wanted = Signal()
    rule_unwanted = Signal()

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        change = self._session.change_settings
        self.lengthen = self._add(
            _("Get a longer run"),
            model.editor.lengthen,
            _("Add a few points near the boundary, so that the run takes more updates"),
        )
        self.pocket = self._add(
            _("Try pocket"),
            lambda: change(algorithm="pocket"),
            _("Keep the weights with the fewest misclassified points"),
        )
        self.kernel = self._add(
            _("Try a kernel"), self._try_kernel, _("Allow a curved decision boundary")
        )
        self.standardize = self._add(
            _("Standardize"),
            lambda: change(standardize=True),
            _("Scale each feature to mean 0 and standard deviation 1"),
        )
        self.again = self._add(_("Run again"), self._session.recompute)
        self.give_rule = self._add(
            _("Choose the rule…"),
            self.rule_wanted.emit,
            _("Choose the Python file that defines the rule"),
        )
        self.drop_rule = self._add(
            _("Run without the rule"), self.rule_unwanted.emit, _("Use the built-in update rule")
        )

    def refresh(self, has_room: bool) -> None:
        session = self._session
        frame = session.frame
        is_calm = frame.is_presenting or frame.visible.is_cut_short or not has_room
        results = None if is_calm else frame.results
        run = results.run if results else None
        is_over = frame.has_arrived
        is_stuck = bool(run and _is_stuck(run))
        are_own_points = not (frame.lab.title or session.document.is_page)
        self.lengthen.setVisible(
            bool(run and is_over and are_own_points and can_be_lengthened(run))
        )
        self.pocket.setVisible(is_stuck and not (run and run.kept))
        self.kernel.setVisible(is_stuck and frame.lab.settings.kernel != "rbf")
        self.standardize.setVisible(
            bool(results and is_over and results.verdict.offers_standardizing)
        )
        self.again.setVisible(session.was_cancelled)
        lacks_pinned_rule = bool(frame.pinned and _lacks_rule(frame.pinned.lab))
        self.give_rule.setVisible(_lacks_rule(frame.lab) or lacks_pinned_rule)
        self.drop_rule.setVisible(_lacks_rule(frame.lab))
        self._fit()

    def _try_kernel(self) -> None:
        if results := self._session.results:
            self._session.change_settings(algorithm="dual", kernel=kernel_to_try(results.run))


class ManualSettingButtons(_Buttons):
    """Buttons that mark manually chosen settings. Clicking one resets that setting."""

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self.start = self._add(
            _("My initial w ✕"), self._remove_start, _("Restore the default initial weights")
        )
        self.order = self._add(
            _("My order ✕"),
            lambda: self._session.change_settings(first_rows=None),
            _("Restore the default order of the points"),
        )
        self.separator = self._add(
            _("My w_f ✕"), self._remove_separator, _("Restore the w_f with the largest margin")
        )

    def refresh(self) -> None:
        """Show a button for each manual setting, except those set by the lesson page's author."""
        document = self._session.document
        settings = document.lab.settings
        authored = document.store.authored
        written = authored.settings if authored else settings.without_steering()
        self.start.setVisible(has_start_by_hand(settings) and settings.init != written.init)
        self.order.setVisible(settings.first_rows not in (None, written.first_rows))
        self.separator.setVisible(has_separator_by_hand(settings) and settings.wf != written.wf)
        self._fit()

    def _remove_separator(self) -> None:
        self._session.change_settings(wf=self._session.document.lab.settings.usual("wf"))

    def _remove_start(self) -> None:
        document = self._session.document
        authored = document.store.authored
        start = document.lab.settings.usual("init")
        if authored and authored.data.features == document.lab.data.features:
            start = authored.settings.init
        self._session.change_settings(init=start)


def _is_stuck(run: Run) -> bool:
    return bool(run.margin.separable is False and run.errors and run.proof and run.space.is_binary)


def _lacks_rule(lab: Lab) -> bool:
    return bool(lab.rule and lab.rule.is_missing)
