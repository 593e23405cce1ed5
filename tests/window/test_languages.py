"""The window in another language, and under another keyboard."""

import re
import sys

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QTextDocument
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QDialogButtonBox,
    QListWidget,
    QMenu,
    QMessageBox,
    QWidget,
)

from driver import Driver
from layout import inks_of
from perceptron_core.base.language import language_in_use
from perceptron_core.course.dollars import Formula, pieces
from perceptron_core.course.lesson_file import read_lab
from perceptron_core.course.lesson_words import words_of
from perceptron_core.files.tables.options import ReadOptions
from perceptron_core.learning.forms.table import ALGORITHMS
from perceptron_lab.course.typesetter import Typesetter
from perceptron_lab.graphics.scene_view import SceneView
from perceptron_lab.graphics.theme import LIGHT
from perceptron_lab.shell import languages
from perceptron_lab.shell.docks import DOCKS
from perceptron_lab.shell.host import Host
from perceptron_lab.shell.keys import OwnKeys
from perceptron_lab.views.table import VIEWS
from perceptron_lab.workspace.sources import open_file, our_lessons

IN_CHINESE = pytest.mark.parametrize("language", ["zh_CN"])
# These stay as they are.
NAMES = """adaline berkeley caltech fausett hagan lab learning from data mira mit perceptron raschka
    winnow and xor language"""
KEYS = "backspace ctrl del down end enter esc home page pgdown pgup return shift"
FORMATS = "csv gif json latex markdown pdf plab png svg python utf windows gbk big jis"
TO_BE_TYPED = """bound coef cos degree error exp first leftarrow min mistakes one ones poly rbf
    random rest rivals set winner zero least squares cyclic shuffled reshuffled gram sign"""


def words_on(window, monkeypatch):
    """Return all the text that a window's parts show, or say to a screen reader."""
    actions = [*window.actions(), *(each.menuAction() for each in window.findChildren(QMenu))]
    texts = [each.text() + " " + each.toolTip() for each in actions]
    for widget in (window, *window.findChildren(QWidget)):
        if not widget.isVisible():
            continue
        for name in ("text", "toolTip", "placeholderText", "accessibleName", "windowTitle"):
            texts.append(widget.property(name) or "")
        texts.append(widget.accessibleDescription())
        if isinstance(widget, QComboBox):
            texts += map(widget.itemText, range(widget.count()))
        if isinstance(widget, QListWidget):
            texts += (widget.item(place).text() for place in range(widget.count()))
        if isinstance(widget, SceneView):
            texts += (ink.text for ink in inks_of(widget, monkeypatch) if ink.text != "a formula")
    return [re.sub(r"<[^>]*>|&\w+;|&", "", text) for text in texts]


@IN_CHINESE
def test_no_english_is_left_in_any_view_panel_or_dialog(app, monkeypatch):
    seen = words_on(app.window, monkeypatch)
    for name, view in VIEWS.items():
        app.choose("new")
        app.choose(f"example_{view.sample.example}")
        app.session.change_settings(**view.sample.settings)
        app.session.show(stage=(name,))
        app.session.playback.seek(view.sample.step)
        app.settle()
        seen += words_on(app.window, monkeypatch)
    app.choose("new")
    app.choose("example_xor")
    for algorithm in ALGORITHMS:
        app.session.change_settings(algorithm=algorithm)
        app.settle()
        app.press("Home", "Right")
        seen += words_on(app.window, monkeypatch)
    app.choose("example_li-hang")
    app.press("P", "H")
    for panel in DOCKS:
        app.panel(panel)
        seen += words_on(app.window, monkeypatch)
    for command in ("export", "views", "add_page", "preview", "generate", "keys", "about"):
        app.choose(command)
        seen += words_on(app.dialog(), monkeypatch)
        app.dialog().reject()
    english = {word.lower() for text in seen for word in re.findall("[A-Za-z]{3,}", text)}
    assert len(set(seen)) > 400
    assert not " ".join(english - set(f"{NAMES} {KEYS} {FORMATS} {TO_BE_TYPED}".split()))


@IN_CHINESE
def test_qts_own_words_follow_and_the_keys_stay(app):
    app.click(1, 1)
    app.choose("new")
    assert [each.text()[:2] for each in app.dialog().buttons()].count("取消") == 1
    app.dialog().reject()
    app.press("Ctrl+O")
    assert "打开" in app.dialog().findChild(QDialogButtonBox).buttons()[0].text()
    app.dialog().reject()
    assert app.window.windowTitle() == "未命名 • – Perceptron Lab"
    assert all(not key.isEmpty() for each in app.window.actions() for key in each.shortcuts())
    # macOS finds these four entries by Qt's own words for them.
    for name, words in {
        "cut": "Cut",
        "copy": "Copy",
        "paste": "Paste",
        "select_all": "Select All",
    }.items():
        assert app.action(name).text() == QCoreApplication.translate("QCocoaMenuItem", words)


