"""A run or a lesson as one self-contained HTML file."""

import html
import json
import re
from dataclasses import replace
from string import Template

from perceptron_assets import FOLDER
from perceptron_core.base.errors import InputError
from perceptron_core.base.job import Job
from perceptron_core.base.language import _, in_english, language_in_use
from perceptron_core.base.phrases import CHINESE
from perceptron_core.course.clicks import Script
from perceptron_core.course.lesson import Lesson, Page
from perceptron_core.runs.moment import LINES, Moment

from ...export.stills import OnWindowThread, draw_here
from ...graphics.maths import for_browser
from ...graphics.theme import Theme
from ...state.results import Results
from ..page_frames import PageFrames
from ..page_words import Medium, PageWords
from ..typesetter import BROWSERS_MIDDLE, Typesetter
from .page_recorder import Json, PageRecorder, question_of
from .picture_store import PictureStore

_MOST_STEPS = 60
_FEWEST_STEPS = 4
_STEPS_IN_A_LESSON = 120
_TYPE = 16
_FORMULA_RATIO = 3
_SAMPLED_LETTERS = 2
_ROLES = ("paper", "panel", "border", "ink", "quiet", "positive", "good", "bad")


def _own_words() -> dict[str, str]:
    """Return the player's interface text, keyed by the placeholders in player.html."""
    with in_english():  # any device can display English
        no_font = _("This device has no font for the language of this page.")
    return {
        "language": language_in_use().replace("_", "-"),
        "no_font": no_font,
        "needs_script": _("This player needs JavaScript."),
        "check": _("Check"),
        "reveal": _("Show the answer"),
        "slider": _("Position"),
        "step_back": _("Step back"),
        "step_forward": _("Step forward"),
        "play": _("Play"),
        "pause": _("Pause"),
        "timeline": _("Timeline"),
        "by_beat": _("Explain each update"),
        "pages": _("Pages"),
        "previous_page": _("Previous page"),
        "next_page": _("Next page"),
        "back": _("← Back"),
        "next": _("Next →"),
        "place": _("{number} of {count}"),
    }


def _sample_of(title: str, pages: list[Json]) -> str:
    """Return some of the page's Chinese characters, for testing the reader's fonts."""
    text = _("Play") + title + json.dumps(pages, ensure_ascii=False)
    return "".join(list(dict.fromkeys(re.findall(f"[{CHINESE}]", text)))[:_SAMPLED_LETTERS])


def _escaped(text: str) -> str:
    return html.escape(text).encode("ascii", "xmlcharrefreplace").decode()


class Player:
    """The builder of the web page for a run or a lesson.

    Can be used on any thread, provided that `call` draws on the GUI thread.
    """

    def __init__(self, theme: Theme, job: Job, call: OnWindowThread = draw_here) -> None:
        self._theme = Theme(theme.is_dark)
        self._job = job
        self._call = call
        self._store = PictureStore()
        self._setter = Typesetter(
            self._theme,
            _TYPE,
            _FORMULA_RATIO,
            source=self._store.source,
            maths=for_browser,
            middle=BROWSERS_MIDDLE,
        )

    def of_run(self, moment: Moment, results: Results | None = None) -> str:
        """Return the HTML for a run. It opens at the start, and shows any derivation in full."""
        shown = moment.shown and replace(moment.shown, lines=LINES)
        page = Page(replace(moment, cursor=moment.cursor.to(0), shown=shown))
        recorded = self._recorder(page, results).record(_MOST_STEPS, explains_all=True)
        return self._document(moment.lab.shown_title or _("A run of the perceptron"), [recorded])

    def of_lesson(self, lesson: Lesson) -> str:
        most = max(_FEWEST_STEPS, min(_MOST_STEPS, _STEPS_IN_A_LESSON // len(lesson.pages)))
        pages = []
        for number, page in enumerate(lesson.pages, 1):
            try:
                has_run = len(page.lab.data)
                pages.append(
                    self._recorder(page).record(most, explains_all=False)
                    if has_run
                    else self._words(page)
                )
            except InputError as error:
                raise error.within(_("Page {number}").format(number=number)) from None
        return self._document(lesson.title or _("A lesson"), pages)

    def _recorder(self, page: Page, results: Results | None = None) -> PageRecorder:
        results = results or Results.compute(page.lab, self._job)
        frames = PageFrames(page, results, self._theme, self._job)
        return PageRecorder(frames, self._setter, self._store, self._call, self._job)

    def _words(self, page: Page) -> Json:
        """Return the player's data for a page that has no points."""
        words = PageWords(page, None, self._setter, Medium.PLAYER)
        frame = {"pictures": [], "title": words.title(), "caption": words.caption()}
        question = question_of(words, Script(page, None)) | {"frame": frame}
        return {
            "views": [],
            "frames": [frame],
            "clicks": [0],
            "question": question if question["prompt"] else None,
        }

    def _document(self, title: str, pages: list[Json]) -> str:
        frame, style, *scripts = (
            (FOLDER / "player" / name).read_text("utf-8")
            for name in ("player.html", "player.css", "marking.js", "player.js")
        )
        colours = "".join(f"--{role}: {self._theme.hex(role)}; " for role in _ROLES)
        scheme = "dark" if self._theme.is_dark else "light"
        data = json.dumps({"pages": pages, "pictures": self._store.finish()})
        words = _own_words() | {"title": title, "sample": _sample_of(title, pages)}
        return Template(frame).substitute(
            {name: _escaped(text) for name, text in words.items()},
            style=f":root {{ {colours}color-scheme: {scheme} }}\n{style}",
            data=data.replace("<", "\\u003c"),  # so that the data cannot close its HTML element
            script="".join(scripts),
        )
