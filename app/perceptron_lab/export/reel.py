"""One page of the web player: its frames as the app draws them, their words, and its question."""

import html
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QSize

from perceptron_core.base.job import Job
from perceptron_core.base.language import _
from perceptron_core.base.marks import plain
from perceptron_core.teaching.lesson import DERIVATION, Detail

from ..bars.page_words import PageWords, lines_of
from ..bars.step import step_lines, unbreakable
from ..bars.transport import position_text
from ..bars.verdict import comparison
from ..graphics.theme import Theme
from ..graphics.typesetter import Typesetter
from ..state.frame import Frame
from ..views.derivation.view import Derivation
from ..views.table import view_named
from .album import Album
from .figure import Figure
from .markings import markings
from .reading import Reading
from .stills import OnWindowThread, image

_HEIGHT = 400
_WIDTHS = {"canvas": 480, "plots": 340, "derivation": 520}
_OTHER_WIDTH = 460
_WIDTHS_ALONE = {"derivation": 1000, "visits": 900}
_OTHER_WIDTH_ALONE = 680
_PHONE_WIDTH = 338  # is left of a screen of 360 pixels
_PHONE_SCALE = 1.1  # brings the smallest type to 12 pixels
# Each pair is for a wide screen and for a phone, and the views share it. With these, 21 steps, a
# third larger as base64, stay under 3 MB.
_STEP_BYTES = (62_000, 38_000)
_BEAT_BYTES = (32_000, 24_000)  # of which only the canvas has its share
_MOST_TOLD = 10
_MOST_ON_HELD_AXES = 100  # steps. A longer run is seen close up at first, as in the window
Json = dict[str, Any]


def question_of(words: PageWords, answer: str) -> Json:
    """Return the words of a page's question. `answer` is the engine's."""
    places = range(len(words.page.choices))
    return {
        "prompt": words.prompt(is_asking=True),
        "choices": [{"text": words.choice(k), "reason": words.reason(k)} for k in places],
        "answer": lines_of(*words.answer(answer)),
    }


