"""One page of the web player: its frames as the app draws them, their words, and its question."""

import base64
import html
import io
from dataclasses import replace
from typing import Any

import numpy as np
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage

from perceptron_core.base.job import Job
from perceptron_core.base.language import _
from perceptron_core.teaching.captions import filled
from perceptron_core.teaching.lesson import Page
from perceptron_core.teaching.questions.table import QUESTIONS, Asked, kind_for

from ..bars.lesson import caption_html
from ..bars.step import step_lines, unbreakable
from ..bars.transport import position_text
from ..bars.verdict import comparison
from ..graphics.text import rich, written
from ..graphics.theme import Theme
from ..state.frame import Frame, Pace
from ..state.privacy import without_file_name
from ..state.results import Results
from ..views.table import view_named
from .figure import Figure
from .markings import markings
from .stills import OnWindowThread, image

_HEIGHT = 400
_WIDTHS = {"canvas": 480, "plots": 340}  # small, so that type holds up on a phone
_OTHER_WIDTH = 460
# The 21 steps of two views, a third larger as base64, stay under 3 MB.
_STEP_BYTES, _BEAT_BYTES = 50_000, 20_000
_QUALITIES = ((1, 88), (1, 70), (0.75, 65), (0.5, 60), (0.5, 30), (0.3, 20))
_MOST_TOLD = 10
Json = dict[str, Any]


class Album:
    """Every picture once, by its number."""

    def __init__(self) -> None:
        self.pictures: dict[str, int] = {}

    def add(self, picture: QImage, most_bytes: int) -> int:
        from PIL import Image

        size = picture.width(), picture.height()
        whole = Image.frombuffer("RGB", size, bytes(picture.constBits()), "raw", "BGRX", 0, 1)
        for scale, quality in _QUALITIES:
            smaller = whole.resize((round(size[0] * scale), round(size[1] * scale)))
            file = io.BytesIO()
            smaller.save(file, "WEBP", quality=quality, method=3)
            if file.tell() <= most_bytes:
                break
        address = "data:image/webp;base64," + base64.b64encode(file.getvalue()).decode()
        return self.pictures.setdefault(address, len(self.pictures))


