"""The web player, in Chromium. Without chromium and chromedriver these tests are skipped."""

import json
import os
import re
import shutil

import numpy as np
import pytest

from layout import faults_on_sheet
from pencil import LI_HANG
from perceptron_core import Settings, train
from perceptron_core.base.marks import plain
from perceptron_core.course.lesson import Lesson, Page
from perceptron_core.course.lesson_file import read_lab, write_lab
from perceptron_core.course.questions.choices import Choice
from perceptron_core.course.questions.table import QUESTIONS
from perceptron_core.data.dataset import Dataset
from perceptron_core.runs.cursor import Cursor
from perceptron_core.runs.lab import Lab
from perceptron_core.runs.moment import Asked, Moment, Shown
from perceptron_core.runs.snapshot import Snapshot
from perceptron_lab.course.web import page_recorder
from perceptron_lab.graphics.maths import for_browser
from perceptron_lab.graphics.text import rich
from perceptron_lab.graphics.theme import LIGHT
from perceptron_lab.notebook import player
from perceptron_lab.workspace.sources import our_lessons
from typed_answers import CASES, is_ambiguous

TRAP = '</script><img src=x onerror="document.title=1"><b>$title'


@pytest.fixture(scope="module")
def chromium():
    webdriver = pytest.importorskip("selenium.webdriver")
    if not (shutil.which("chromium") and shutil.which("chromedriver")):
        pytest.skip("it needs chromium and chromedriver")
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    quiet = "background-networking component-update sync quic gpu dev-shm-usage"
    flags = ["--headless", "--no-first-run", *(f"--disable-{each}" for each in quiet.split())]
    for flag in flags + ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        yield driver


class Browser:
    def __init__(self, driver):
        self.driver = driver

    def open(self, path, width=1100, height=760):
        screen = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 600}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        self.driver.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": width < 600})
        self.driver.get(path.as_uri())

    def __getitem__(self, name):
        return self.driver.find_element("id", name)

    def press(self, *keys):
        from selenium.webdriver import ActionChains, Keys

        for key in keys:
            ActionChains(self.driver).send_keys(getattr(Keys, key)).perform()

    def touch(self, element, *shares):
        """One finger, from one share of the element's width to the next."""
        box = self.driver.execute_script("return arguments[0].getBoundingClientRect()", element)
        points = [
            [{"x": box["x"] + share * box["width"], "y": box["y"] + box["height"] / 2}]
            for share in shares
        ]
        kinds = ["touchStart", *["touchMove"] * (len(points) - 1), "touchEnd"]
        for kind, touched in zip(kinds, [*points, []], strict=True):
            self.driver.execute_cdp_cmd(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": touched}
            )

    def wait_for(self, name, text):
        from selenium.webdriver.support.wait import WebDriverWait

        WebDriverWait(self.driver, 60, 0.05).until(lambda _: text in self[name].text)

    @property
    def boxes(self):
        return self.driver.find_elements("css selector", "#boxes input")

    def guess(self, text):
        for box in self.boxes:
            box.clear()
        self.boxes[0].send_keys(str(text))
        self["check"].click()
        return self["marking"].text

    def is_in_view(self, element):
        script = "return [...arguments].map((each) => each.getBoundingClientRect())"
        own, footer = self.driver.execute_script(script, element, self["footer"])
        return own["top"] >= -1 and own["bottom"] <= footer["top"] + 1

    @property
    def pictures(self):
        return self.driver.find_elements("css selector", "#stage img")


@pytest.fixture
def browser(chromium, quick_pictures):
    yield Browser(chromium)
    assert chromium.get_log("browser") == []  # no error, and nothing that it tried to fetch


@pytest.fixture
def page_of(command, qapp, tmp_path):
    def render(*arguments):
        status, _, notes = command("render", *arguments, "--out", tmp_path / "a.html")
        assert status == 0, notes
        return tmp_path / "a.html"

    return render