class Reel:
    def __init__(
        self, reading: Reading, setter: Typesetter, album: Album, call: OnWindowThread, job: Job
    ) -> None:
        self._reading = reading
        self._setter = setter
        self._album = album
        self._call = call
        self._job = job
        self._views = reading.opening.shown.stage

    def record(self, most: int, tells_all: bool) -> Json:
        """Record about `most` steps. A short run that stands alone has every update's beats."""
        reading = self._reading
        start = reading.start
        last = reading.last
        played = min(reading.until, start + most)
        then = reading.place_of_answer
        sample = np.linspace(0, last, min(last + 1, most)).round().astype(int).tolist()
        places = sorted({*sample, *range(start, played + 1), reading.until, then})
        told = range(start + 1, min(played, start + _MOST_TOLD) + 1)
        if tells_all and last <= _MOST_TOLD:
            told = range(1, last + 1)

        frames: list[Json] = []
        begins = {}
        ends = {}
        for done, place in enumerate(places):
            self._job.tick(_("Drawing the page"), done, len(places))
            whole = self._drawn(reading.at(place), place)
            if place in told and "canvas" in self._views:
                frames += [self._beat(each, place, whole) for each in reading.beats_before(place)]
            begins[place] = len(frames)
            if place == then:
                frames += [self._drawn(each, place) for each in reading.lines_before(place)]
            ends[place] = len(frames)
            frames.append(whole)

        hides_future = reading.at(start).hides_future
        return {
            "views": [[size.toTuple() for size in self._sizes(name)] for name in self._views],
            "frames": frames,
            "start": begins[start],
            "until": ends[max(reading.until, then)],
            "byBeat": reading.cursor.stride.stops_at_beats,
            "hidesFuture": hides_future,
            "note": self._note(len(places)) if len(places) <= last and not hides_future else "",
            "question": self._question() | {"then": begins[then]}
            if reading.page.question
            else None,
        }

    def _note(self, shown: int) -> str:
        sentence = _("Sampled: {shown:,} of the run's {count:,} steps are shown.")
        if self._reading.cursor.stride.counts_visits:
            sentence = _("Sampled: {shown:,} of the run's {count:,} visits are shown.")
        return sentence.format(shown=shown, count=self._reading.last + 1)

    def _sizes(self, view: str) -> tuple[QSize, QSize]:
        width = _WIDTHS.get(view, _OTHER_WIDTH)
        if len(self._views) == 1:
            width = _WIDTHS_ALONE.get(view, _OTHER_WIDTH_ALONE)
        return QSize(width, _HEIGHT), QSize(_PHONE_WIDTH, view_named(view).height_on_a_phone)

    def _pictures(self, view: str, frame: Frame, most_bytes: tuple[int, int]) -> list[int]:
        """Draw a view for a wide screen, and for a phone."""
        themes = (frame.theme, Theme(frame.theme.is_dark, _PHONE_SCALE, is_fixed=True))
        is_short = self._reading.last <= _MOST_ON_HELD_AXES
        numbers = []
        for size, theme, most in zip(self._sizes(view), themes, most_bytes, strict=True):
            sheet = Figure((view,), size).sheet(replace(frame, theme=theme, holds_axes=is_short))
            picture = self._call(partial(image, sheet), self._job)
            numbers.append(self._album.add(picture, most // len(self._views)))
        return numbers

    def _drawn(self, frame: Frame, place: int) -> Json:
        return {
            "pictures": [self._pictures(view, frame, _STEP_BYTES) for view in self._views],
            "descriptions": [_description(view, frame) for view in self._views],
            **self._words(frame, place),
        }

    def _beat(self, frame: Frame, place: int, whole: Json) -> Json:
        """Only the canvas tells the beats. All else is already at their update."""
        pictures = list(whole["pictures"])
        pictures[self._views.index("canvas")] = self._pictures("canvas", frame, _BEAT_BYTES)
        return whole | {"pictures": pictures, "isBeat": True, **self._words(frame, place)}

    def _page_words(self, frame: Frame) -> PageWords:
        return PageWords(self._reading.page, frame, self._setter, is_in_the_app=False)

    def _words(self, frame: Frame, place: int) -> Json:
        """They are HTML, but for what is only spoken."""
        reading = self._reading
        words = self._page_words(frame)
        last = "?" if frame.hides_future and place < reading.last else f"{reading.last:,}"
        texts = {
            "title": words.title(),
            "caption": words.caption(),
            "position": position_text(reading.cursor.to(place), last),
        }
        if DERIVATION in self._views and frame.snapshot and not Derivation.obstacle(reading.run):
            texts["spoken"] = plain(Derivation.in_words(frame.snapshot, frame)[-1])
        if not frame.hides(Detail.ARITHMETIC):
            texts["step"] = self._setter.rich("\n".join(map(unbreakable, step_lines(frame))))
        return texts if frame.hides(Detail.HEADLINE) else texts | self._result(frame)

    def _result(self, frame: Frame) -> dict[str, str]:
        verdict = frame.verdict
        assert verdict
        pinned, differs = comparison(frame.seen, frame.visible_pin)
        headline = self._setter.rich(f"«{verdict.tone}|{verdict.headline}»")
        if differs:
            headline += f"&nbsp; · &nbsp;{html.escape(differs)}"
        pinned = pinned and self._setter.coloured(html.escape(pinned), "pinned")
        return {"headline": headline, "detail": lines_of(html.escape(verdict.detail), pinned)}

    def _question(self) -> Json:
        reading = self._reading
        frame = reading.opening
        assert frame.snapshot
        asked = question_of(self._page_words(frame), reading.answer)
        asked["frame"] = self._drawn(frame, reading.start)
        if reading.kind:
            asked["marks"] = markings(reading.kind, frame.snapshot, self._setter.theme)
        return asked


def _description(name: str, frame: Frame) -> str:
    """Return what a screen reader says for a view's picture."""
    view = view_named(name)
    assert frame.snapshot
    obstacle = view.obstacle(frame.snapshot.run)
    lines = [obstacle.reason] if obstacle else view.in_words(frame.snapshot, frame)
    return "\n".join([_(view.title), *map(plain, lines)])
