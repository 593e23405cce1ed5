"""Check boxes for the details that a page or a figure can hide."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from perceptron_core.base.language import N_, _
from perceptron_core.runs.moment import Detail

DETAIL_TITLES = {
    Detail.HEADLINE: N_("Headline"),
    Detail.ARITHMETIC: N_("Arithmetic"),
    Detail.LOSS: N_("Loss"),
    Detail.LINE: N_("Boundary"),
    Detail.ARROWS: N_("Arrows"),
    Detail.RINGS: N_("Rings"),
    Detail.HULLS: N_("Hulls"),
}


class DetailBoxes(QWidget):
    """A grid of check boxes. Each detail is shown while its box is checked."""

    clicked = Signal()

    def __init__(self, hidden: frozenset[Detail], columns: int = len(DETAIL_TITLES)) -> None:
        super().__init__()
        self.boxes = {detail: QCheckBox(_(title)) for detail, title in DETAIL_TITLES.items()}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(2)
        for place, box in enumerate(self.boxes.values()):
            grid.addWidget(box, *divmod(place, columns))
            box.clicked.connect(self.clicked)
        self.tick_all_but(hidden)

    @property
    def unticked(self) -> frozenset[Detail]:
        return frozenset(detail for detail, box in self.boxes.items() if not box.isChecked())

    def tick_all_but(self, hidden: frozenset[Detail]) -> None:
        for detail, box in self.boxes.items():
            box.setChecked(detail not in hidden)