def test_a_run_steps_scrubs_and_plays_by_keyboard(browser, page_of):
    browser.open(page_of("--example", "li-hang"))
    first = [each.screenshot_as_png for each in browser.pictures]
    assert browser["headline"].text == "Linearly separable"
    browser.press("RIGHT", "RIGHT", "RIGHT", "LEFT")
    assert "(1, 3, 3) − (1, 1, 1) = (0, 2, 2)" in browser["step"].text
    assert [each.get_property("naturalWidth") for each in browser.pictures] == [960, 720]
    assert not set(first) & {each.screenshot_as_png for each in browser.pictures}
    browser["byBeat"].click()
    browser.press("RIGHT")
    assert "part 1 of 5" in browser["step"].text
    browser["byBeat"].click()
    browser["headline"].click()
    browser.press("END", "LEFT", "SPACE")
    browser.wait_for("headline", "Converged")
    assert (browser["position"].text, browser["note"].text) == ("t = 7 updates", "")


def test_a_laptop_shows_the_note_the_picture_and_the_step_at_once(browser, page_of, monkeypatch):
    monkeypatch.setattr("perceptron_lab.course.web.player._MOST_STEPS", 4)
    browser.open(page_of("--example", "xor", "--algorithm", "pocket", "--max-updates", 70))
    browser.press("RIGHT")
    step, bar = browser["step"].rect, browser["transport"].rect
    assert (
        "steps are shown" in browser["note"].text and step["y"] + step["height"] <= bar["y"] < 760
    )


def test_it_fits_a_phone_and_works_by_touch(browser, page_of):
    browser.open(page_of("--example", "and"), width=360)
    assert browser.driver.execute_script("return document.documentElement.scrollWidth") <= 360
    assert all(each.size["width"] > 320 for each in browser.pictures)
    assert min(browser[name].size["height"] for name in ("back", "play", "timeline")) >= 44
    browser.touch(browser["forward"], 0.5)
    browser.wait_for("position", "t = 1 u")
    browser.touch(browser.pictures[0], 0.2, 0.3, 0.4, 0.55)
    browser.wait_for("position", "t = 4 u")
    browser.touch(browser["timeline"], 0.99)
    browser.wait_for("position", "t = 18 u")


def test_a_lesson_has_its_captions_and_questions_and_text_stays_text(browser, page_of, tmp_path):
    lab = Lab(
        Dataset(np.array(LI_HANG[0], float), np.int8(LI_HANG[1]), names=(TRAP, "b")), title=TRAP
    )
    at = {t: Moment(lab, Cursor(t), Shown(("canvas",), hides_future=t > 0)) for t in (0, 1)}
    pages = (
        Page(Moment(), TRAP),
        Page(at[0], "T is {{T}}, t is {{t}}", plays=1),
        Page(at[1], "T is {{T}}", question="mistake", answer=TRAP),
        Page(at[1], question="weights"),
        Page(
            Moment(lab.with_settings(Settings(eta=2)), Cursor(), Shown(), lab),
            question="updates",
            prompt=TRAP,
        ),
    )
    write_lab(at[0], tmp_path / "a.plab", Lesson(TRAP, pages))
    browser.open(page_of(tmp_path / "a.plab"))
    guess = browser.guess
    assert (browser.driver.title, browser["caption"].text) == (TRAP, TRAP)
    browser.press("PAGE_DOWN", "PAGE_DOWN")
    assert browser["caption"].text == "T is 7, t is 1"
    browser.press("PAGE_DOWN", "END")
    assert (browser["caption"].text, browser["position"].text) == ("T is ?", "t = 1 update")
    assert "y·score = 22 > 0" in guess("point 2") and guess(3).startswith("✓ Right.")
    assert (browser["position"].text, TRAP in browser["marking"].text) == ("t = 2 updates", True)
    browser.press("PAGE_DOWN")
    assert "wrong sign" in guess("2, 4, 4") and guess("0, 2, 2.1").startswith("✗ Not quite.")
    assert guess("1") == guess("<img>") == "Type one number into each box, such as 2, −0.5 or 1/3."
    assert guess("(2,2), b=0").startswith("✓ Right.")
    browser["next"].click()
    assert browser["prompt"].text == TRAP
    assert guess("T = 7").startswith("✓ Right.")
    assert "Pinned · Learning rate η: 1" in browser["detail"].text
    assert len(browser.driver.find_elements("tag name", "img")) == len(browser.pictures)


