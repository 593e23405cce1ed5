"""A run, or a lesson, as one HTML file that needs nothing else."""

import html
import json
from dataclasses import replace
from string import Template

from perceptron_assets import FOLDER
from perceptron_core.base.errors import InputError
from perceptron_core.base.job import Job
from perceptron_core.base.language import _
from perceptron_core.teaching.derivation import LINES
from perceptron_core.teaching.lesson import Lesson, Moment, Page

from ..bars.page_words import PageWords
from ..graphics.theme import Theme
from ..graphics.typesetter import Typesetter
from ..state.results import Results
from .album import Album
from .reading import Reading
from .reel import Json, Reel, question_of
from .stills import OnWindowThread, draw_here

_MOST_STEPS = 60
_FEWEST_STEPS = 4
_STEPS_IN_A_LESSON = 120
_TYPE = 16
_FORMULA_RATIO = 3
_ROLES = ("paper", "panel", "border", "ink", "quiet", "positive")


class Player:
    """It may be made on any thread, if it is given a way to draw on the window's."""

    def __init__(self, theme: Theme, job: Job, call: OnWindowThread = draw_here) -> None:
        self._theme = Theme(theme.is_dark)
        self._job = job
        self._call = call
        self._album = Album()
        self._setter = Typesetter(self._theme, _TYPE, _FORMULA_RATIO, source=self._album.source)

    def of_run(self, moment: Moment, results: Results | None = None) -> str:
        """The run is shown from its start, and any derivation whole."""
        shown = moment.shown and replace(moment.shown, lines=LINES)
        page = Page(replace(moment, cursor=moment.cursor.to(0), shown=shown))
        reel = self._reel(page, results).record(_MOST_STEPS, tells_all=True)
        return self._document(moment.lab.title or _("A run of the perceptron"), [reel])

    def of_lesson(self, lesson: Lesson) -> str:
        most = max(_FEWEST_STEPS, min(_MOST_STEPS, _STEPS_IN_A_LESSON // len(lesson.pages)))
        reels = []
        for number, page in enumerate(lesson.pages, 1):
            try:
                has_run = len(page.lab.data)
                reels.append(
                    self._reel(page).record(most, tells_all=False) if has_run else self._words(page)
                )
            except InputError as error:
                raise error.within(_("Page {number}").format(number=number)) from None
        return self._document(lesson.title or _("A lesson"), reels)

    def _reel(self, page: Page, results: Results | None = None) -> Reel:
        results = results or Results.compute(page.lab, self._job)
        reading = Reading(page, results, self._theme, self._job)
        return Reel(reading, self._setter, self._album, self._call, self._job)

    def _words(self, page: Page) -> Json:
        """Return a page that has no points."""
        words = PageWords(page, None, self._setter, is_in_the_app=False)
        frame = {"pictures": [], "title": words.title(), "caption": words.caption()}
        question = question_of(words, "") | {"frame": frame, "then": 0}
        return {
            "views": [],
            "frames": [frame],
            "start": 0,
            "until": 0,
            "question": question if question["prompt"] else None,
        }

    def _document(self, title: str, reels: list[Json]) -> str:
        frame, style, *scripts = (
            (FOLDER / "player" / name).read_text("utf-8")
            for name in ("player.html", "player.css", "numbers.js", "marking.js", "player.js")
        )
        colours = "".join(f"--{role}: {self._theme.hex(role)}; " for role in _ROLES)
        scheme = "dark" if self._theme.is_dark else "light"
        data = json.dumps({"pages": reels, "pictures": list(self._album.pictures)})
        return Template(frame).substitute(
            title=html.escape(title).encode("ascii", "xmlcharrefreplace").decode(),
            style=f":root {{ {colours}color-scheme: {scheme} }}\n{style}",
            data=data.replace("<", "\\u003c"),  # so that nothing in it can end its element
            script="".join(scripts),
        )