@IN_CHINESE
def test_our_lessons_keep_their_scenes_and_wrap_by_chinese_rules(spoken):
    setter, document = Typesetter(LIGHT), QTextDocument()
    for path in our_lessons().values():
        english, opened = read_lab(path)[1], open_file(path, ReadOptions())
        for page, original in zip(opened.lesson.pages, english.pages, strict=True):
            assert page.lab.data.points.tolist() == original.lab.data.points.tolist()
            assert (page.lab.settings, page.moment.shown) == (
                original.lab.settings,
                original.moment.shown,
            )
            assert re.search("[一-鿿]", page.title)
        for _context, text in words_of(opened.lab, opened.lesson):
            for piece in pieces(text):
                assert setter.can_set(piece) if isinstance(piece, Formula) else "$" not in piece
            document.setHtml(setter.written(text))
            for width in range(260, 420, 11):
                document.setTextWidth(width)
                document.size()
                layout = document.firstBlock().layout()
                starts = [layout.lineAt(k).textStart() for k in range(1, layout.lineCount())]
                # Qt counts a letter for mathematics as two.
                plain = re.sub("[\U0001d400-\U0001d7ff]", "ww", document.firstBlock().text())
                assert not [
                    k
                    for k in starts
                    if plain[k : k + 1] in [*"，。、：；？）”"] or plain[k - 1] in "（“"
                ]


@pytest.mark.parametrize("example", ["example_li-hang", "example_iris", "generate"])
def test_a_lab_is_saved_alike_in_every_language(
    qtbot, private_home, spoken, chinese_font, tmp_path, example
):
    for code in ("en", "zh_CN"):
        languages.set_language(code)
        app = Driver()
        app.choose(example)
        if app.dialog():
            app.dialog().accept()
            app.settle()
        app.export("save_as", tmp_path / f"{code}.plab")
        app.close()
    assert (tmp_path / "en.plab").read_bytes() == (tmp_path / "zh_CN.plab").read_bytes()


@pytest.mark.parametrize(
    ("system", "code"),
    [
        ("zh-Hans-CN zh-CN zh", "zh_CN"),
        ("zh-SG", "zh_CN"),
        ("zh-Hant-TW zh-TW zh-Hant zh", "en"),
        ("en-GB zh-CN", "en"),
        ("fr-FR zh-CN en", "zh_CN"),
        ("C", "en"),
    ],
)
def test_the_systems_language(monkeypatch, system, code):
    monkeypatch.setattr(languages, "system_languages", system.split)
    assert languages.code_for(languages.AS_THE_SYSTEM) == code


class Hosted:
    def __init__(self):
        self.host = Host()
        self.questions = []
        self.host.warm_up_soon = lambda: None
        self.app = Driver(self.host.window)

    def choose(self, name):
        menu = self.app.window.menus[2].languages
        menu.aboutToShow.emit()
        next(each for each in menu.actions() if each.text() == name).trigger()
        self.app.pump()
        if question := self.app.dialog():
            self.questions.append(question.text())
            question.button(question.StandardButton.Ok).click()
            self.app.pump()
        if self.host.window is not self.app.window:
            self.app = Driver(self.host.window)
        self.app.settle()
        return self.app


@pytest.fixture
def hosted(qtbot, private_home, spoken, chinese_font):
    yield (hosted := Hosted())
    hosted.app.close()


def test_choosing_a_language_keeps_all_the_work(tmp_path, hosted, monkeypatch):
    app = hosted.app
    app.click(1, 1)
    points = app.points
    app.choose("lesson_3")
    app.press("PgDown")
    app.click(-2, -2)
    edited = app.points
    app.press("M")
    app.panel("check").answer.setPlainText("1, 2, 3")
    (tmp_path / "class.csv").write_text("student,answer\nann,\n")
    app.push(app.panel("homework").mark)
    app.answer(tmp_path / "class.csv")
    app.settle()
    marks = app.window.homework.marks

    app = hosted.choose("简体中文")
    assert "no longer be undone" in hosted.questions[0]
    assert app.session.shown.overlays == {"margin"} and app.window.homework.marks is marks
    assert app.panel("homework").summary.text() == "未作答：1"
    assert app.panel("check").answer.toPlainText() == "1, 2, 3"
    assert languages.chosen_language() == "zh_CN" and not app.dialog()
    assert app.workspace.page.title == "第一次更新"
    assert app.points == edited and app.workspace.current.is_unsaved
    app.push(app.lesson.end)
    app.dialog().button(QMessageBox.StandardButton.Discard).click()
    assert app.points == points and app.workspace.own.is_unsaved
    assert app.headline.startswith("已收敛")
    assert [
        each for each in QApplication.topLevelWidgets() if each.isVisible() and each.windowTitle()
    ] == [app.window]

    monkeypatch.setattr(languages, "system_languages", lambda: ["de-DE"])
    app = hosted.choose("跟随系统")
    assert app.headline.startswith("Converged") and app.points == points
    assert languages.chosen_language() == languages.AS_THE_SYSTEM