def test_a_notebook_shows_a_run_and_embeds_its_player(browser, qapp, tmp_path):
    run = train([*LI_HANG[0], [0, 5]], ["<i>", "<i>", "b", "c"], multiclass="winner")
    cells = run._repr_html_() + player(train(*LI_HANG), "canvas", "squeeze")._repr_html_()
    (path := tmp_path / "a.html").write_text(f'<meta charset="utf-8">{cells}', "utf-8")
    browser.open(path)
    shown = browser.driver.find_element("tag name", "body").text
    assert f"converged after {run.updates} updates" in shown and "<i>" in shown
    assert "Trust this notebook" not in shown
    browser.driver.switch_to.frame(0)
    browser["forward"].click()
    assert (browser["position"].text, browser.pictures[1].get_attribute("alt")[:11]) == (
        "t = 1 update",
        "The squeeze",
    )


@pytest.mark.slow
def test_twenty_updates_stay_under_3_mb_even_on_a_noisy_cloud(page_of):
    flags = "--generate blobs --points 60000 --gap 0.5 --max-updates 20 --order random"
    assert page_of(*flags.split()).stat().st_size < 3_000_000


def test_a_long_run_is_sampled_and_says_so(page_of, quick_pictures):
    text = page_of("--example", "iris", "--features", "1,2", "--part", "canvas").read_text("utf-8")
    (page,) = json.loads(re.search(r'"application/json">(.*?)</script>', text)[1])["pages"]
    assert page["note"] == "Only 60 of the run's 1,519 steps are shown."
    assert page["frames"][-1]["position"] == "t = 1,518 updates"
    assert not re.search(r"https?:", text)


@pytest.mark.parametrize(("case", "guesses"), CASES)
def test_the_player_marks_weights_as_the_grader_does(browser, page_of, tmp_path, case, guesses):
    settings = dict(case)
    run = train([settings.pop("point")], [1], **settings)
    moment = Moment(Lab(run.data, run.settings), shown=Shown(("canvas",)))
    write_lab(moment, tmp_path / "a.plab", Lesson("A", (Page(moment, question="weights"),)))
    browser.open(page_of(tmp_path / "a.plab"))
    script = "return marked([arguments[0], '', ''], page().question.marks).isRight"
    for guess, is_right in guesses.items():
        expected = None if is_ambiguous(guess) else is_right
        assert browser.driver.execute_script(script, guess) is expected, guess


def data_of(path):
    return json.loads(re.search(r'"application/json">(.*?)</script>', path.read_text("utf-8"))[1])


@pytest.fixture
def lesson_of(page_of, tmp_path):
    def render(*pages):
        write_lab(pages[0].moment, tmp_path / "a.plab", Lesson("A", pages))
        return page_of(tmp_path / "a.plab")

    return render


def on_three_points(t, **shown):
    run = train(*LI_HANG)
    return Moment(Lab(run.data), Cursor(t), Shown(**({"stage": ("canvas",)} | shown)))


def typed_at_random(kind, count=1_500):
    """Mostly near the answer, and written in every way that we know of."""
    rng = np.random.default_rng(0)
    words = "0 2 2 2 4 -1 1 3 7 8 118 2.0 2,0 -0,5 ½ -½ 4/2 1/2/7 1/3 0.333 ２ −1 2e0 x 03/4 1,000"
    for _ in range(count):
        some = rng.choice(words.split(), rng.choice([2, 3, 3, 4]) if kind == "weights" else 1)
        joined = rng.choice([", ", ",", " ", "; ", "，"]).join(some)
        forms = ["{}", "{}", "({})", "w = [{}]", "b = 0, w = ({})", " {} ", "row {}", "W={};"]
        yield rng.choice(forms).format(joined)


@pytest.mark.parametrize("kind", QUESTIONS)
def test_the_player_says_to_any_guess_what_the_app_says(browser, lesson_of, kind):
    browser.open(lesson_of(Page(on_three_points(1), question=kind)))
    now = Snapshot(train(*LI_HANG), 1)
    empty = [""] * (len(QUESTIONS[kind].boxes(now)) - 1)
    guesses = [[each, *empty] for each in ("2 -0,5", "-2, 2, -½", "never", *typed_at_random(kind))]
    guesses += np.reshape([*typed_at_random("one", 300)], (-1, 1 + len(empty))).tolist()
    script = "return arguments[0].map((guess) => marked(guess, page().question.marks).says)"
    kinds_of_reply = set()
    for guess, said in zip(guesses, browser.driver.execute_script(script, guesses), strict=True):
        marking = QUESTIONS[kind].reply_to(now, guess)
        assert said == rich(marking.in_full, LIGHT, for_browser), guess
        kinds_of_reply.add(plain(marking.text)[:9])
    assert len(kinds_of_reply) >= 3