class Reel:
    def __init__(
        self,
        page: Page,
        results: Results,
        theme: Theme,
        album: Album,
        call: OnWindowThread,
        job: Job,
    ) -> None:
        self._page = page
        self._theme = theme
        self._album = album
        self._call = call
        self._job = job
        moment = page.current
        moment = replace(moment, pinned=moment.pinned and without_file_name(moment.pinned))
        frame = replace(Frame.of(moment, results, theme), holds_axes=True)
        if page.question in QUESTIONS:  # which hides the future only until it is answered
            frame = frame.showing(hides_future=False)
        self._views = frame.shown.stage
        self._figures = [
            Figure((name,), QSize(_WIDTHS.get(name, _OTHER_WIDTH), _HEIGHT)) for name in self._views
        ]
        for figure in self._figures:
            frame = figure.completed(frame, job)
        self._first_frame = frame
        self._results = results
        self._cursor = moment.cursor.within(results.run)
        self._last = self._cursor.last_place(results.run)
        self._start = self._cursor.place
        self._until = min(self._start + page.plays, self._last)

    def record(self, most: int, tells_all: bool) -> Json:
        """Of about `most` steps. A short run that stands alone has every update's beats."""
        kind, start = self._kind(), self._start
        then, first = self._place_of_answer(kind), min(self._until, start + most)
        sample = np.linspace(0, self._last, min(self._last + 1, most)).round().astype(int).tolist()
        places = sorted({*sample, *range(start, first + 1), self._until, then})
        told = range(start + 1, min(first, start + _MOST_TOLD) + 1)
        if tells_all and self._last <= _MOST_TOLD:
            told = range(1, self._last + 1)
        frames: list[Json] = []
        where = {}
        for done, place in enumerate(places):
            self._job.tick("Drawing the page", done, len(places))
            frame = self._frame(place)
            if place in told and "canvas" in self._views:
                frames += self._beats(frame, place, frames[-1])
            where[place] = len(frames)
            frames.append(self._drawn(frame, place))
        counted = "visits" if self._cursor.stride.counts_visits else "steps"
        sampled = f"Sampled: {len(places):,} of the run's {self._last + 1:,} {counted} are shown."
        hides_future = self._first_frame.hides_future
        return {
            "views": [
                [_(view_named(n).title), f.size.width(), _HEIGHT]
                for n, f in zip(self._views, self._figures, strict=True)
            ],
            "frames": frames,
            "start": where[start],
            "until": where[self._until],
            "byBeat": self._cursor.stride.stops_at_beats,
            "hidesFuture": hides_future,
            "note": sampled if len(places) <= self._last and not hides_future else "",
            "question": self._question(kind) | {"then": where[then]}
            if self._page.question
            else None,
        }

    def _kind(self) -> Asked:
        kind = self._page.question
        return kind_for(self._results.run, kind) if kind in QUESTIONS else Asked.NOTHING

    def _place_of_answer(self, kind: Asked) -> int:
        now = self._frame(self._start).snapshot
        if not (kind and now):
            return self._start
        if kind is Asked.UPDATES or not now.upcoming:
            return self._last
        return self._cursor.at_update(now.run, now.t + 1).place

    def _frame(self, place: int) -> Frame:
        return self._first_frame.at(self._cursor.to(place))

    def _picture(self, figure: Figure, frame: Frame, most_bytes: int) -> int:
        return self._album.add(
            self._call(lambda: image(figure.sheet(frame)), self._job), most_bytes
        )

    def _drawn(self, frame: Frame, place: int) -> Json:
        pictures = [self._picture(figure, frame, _STEP_BYTES) for figure in self._figures]
        return {"pictures": pictures, **self._words(frame, place)}

    def _beats(self, frame: Frame, place: int, before: Json) -> list[Json]:
        """Until the swing, only the canvas changes."""
        beats, canvas = [], self._views.index("canvas")
        for done in range(1, len(frame.beats)):
            beat = replace(frame, phase=done / len(frame.beats), pace=Pace.SLOW)
            pictures = list(before["pictures"])
            pictures[canvas] = self._picture(self._figures[canvas], beat, _BEAT_BYTES)
            beats.append({"pictures": pictures, "isBeat": True, **self._words(beat, place)})
        return beats

    def _words(self, frame: Frame, place: int) -> Json:
        """They are all HTML."""
        theme = self._theme
        verdict = frame.verdict
        assert verdict
        pinned, differs = comparison(frame.seen, frame.visible_pin)
        is_hidden = frame.hides_future and place < self._last
        headline = f"«{verdict.tone}|{verdict.headline}»"
        if differs:
            headline += f"  ·  {differs}"
        detail = html.escape(verdict.detail)
        if pinned:
            detail += f"<br>{rich(f'«pinned|{pinned}»', theme)}"
        return {
            "caption": caption_html(self._page, frame.snapshot, is_hidden, theme),
            "headline": rich(headline, theme),
            "detail": detail,
            "step": rich("\n".join(map(unbreakable, step_lines(frame))), theme),
            "position": position_text(
                self._cursor.to(place), "?" if is_hidden else f"{self._last:,}"
            ),
        }

    def _question(self, kind: Asked) -> Json:
        page = self._page
        theme = self._theme
        frame = self._frame(self._start)
        now = frame.snapshot
        assert now
        if kind:
            frame = replace(frame.showing(hides_future=True), asks=kind)
        asked: Json = {
            "frame": self._drawn(frame, self._start),
            "prompt": written(filled(page.prompt, now, hides_future=True)),
            "answer": written(filled(page.answer, now)),
        }
        if not kind:
            return asked
        question = QUESTIONS[kind]
        return asked | {
            "prompt": asked["prompt"] or rich(question.prompt(now), theme),
            "answer": f"{rich(question.answer(now), theme)}<br>{asked['answer']}",
            "marks": markings(kind, now, theme),
        }
