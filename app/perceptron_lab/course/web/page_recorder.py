"""One page of the web player: its rendered frames, their text, and its question."""

import html
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import Any

import numpy as np
from PySide6.QtCore import QSize

from perceptron_core.base.job import Job
from perceptron_core.base.language import _
from perceptron_core.base.marks import plain
from perceptron_core.course.clicks import Click, Script
from perceptron_core.course.demonstration import prepared_positions
from perceptron_core.runs.lab import Lab
from perceptron_core.runs.moment import Detail, ViewName

from ...bars.step import step_lines, unbreakable
from ...bars.transport import position_text
from ...bars.verdict import comparison, constants_of
from ...export.figure import Figure
from ...export.stills import OnWindowThread, image
from ...graphics.theme import Theme
from ...state.frame import Frame
from ...state.results import Results
from ...views.derivation.view import Derivation
from ...views.table import VIEWS, is_stacked
from ..page_frames import PageFrames
from ..page_words import Medium, PageWords, lines_of
from ..typesetter import Typesetter
from .markings import markings
from .picture_store import PictureStore

_HEIGHT = 440
_STACKED_HEIGHTS = (350, 210)
_WIDTHS = {ViewName.CANVAS: 480, ViewName.PLOTS: 360, ViewName.DERIVATION: 520}
_OTHER_WIDTH = 460
_WIDTHS_ALONE = {ViewName.DERIVATION: 1000, ViewName.VISITS: 900}
_OTHER_WIDTH_ALONE = 680
_PHONE_WIDTH = 338  # the usable width of a screen that is 360 pixels wide
_PHONE_SCALE = 1.1  # enlarges the smallest font to 12 pixels
# Size limits for one frame, on a wide screen and on a phone, divided among the views. They keep 21
# steps under 3 MB, even though base64 makes the pictures a third larger.
_STEP_BYTES = (62_000, 38_000)
_BEAT_BYTES = (32_000, 24_000)  # only the canvas is redrawn, and it uses only its share
_MOST_EXPLAINED = 10
_MOST_ON_HELD_AXES = 100  # in steps; a longer run starts zoomed in, as in the window
Json = dict[str, Any]


def question_of(words: PageWords, script: Script) -> Json:
    """Return the text of a page's question."""
    return {
        "prompt": words.prompt(script.prompt),
        "choices": [
            {
                "text": words.choice(place),
                "isRight": choice.is_right,
                "ifPicked": words.reason(place),
                "ifShown": words.reason(place, is_picked=False),
            }
            for place, choice in enumerate(words.page.choices)
        ],
        "answer": words.answer(script.answer),
        "comment": words.answer(""),
    }


