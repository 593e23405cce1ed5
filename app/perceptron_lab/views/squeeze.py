"""The proof as one picture: w between a line that advances like t, and a circle of radius √t."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_core.base.language import N_, _
from perceptron_core.base.phrases import with_commas
from perceptron_core.exact.arrays import Floats
from perceptron_core.exact.writing import rounded_text
from perceptron_core.explain.claims import (
    bound_name,
    greatest_norm_name,
    least_alignment_name,
    length_name,
)
from perceptron_core.explain.live_proof import why_no_bound
from perceptron_core.geometry.squeeze import (
    AllowedRegion,
    arc,
    corners,
    path_of,
    region_at,
    squeezed,
)
from perceptron_core.runs.run import Run
from perceptron_core.runs.snapshot import Snapshot

from ..graphics.items import Symbol
from ..graphics.room import around, beside
from ..graphics.scene_items import SceneItems, Z
from ..graphics.shapes import TOP_LEFT
from ..state.frame import Frame
from .view import Obstacle, Sample, View

_SLICES = (0.04, 0.12, 0.24, 0.38, 0.52, 0.66, 0.78, 0.88, 0.95)  # as fractions of the bound
_WIDE = 720  # pixels. In a wider view, the caption needs one line fewer
_SHORTEST_W = 80
_MOST_DOTS = 60
_SHORT_NAME = 8
_INSET_WEIGHT = 0.65  # factor for the width of the inset's lines
_SPOTS_ON_CIRCLE = (36, 26, 46, 14)  # label positions, as indices into the 60 points of the arc


@dataclass(frozen=True)
class _Lens:
    """A mapping from the picture's coordinates to pixels."""

    origin: Floats
    zoom: float

    @classmethod
    def onto(cls, rect: QRectF, points: Floats) -> "_Lens":
        """Return the mapping that fits the points into `rect`.

        Both axes use the same scale, so that circles and angles are not distorted.
        """
        left = min(0, points[:, 0].min())
        right, top = points.max(axis=0).clip(0)
        width = (right - left) or 1.0
        zoom = min(rect.width() / width, rect.height() / (top or width / 2))
        bottom = min(rect.bottom(), rect.center().y() + 0.55 * max(top, width / 2) * zoom)
        return cls(np.array([rect.center().x() - (left + right) / 2 * zoom, bottom]), zoom)

    def __call__(self, points: Floats) -> Floats:
        return np.asarray(self.origin + points * [self.zoom, -self.zoom])