def test_a_language_without_a_font_is_refused_in_english(hosted, monkeypatch):
    for owner in ("graphics.fonts", "shell.languages"):
        monkeypatch.setattr(f"perceptron_lab.{owner}.can_draw", str.isascii)
    app = hosted.choose("zh_CN")
    assert "no font for the language zh_CN" in app.message
    assert (language_in_use(), languages.chosen_language()) == ("en", languages.AS_THE_SYSTEM)
    app.window.files.paste("身高,体重,label\n1,2,1\n2,1,0\n")
    app.settle()
    assert "no font for some letters" in app.message


POSITIONS = {"m": (50, 46), "]": (27, 30), "z": (44, 6), "6": (7, 22), "-": (12, 27), "s": (31, 1)}
"""Keys of a US keyboard, with the PC's scan code and macOS's virtual key code."""


def press_foreign(letter, position, modifier=Qt.KeyboardModifier.NoModifier):
    """Press the key that has this position on a US keyboard, and that types this letter."""
    scan_code, virtual_key = POSITIONS[position]
    scan_code += 0 if sys.platform == "win32" else 8
    key = ord(letter if letter == "ß" else letter.upper())
    offer, press = (
        QKeyEvent(kind, key, modifier, scan_code, virtual_key, 0, letter)
        for kind in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress)
    )
    widget = QApplication.focusWidget()
    offer.ignore()
    QApplication.sendEvent(widget, offer)
    # After an accepted offer Qt tries no shortcut, but sendEvent would, and without the scan code.
    if not (offer.isAccepted() and widget.window().findChild(OwnKeys).eventFilter(widget, press)):
        QApplication.sendEvent(widget, press)


def commit(text, position):
    event = QInputMethodEvent()
    event.setCommitString(text)
    QApplication.sendEvent(QApplication.focusWidget(), event)


@pytest.mark.parametrize(
    ("enter", "m", "faster"),
    [
        (press_foreign, "ь", "ъ"),
        (press_foreign, "п", "ц"),  # Bulgarian
        (press_foreign, "μ", "ъ"),
        (commit, "m", "】"),
        (commit, "Ｍ", "]"),
    ],
)
def test_one_letter_shortcuts_under_another_keyboard(li_hang, enter, m, faster):
    app, speed = li_hang, li_hang.session.playback.speed
    enter(m, "m")
    enter(faster, "]")
    assert app.session.shown.overlays == {"margin"} and app.session.playback.speed > speed
    (field := app.panel("check").answer).setFocus()
    enter(m, "m")
    assert (field.toPlainText(), app.session.shown.overlays) == (m, {"margin"})


def test_ctrl_with_a_russian_letter(app):
    app.click(1, 1)
    press_foreign("я", "z", Qt.KeyboardModifier.ControlModifier)
    assert app.points == []


def test_a_latin_letter_without_a_shortcut_does_nothing(li_hang):
    before = li_hang.session.shown
    press_foreign("ß", "-")
    press_foreign("é", "s")
    assert li_hang.session.shown == before


def test_the_top_row_of_a_french_keyboard_gives_digits(li_hang):
    press_foreign("-", "6")
    assert li_hang.session.shown.box is None
    assert li_hang.window.toolbar.more_classes.text() == "Class 6 ▾"


def test_the_canvas_leaves_the_input_method_off(li_hang):
    li_hang.canvas.setFocus()
    for widget in (li_hang.canvas, li_hang.paper, li_hang.plots, li_hang.stage):
        assert not widget.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)


def test_copied_cells_are_numbers_where_the_decimal_mark_is_a_comma(app, monkeypatch):
    monkeypatch.setattr("perceptron_lab.commands.clipboard.decimal_mark", lambda: ",")
    app.window.files.paste("=a.b,<b>,label\n0.5,-1/3,1\n1.25e-7,2,-1\n")
    app.settle()
    copied = app.lab.data
    app.click_cell(0, 1)
    app.press("Ctrl+A", "Ctrl+C")
    clipboard = QApplication.clipboard()
    assert clipboard.text().splitlines() == [
        "label\t'=a.b\t<b>",
        "+1\t0,5\t-0,3333333333333333",
        "-1\t1,25e-07\t2",
    ]
    table = clipboard.mimeData().html()
    assert 'x:num="0.5" sdval="0.5"' in table and "<td>&lt;b&gt;</td>" in table
    app.window.files.paste()
    app.settle()
    app.reply("Discard")
    assert app.lab.data is not copied and app.points == copied.points.tolist()
    clipboard.clear()
