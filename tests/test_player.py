"""The web player, in Chromium. Without chromium and chromedriver these tests are skipped."""

import json
import os
import re
import shutil

import numpy as np
import pytest

from pencil import LI_HANG
from perceptron_core import Settings, train
from perceptron_core.data.dataset import Dataset
from perceptron_core.files.lab_file import write_lab
from perceptron_core.runs.cursor import Cursor
from perceptron_core.runs.lab import Lab
from perceptron_core.teaching.lesson import Lesson, Moment, Page, Shown
from perceptron_lab.notebook import player
from typed_answers import CASES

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

    def open(self, path, width=1100):
        screen = {"width": width, "height": 760, "deviceScaleFactor": 1, "mobile": width < 600}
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
    def pictures(self):
        return self.driver.find_elements("css selector", "#stage img")


@pytest.fixture
def browser(chromium):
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
    assert browser["headline"].text == "Will converge: T = 7 ≤ R²/ρ² = 117"
    browser.press("RIGHT", "RIGHT", "RIGHT", "LEFT")
    assert browser["step"].text.endswith("(1, 3, 3) + 1·(−1)·(1, 1, 1) = (0, 2, 2)")
    assert [each.get_property("naturalWidth") for each in browser.pictures] == [960, 680]
    assert not set(first) & {each.screenshot_as_png for each in browser.pictures}
    browser["byBeat"].click()
    browser.press("RIGHT")
    assert "beat 1 of 5" in browser["step"].text
    browser["byBeat"].click()
    browser["headline"].click()
    browser.press("END", "LEFT", "SPACE")
    browser.wait_for("headline", "Converged")
    assert (browser["position"].text, browser["note"].text) == ("t = 7 / 7", "")


def test_a_laptop_shows_the_note_the_picture_and_the_step_at_once(browser, page_of):
    browser.open(page_of("--example", "xor", "--algorithm", "pocket", "--max-updates", 70))
    browser.press("RIGHT")
    step, bar = browser["step"].rect, browser["transport"].rect
    assert "Sampled" in browser["note"].text and step["y"] + step["height"] <= bar["y"] < 760


def test_it_fits_a_phone_and_works_by_touch(browser, page_of):
    browser.open(page_of("--example", "and"), width=360)
    assert browser.driver.execute_script("return document.documentElement.scrollWidth") <= 360
    assert all(each.size["width"] > 320 for each in browser.pictures)
    assert min(browser[name].size["height"] for name in ("back", "play", "timeline")) >= 44
    browser.touch(browser["forward"], 0.5)
    browser.wait_for("position", "t = 1 /")
    browser.touch(browser.pictures[0], 0.2, 0.3, 0.4, 0.55)
    browser.wait_for("position", "t = 4 /")
    browser.touch(browser["timeline"], 0.99)
    browser.wait_for("position", "t = 18 /")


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

    def guess(text):
        browser["guess"].clear()
        browser["guess"].send_keys(f"{text}\n")
        return browser["marking"].text

    assert (browser.driver.title, browser["caption"].text) == (TRAP, TRAP)
    browser.press("PAGE_DOWN", "PAGE_DOWN")
    assert browser["caption"].text == "T is 7, t is 1"
    browser.press("PAGE_DOWN", "END")
    assert (browser["caption"].text, browser["position"].text) == ("T is ?", "t = 1 / ?")
    assert "y·score = 22 > 0" in guess("row 2") and guess(3).startswith("Right.")
    browser.press("PAGE_DOWN")
    assert (browser["position"].text, TRAP in browser["marking"].text) == ("t = 2 / 7", True)
    browser.press("PAGE_DOWN")
    assert "wrong sign" in guess("2, 4, 4") and guess("w = (0; 4/2; 2,0)").startswith("Right.")
    assert guess("0, 2, 2.1").startswith("Not quite. The update adds η·y·x")
    assert guess("abc") == guess("1") == "Type 3 numbers."
    browser["next"].click()
    assert (browser["prompt"].text, "Pinned · Step η: 1" in browser["detail"].text) == (TRAP, True)
    assert guess(7).startswith("Right.")
    assert len(browser.driver.find_elements("tag name", "img")) == len(browser.pictures)


def test_a_notebook_shows_a_run_and_embeds_its_player(browser, qapp, tmp_path):
    run = train([*LI_HANG[0], [0, 5]], ["<i>", "<i>", "b", "c"], multiclass="winner")
    cells = run._repr_html_() + player(train(*LI_HANG), "canvas", "squeeze")._repr_html_()
    (path := tmp_path / "a.html").write_text(f'<meta charset="utf-8">{cells}', "utf-8")
    browser.open(path)
    shown = browser.driver.find_element("tag name", "body").text
    assert f"converged after {run.updates} updates" in shown and "<i>" in shown
    browser.driver.switch_to.frame(0)
    browser["forward"].click()
    assert (browser["position"].text, browser.pictures[1].get_attribute("alt")) == (
        "t = 1 / 7",
        "The squeeze",
    )


def test_twenty_updates_stay_under_3_mb_even_on_a_noisy_cloud(page_of):
    flags = "--generate blobs --points 60000 --gap 0.5 --max-updates 20 --order random"
    assert page_of(*flags.split()).stat().st_size < 3_000_000


def test_a_long_run_is_sampled_and_says_so(page_of):
    text = page_of("--example", "iris", "--features", "1,2", "--part", "canvas").read_text("utf-8")
    (page,) = json.loads(re.search(r'"application/json">(.*?)</script>', text)[1])["pages"]
    assert page["note"] == "Sampled: 60 of the run's 1,519 steps are shown."
    assert page["frames"][-1]["position"] == "t = 1,518 / 1,518"
    assert not re.search(r"https?:", text)


@pytest.mark.parametrize(("case", "guesses"), CASES)
def test_the_player_marks_weights_as_the_grader_does(browser, page_of, tmp_path, case, guesses):
    settings = dict(case)
    run = train([settings.pop("point")], [1], **settings)
    moment = Moment(Lab(run.data, run.settings), shown=Shown(("canvas",)))
    write_lab(moment, tmp_path / "a.plab", Lesson("A", (Page(moment, question="weights"),)))
    browser.open(page_of(tmp_path / "a.plab"))
    for guess, is_right in guesses.items():
        browser["guess"].clear()
        browser["guess"].send_keys(f"{guess}\n")
        assert browser["marking"].text.startswith("Right." if is_right else "Not quite."), guess