def test_every_frame_is_one_moment(page_of, quick_pictures):
    (page,) = data_of(page_of("--example", "li-hang", "--stage", "canvas,proof"))["pages"]
    whole = {frame["position"]: frame for frame in page["frames"] if not frame.get("isBeat")}
    beats = [frame for frame in page["frames"] if frame.get("isBeat")]
    assert len(beats) == 4 * 7 and len({str(each["pictures"][1]) for each in whole.values()}) == 8
    assert all(each["pictures"][1] == whole[each["position"]]["pictures"][1] for each in beats)


def test_play_passes_the_beats_by_while_they_are_off_and_steps_are_spoken(browser, page_of):
    browser.open(page_of("--example", "li-hang", "--stage", "canvas,proof"))
    browser.press("SPACE")
    browser.wait_for("position", "t = 1 u")
    assert "part 1" not in browser["step"].text
    browser.press("HOME", "RIGHT", "RIGHT")
    spoken = browser["spoken"]
    assert spoken.aria_role == "status" and "Update 2. Point 3" in spoken.get_property(
        "textContent"
    )
    assert "8 ≤ 2·26 = 52" in browser.pictures[1].get_attribute("alt")


def test_a_clicker_marks_a_guess_reveals_and_builds_the_derivation(browser, lesson_of):
    choices = (Choice("$x^2$", "<i>why"), Choice("b", "so", is_right=True))
    deriving = on_three_points(2, stage=("derivation",), lines=5)
    path = lesson_of(
        Page(on_three_points(0), question=Asked.UPDATES, suggestion="drag"),
        Page(deriving, "$w_1$", 3, Asked.CHOICE, "Which?", title="Why", choices=choices),
        Page(on_three_points(0), suggestion="step", needs_the_app=False),
    )
    browser.open(path)
    assert browser["caption"].text == "In the app, try: drag"
    browser.boxes[0].send_keys("3")
    browser.press("PAGE_DOWN")
    assert "more than 3" in browser["marking"].text
    browser.press("PAGE_DOWN", "PAGE_DOWN")
    formula = browser["caption"].find_element("tag name", "img")
    assert (formula.get_attribute("alt"), formula.get_property("naturalWidth") > 20) == (
        "w_1",
        True,
    )
    browser["choices"].find_element("tag name", "button").click()
    assert "Not quite. <i>why" in browser["choices"].text and "Right" not in browser["choices"].text
    seen = []
    for _ in range(4):
        browser.press("PAGE_DOWN")
        seen.append(
            (browser["position"].text, browser.pictures[0].get_attribute("alt").count("\n"))
        )
    assert seen == [*(("t = 2 updates", lines) for lines in (5, 6, 7)), ("t = 3 updates", 7)]
    browser.press("PAGE_DOWN")
    assert browser["caption"].text == "Try: step"


@pytest.mark.parametrize("view", ["canvas", "plots", "squeeze", "proof", "derivation", "visits"])
def test_a_phones_pictures_have_type_of_12_pixels(page_of, monkeypatch, quick_pictures, view):
    sheets = []
    draw = page_recorder.image
    monkeypatch.setattr(page_recorder, "image", lambda sheet: sheets.append(sheet) or draw(sheet))
    page_of("--example", "tight", "--part", view)
    assert sheets[-1].size.width() == 338
    assert not faults_on_sheet(sheets[-1], monkeypatch)[1]


def test_on_a_phone_next_is_in_reach_and_the_bar_leaves_the_step_clear(browser, page_of):
    browser.open(page_of(our_lessons()["Learning from mistakes"]), width=360)
    browser.touch(browser["next"], 0.5)
    browser.wait_for("number", "2 of")
    browser.touch(browser["forward"], 0.5)
    browser.wait_for("step", "Update 1")
    step, bar, button = (
        browser.driver.execute_script("return arguments[0].getBoundingClientRect()", browser[name])
        for name in ("step", "footer", "next")
    )
    assert step["bottom"] <= bar["top"] + 1 and button["bottom"] <= 760
    assert browser.pictures[0].size["width"] >= 338
    assert browser.pictures[0].get_property("naturalWidth") == 2 * 338