class Squeeze(View):
    """A view of the region that the two bounds of the proof leave for w."""

    title = N_("The squeeze")
    about = N_(
        "The proof as one picture: w stays between a line and a circle, in a region that "
        "finally disappears."
    )
    sample = Sample("wide-margin", step=4)
    height_on_a_phone = 460

    @classmethod
    def obstacle(cls, run: Run) -> Obstacle | None:
        if reason := why_no_bound(run):
            return Obstacle(reason)
        return Obstacle(_("The bound is too large to draw.")) if run.bound is None else None

    @classmethod
    def in_words(cls, snapshot: Snapshot, frame: Frame) -> list[str]:
        return list(_caption(snapshot))

    def draw_snapshot(self, snapshot: Snapshot, frame: Frame) -> None:
        run = snapshot.run
        assert run.proof and run.bound is not None and frame.results
        board = self.board
        area = self._room_for_picture(frame.standing or snapshot)
        if area.width() < 40 or area.height() < 30:
            return
        region, w = squeezed(snapshot, frame.sweep)
        curves = frame.results.curves
        known = path_of(curves)
        walked = np.vstack([known[curves["t"] < snapshot.t], w])
        path = np.vstack([known, w])
        last = AllowedRegion(float(curves["wf_dot_w_min"][-1]), float(curves["norm_w_max"][-1]))
        if run.proof.depends_on_t_alone:
            last = region_at(run.proof, min(run.bound, frame.results.span))

        in_view = np.vstack(
            [path, last.room, [[region.least_alignment, 0], [-run.proof.start_norm, 0]]]
        )
        lens = _Lens.onto(area, in_view)
        if run.proof.depends_on_t_alone and run.bound >= 1:
            to_the_end = np.vstack([in_view, corners(run.proof, run.bound)])
            whole = _Lens.onto(area, to_the_end)
            shortest = max(_SHORTEST_W * self.theme.scale, area.height() / 5)
            if whole.zoom * abs(path).max() >= shortest or whole.zoom > 0.7 * lens.zoom:
                lens = whole
                in_view = to_the_end
                _show_way_to_the_end(board, lens, run, 1)
            else:  # enlarge a run that is far below its bound, and show the rest in an inset
                main, inset = _split(area, self.theme.scale)
                lens = _Lens.onto(main, in_view)
                small = _Lens.onto(inset, to_the_end)
                _show_way_to_the_end(board, small, run, _INSET_WEIGHT)
                _show_region(board, "small region", small, region, _INSET_WEIGHT)
                words = _("This run, enlarged:") if region.radius else _("w = 0. Step forward.")
                top = max(main.top(), lens(in_view)[:, 1].min() - 30 * self.theme.scale)
                spots = [(main.left(), top, 1, -1), (main.left(), top, 1, 1)]
                board.floating("enlarged", f"«quiet|{words}»", spots, 12)
        _show_axis(board, lens, in_view)
        _show_region(board, "region", lens, region, 1)
        _show_w(board, lens, walked, "w_t" if frame.standing is snapshot else "w_{t−1}")
        _name_region(board, lens, region, run)

    def _room_for_picture(self, snapshot: Snapshot) -> QRectF:
        """Draw the title and the caption, and return the area between them."""
        scale = self.theme.scale
        is_wide = self.width() > _WIDE * scale
        line, circle, outlook = _caption(snapshot)
        if is_wide:
            area = self.caption(f"{with_commas([line, circle])}\n{outlook}", lines=2)
        else:
            area = self.caption(f"{line}\n{circle}\n{outlook}", lines=3)
        title = self.board.label("title", (10, 6), f"«title|{_(self.title)}»", 14, TOP_LEFT)
        self.board.room.take(title)
        area.setTop(title.top() if is_wide else title.bottom())
        return area.adjusted(18 * scale, 14 * scale, -44 * scale, -26 * scale)


def _split(area: QRectF, scale: float) -> tuple[QRectF, QRectF]:
    """Return the areas for the main picture, and for an inset beside it or above it."""
    area = area.adjusted(0, 0, 36 * scale, 0)
    main = QRectF(area)
    inset = QRectF(area)
    if area.width() > 1.25 * area.height():
        main.setWidth(min(1.1 * area.height(), 0.5 * area.width()))
        inset.setLeft(main.right() + 60 * scale)
    else:
        inset.setHeight(min(0.42 * area.width(), 0.36 * area.height()))
        main.setTop(inset.bottom() + 22 * scale)
        main.setRight(main.right() - 36 * scale)
    return main, inset.adjusted(0, 0, -8 * scale, -16 * scale)


def _show_way_to_the_end(board: SceneItems, lens: _Lens, run: Run, weight: float) -> None:
    """Draw where the proof's inequalities allow w to be at later t, up to the bound."""
    proof = run.proof
    bound = run.bound
    assert proof and bound
    theme = board.theme
    end = lens(np.array([region_at(proof, bound).least_alignment, 0]))
    with board.still("way", (proof, lens.zoom, *lens.origin, weight)) as is_needed:
        if is_needed:
            for share in _SLICES:
                outline = lens(region_at(proof, share * bound).room)
                board.area(f"room {share}", outline, "margin", 0.06, Z.GUIDE)
                board.curve(
                    f"circle {share}", outline[:-1], theme.pen("radius", weight, 0.4), Z.TINT
                )
                board.curve(f"line {share}", outline[-2:], theme.pen("margin", weight, 0.4), Z.TINT)
            dashed = theme.pen("axis", weight, dashed=True)
            board.curve("corners", lens(corners(proof, bound)), dashed, Z.TINT)
            board.curve("ground", np.array([lens.origin, end]), theme.pen("axis", weight), Z.TINT)
    board.dot("end", end, 4.5 * weight, "bad")

    t = rounded_text(bound)
    if len(bound_name(run)) <= _SHORT_NAME:
        t = f"{bound_name(run)} = {t}"
    text = _("no w fits after t = {t}").format(t=t)
    below = end[1] + 5 * theme.scale
    spots = [(end[0] + 8 * theme.scale, below, -1, 1), (8, below, 1, 1)]
    board.floating("no room", f"«bad|{text}»", spots, 12)