class PageRecorder:
    """The recorder of one page's frames and text for the web player."""

    def __init__(
        self,
        frames: PageFrames,
        setter: Typesetter,
        store: PictureStore,
        call: OnWindowThread,
        job: Job,
    ) -> None:
        self._frames = frames
        self._script = frames.script
        self._last = frames.script.opening.cursor.last_place(frames.run)
        self._setter = setter
        self._store = store
        self._call = call
        self._job = job
        self._views = frames.opening.shown.stage
        self._medium = Medium.PLAYER

    def record(self, most: int, explains_all: bool) -> Json:
        """Record about `most` steps.

        With `explains_all`, a short run includes every beat (animation stage) of every update. The
        option is used for a run that is not part of a lesson.
        """
        script = self._script
        if not explains_all and (labs := prepared_positions(self._frames.page, self._frames.run)):
            return self._with_a_slider(labs)
        clicks = self._clicks(most)
        others = (
            () if script.is_still and not explains_all else self._other_stops(most, explains_all)
        )
        stops = sorted({*clicks, *others}, key=_order_of)
        if ViewName.CANVAS not in self._views:  # only the canvas shows the beats
            stops = [stop for stop in stops if stop.cursor.phase == 1]
        numbers = {stop: number for number, stop in enumerate(stops)}

        drawn: dict[Click, Json] = {}
        earlier: Json = {}
        for done, stop in enumerate(stops):
            self._job.tick(_("Drawing the page"), done, len(stops))
            drawn[stop] = self._drawn(stop, earlier)
            earlier = drawn[stop] if stop.cursor.phase < 1 else {}

        places = {stop.cursor.place for stop in stops}
        hides_future = script.answered.hides_future
        is_sampled = 1 < len(places) <= self._last and not hides_future
        return {
            **self._layout(),
            "frames": [drawn[stop] for stop in stops],
            "clicks": [numbers[click] for click in clicks if click in numbers],
            "byBeat": script.opening.cursor.stride.stops_at_beats,
            "hidesFuture": hides_future,
            "note": self._note(len(places)) if is_sampled else "",
            "question": self._question() if script.opening.is_asking else None,
        }

    def _layout(self) -> Json:
        sizes = [[size.toTuple() for size in self._sizes(name)] for name in self._views]
        return {"views": sizes, "isStacked": is_stacked(self._views)}

    def _with_a_slider(self, labs: list[Lab]) -> Json:
        """Record one frame for each position of the slider that replaces dragging on the web."""
        own = self._frames
        self._medium = Medium.SLIDER
        question = self._question() if self._script.opening.is_asking else None
        moment = replace(own.page.moment, shown=replace(own.opening.shown, box=own.opening.box))
        drawn = []
        for done, lab in enumerate(labs):
            self._job.tick(_("Drawing the page"), done, len(labs))
            page = own.page.with_moment(replace(moment, lab=lab))
            self._frames = PageFrames(
                page, Results.compute(lab, self._job), own.opening.theme, self._job
            )
            drawn.append(self._drawn(self._frames.script.answered) | {"position": ""})
        return {
            **self._layout(),
            "frames": drawn,
            "clicks": [0],
            "isSlider": True,
            "question": question,
        }

    def _clicks(self, most: int) -> list[Click]:
        """Return what each press of Next shows on this page. A long run skips its middle."""
        script = self._script
        first = script.answered.cursor.place
        early = takewhile(lambda click: click.cursor.place <= first + most, script)
        kept = (
            click
            for click in early
            if click.cursor.phase == 1 or click.cursor.place <= first + _MOST_EXPLAINED
        )
        return list(dict.fromkeys([*(each for each in kept if not each.is_asking), script.last]))

    def _other_stops(self, most: int, explains_all: bool) -> Iterator[Click]:
        """Yield the frames that the reader can reach by stepping, but that Next does not show."""
        script = self._script
        start = script.opening.cursor.place
        explained = range(start + 1, min(script.last.cursor.place, start + _MOST_EXPLAINED) + 1)
        if explains_all and self._last <= _MOST_EXPLAINED:
            explained = range(1, self._last + 1)
        sample = np.linspace(0, self._last, min(self._last + 1, most)).round().astype(int).tolist()
        answered_at = script.answered.cursor.place
        for place in {*sample, start, *explained}:
            like = script.answered if place <= answered_at else script.last
            whole = replace(like, cursor=like.cursor.to(place))
            yield whole
            beats = len(self._frames.at(whole).beats) if place in explained else 1
            for done in range(1, beats):
                yield replace(whole, cursor=whole.cursor.to(place, done / beats))

    def _note(self, shown: int) -> str:
        sentence = _("Only {shown:,} of the run's {count:,} steps are shown.")
        if self._script.opening.cursor.stride.counts_visits:
            sentence = _("Only {shown:,} of the run's {count:,} visits are shown.")
        return sentence.format(shown=shown, count=self._last + 1)

    def _sizes(self, view: ViewName) -> tuple[QSize, QSize]:
        width = _WIDTHS.get(view, _OTHER_WIDTH)
        height = _HEIGHT
        if len(self._views) == 1 or is_stacked(self._views):
            width = _WIDTHS_ALONE.get(view, _OTHER_WIDTH_ALONE)
        if is_stacked(self._views):
            width = _OTHER_WIDTH_ALONE
            height = _STACKED_HEIGHTS[self._views.index(view)]
        return QSize(width, height), QSize(_PHONE_WIDTH, VIEWS[view].height_on_a_phone)

    def _pictures(self, view: ViewName, frame: Frame, most_bytes: tuple[int, int]) -> list[int]:
        """Draw a view for a wide screen, and for a phone."""
        themes = (frame.theme, Theme(frame.theme.is_dark, _PHONE_SCALE, is_fixed=True))
        is_short = self._last <= _MOST_ON_HELD_AXES
        numbers = []
        for size, theme, most in zip(self._sizes(view), themes, most_bytes, strict=True):
            sheet = Figure((view,), size).sheet(replace(frame, theme=theme, holds_axes=is_short))
            picture = self._call(partial(image, sheet), self._job)
            numbers.append(self._store.add(picture, most // len(self._views)))
        return numbers

    def _drawn(self, click: Click, earlier_beat: Json | None = None) -> Json:
        """Return the pictures and the text for one click.

        Only the canvas changes from one beat to the next, so the other pictures are reused.
        """
        frame = self._frames.at(click)
        is_beat = click.cursor.phase < 1
        pictures = [
            earlier_beat["pictures"][place]
            if is_beat and earlier_beat and view != ViewName.CANVAS
            else self._pictures(view, frame, _bytes_for(view, is_beat))
            for place, view in enumerate(self._views)
        ]
        descriptions = [_description(view, frame.visible) for view in self._views]
        words = self._words(frame.visible)
        return {"pictures": pictures, "descriptions": descriptions, "isBeat": is_beat, **words}

    def _page_words(self, frame: Frame) -> PageWords:
        return PageWords(self._frames.page, frame, self._setter, self._medium)

    def _words(self, frame: Frame) -> Json:
        """Return the texts of a frame. The title, caption, step and result are HTML.

        The position and the text for screen readers are plain text.
        """
        words = self._page_words(frame)
        texts = {
            "title": words.title(),
            "caption": words.caption(),
            "position": position_text(frame),
        }
        if (
            ViewName.DERIVATION in self._views
            and frame.snapshot
            and not Derivation.obstacle(self._frames.run)
        ):
            texts["spoken"] = plain(Derivation.in_words(frame.snapshot, frame)[-1])
        if not frame.hides(Detail.ARITHMETIC):
            texts["step"] = self._setter.rich("\n".join(map(unbreakable, step_lines(frame))))
        return texts if frame.hides(Detail.HEADLINE) else texts | self._result(frame)

    def _result(self, frame: Frame) -> dict[str, str]:
        verdict = frame.verdict
        assert verdict
        pinned, differs = comparison(frame.seen, frame.pinned)
        headline = self._setter.rich(f"«{verdict.tone}|{verdict.title}»")
        constants = [text for _quantity, text in constants_of(frame)]
        summary = self._setter.rich("  ".join([verdict.summary, *constants]))
        pinned = pinned and self._setter.coloured(html.escape(pinned), "pinned")
        if differs:
            pinned += html.escape(f" · {_('This run')} · {differs}")
        return {"headline": headline, "detail": lines_of(summary, pinned)}

    def _question(self) -> Json:
        script = self._script
        frame = self._frames.opening
        assert frame.snapshot
        asked = question_of(self._page_words(frame), script)
        asked["frame"] = self._drawn(script.opening)
        if script.kind:
            asked["marks"] = markings(script.kind, frame.snapshot, self._setter)
        return asked


def _bytes_for(view: ViewName, is_beat: bool) -> tuple[int, int]:
    return _BEAT_BYTES if is_beat and view == ViewName.CANVAS else _STEP_BYTES


def _order_of(click: Click) -> tuple[int, float, int]:
    return click.cursor.place, click.cursor.phase, click.lines


def _description(name: ViewName, frame: Frame) -> str:
    """Return what a screen reader says for a view's picture."""
    view = VIEWS[name]
    assert frame.standing
    obstacle = view.obstacle(frame.standing.run)
    lines = [obstacle.reason] if obstacle else view.in_words(frame.standing, frame)
    return "\n".join([_(view.title), *map(plain, lines)])