def test_out_of_sight_it_leaves_the_keys_to_the_page_around_it(browser, qapp, tmp_path):
    cell = player(train(*LI_HANG), "canvas")._repr_html_()
    (path := tmp_path / "a.html").write_text(f'{cell}<div style="height: 9000px"></div>', "utf-8")
    browser.open(path)
    browser.driver.switch_to.frame(0)
    browser["forward"].click()
    browser.driver.switch_to.default_content()
    browser.driver.execute_script("scrollTo(0, 2000)")
    browser.driver.switch_to.frame(0)
    browser.driver.execute_async_script(
        "new IntersectionObserver(() => setTimeout(arguments[0])).observe(document.body)"
    )
    browser.press("PAGE_DOWN")
    assert browser["position"].get_property("textContent") == "t = 1 update"


def test_an_untrusted_notebook_has_a_picture(browser, qapp, tmp_path):
    """Jupyter's sanitizers drop frames and styles."""
    embedded = player(train(*LI_HANG), "canvas")
    cell = re.sub(r"<(iframe|style)\b.*?</\1>", "", embedded._repr_html_(), flags=re.DOTALL)
    (path := tmp_path / "a.html").write_text(cell, "utf-8")
    browser.open(path)
    picture = browser.driver.find_element("tag name", "img")
    assert picture.is_displayed() and picture.get_property("naturalWidth") > 800
    assert embedded._repr_png_().startswith(b"\x89PNG")


def test_the_player_in_chinese(browser, page_of, chinese_font):
    lesson = our_lessons()["Learning from mistakes"]
    browser.open(page_of(lesson, "--page", 6, "--language", "zh_CN"), width=380)
    assert browser.driver.find_element("tag name", "html").get_attribute("lang") == "zh-CN"
    assert not browser["noFont"].is_displayed() and browser["play"].text == "播放"
    assert browser.guess("第 1 号点").startswith("✓ 答对了。")
    assert not re.findall("[A-Za-z]{3}", browser.driver.find_element("tag name", "body").text)
    assert browser.driver.execute_script("return lookAlike('\\u{10FFF0}\\u{10FFF1}')")


def our_pages(*titles):
    pages = (page for path in our_lessons().values() for page in read_lab(path)[1].pages)
    return [page for page in pages if page.title in titles]


@pytest.mark.parametrize(
    "title",
    [
        "Set the threshold",
        "Find a boundary by hand",
        "Any separator gives a bound",
        "Make it hard",
        "Reduce the loss",
    ],
)
def test_a_slider_can_do_each_task_that_needs_dragging(lesson_of, quick_pictures, title):
    (page,) = data_of(lesson_of(*our_pages(title)))["pages"]
    captions = [frame["caption"] for frame in page["frames"]]
    assert page["isSlider"] and "Task:" in captions[0] and "drag" not in captions[0]
    assert any("Done:" in each for each in captions)


def test_letters_pick_choices_and_a_reload_keeps_the_place_and_the_answers(browser, lesson_of):
    browser.open(lesson_of(*our_pages("Will this student pass?", "Weights and a threshold")))
    browser["next"].click()
    assert not browser["transport"].is_displayed()
    browser.driver.switch_to.active_element.send_keys("a")
    browser.driver.refresh()
    assert browser["number"].text == "2 of 2" and "Not quite" in browser["choices"].text
    browser.driver.find_element("tag name", "body").send_keys("B")
    assert "Right." in browser["choices"].text
    assert "Point 3 is at (60, 35)" in browser.pictures[0].get_attribute("alt")


def test_on_a_small_phone_a_key_brings_what_it_changes_into_view(browser, lesson_of):
    browser.open(lesson_of(*our_pages("Your turn", "All mistakes at once")), 360, 640)
    browser.press("PAGE_DOWN")
    assert browser.is_in_view(browser["marking"])
    browser.press("PAGE_DOWN", "PAGE_DOWN")
    assert browser["position"].text == "t = 1 update" and browser.is_in_view(browser.pictures[0])