def _show_axis(board: SceneItems, lens: _Lens, in_view: Floats) -> None:
    ends = lens(np.array([[min(0, in_view[:, 0].min()), 0], [in_view[:, 0].max(), 0]]))
    tip = ends[1] + [18 * board.theme.scale, 0]
    board.stroke("axis", ends, board.theme.pen("axis"))
    board.arrow("w_f", lens.origin, tip, "margin", 1.3)
    board.floating("w_f's name", "«margin|w_f»", around(tip, 2, np.array([1.0, 0])), 15)


def _show_region(
    board: SceneItems, name: str, lens: _Lens, region: AllowedRegion, weight: float
) -> None:
    if not region.radius:
        return
    theme = board.theme
    outline = lens(region.room)
    board.area(name, outline, "margin", 0.22)
    circle = lens(arc(region.radius, 0, min(math.pi, region.opening + 0.22)))
    board.curve(f"{name}'s circle", circle, theme.pen("radius", 3 * weight))
    overshoot = np.array([0, -min(10 * theme.scale, 0.2 * region.radius * lens.zoom)])
    line = np.array([outline[-1], outline[-2] + overshoot])
    board.stroke(f"{name}'s line", line, theme.pen("margin", 3 * weight), Z.OVERLAY)
    board.room.spare(*line)


def _show_w(board: SceneItems, lens: _Lens, walked: Floats, name: str) -> None:
    theme = board.theme
    scale = theme.scale
    pixels = lens(walked)
    tip = pixels[-1]
    has_dots = len(pixels) <= _MOST_DOTS
    board.curve("path", pixels, theme.pen("step", 1.3 if has_dots else 1 / scale, 0.8), Z.LINE)
    if has_dots:
        board.marks("steps", pixels[:-1], Symbol(2.2, "step"), Z.LINE)
    board.arrow("w", lens.origin, tip, "after", 2.8, lift=0.3)
    board.room.avoid(pixels[-_MOST_DOTS:], 4 * scale)
    length = math.hypot(*(tip - lens.origin))
    if length < 1:
        return
    board.floating("w's name", name, around(tip, 6 * scale, tip - lens.origin, 3), 15)
    angle = math.atan2(walked[-1, 1], walked[-1, 0])
    radius = min(0.45 * length, 40 * scale)
    if angle * radius > 12 * scale:
        bow = lens(arc(radius / lens.zoom, 0, angle))
        board.stroke("angle", bow[::4], theme.pen("after", 1), Z.LINE)
        middle = bow[len(bow) // 2]
        spot = (*middle.tolist(), *(middle - lens.origin).tolist())
        board.floating("θ", "θ_{t}", [spot], 12)


def _name_region(board: SceneItems, lens: _Lens, region: AllowedRegion, run: Run) -> None:
    if not region.radius:
        return
    outline = lens(region.room)
    gap = 5 * board.theme.scale
    foot = outline[-1]
    spots = [(foot[0], foot[1] + gap, 0, 1), *beside(foot, outline[-2], gap, outline[0])]
    line = _("line {formula}").format(formula=least_alignment_name(run))
    board.floating("line's name", f"«margin|{line}»", spots, 13)

    outward = outline[list(_SPOTS_ON_CIRCLE)] - lens.origin
    places = lens.origin + outward * (1 + gap / region.radius / lens.zoom)
    spots = [(x, y, right, down) for x, y, right, down in np.hstack([places, outward]).tolist()]
    circle = _("circle {formula}").format(formula=greatest_norm_name(run))
    board.floating("circle's name", f"«radius|{circle}»", spots, 13)


def _caption(snapshot: Snapshot) -> tuple[str, str, str]:
    value = {name: rounded_text(each) for name, each in snapshot.values.items()}
    line = _("w_t stays right of the «margin|line»: w_f·w_t = {value} ≥ «margin|{least}»")
    circle = _("and inside the «radius|circle»: {length} = {value} ≤ «radius|{most}»")
    outlook = _(
        "In the long run the line moves faster than the circle grows, so it reaches the edge."
    )
    if snapshot.run.space.visits_single_rows:
        outlook = _("t grows faster than √t, so the line reaches the edge of the circle.")
    length = length_name(snapshot.run)
    return (
        line.format(value=value["wf_dot_w"], least=value["wf_dot_w_min"]),
        circle.format(length=length, value=value["norm_w"], most=value["norm_w_max"]),
        f"«quiet|{outlook}»",
    )
