"""Each command has one home, and the Help menu leads somewhere."""

from collections import Counter

import numpy as np
from PIL import Image
from PySide6.QtCore import QPoint, QUrl
from PySide6.QtGui import QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolButton

from driver import LEFT
from perceptron_assets import MANUAL
from perceptron_lab.dialogs.manual import PAGES


def entries(app):
    menus = (each.menu for each in app.window.menus)
    return [each for menu in menus for each in menu.actions() if each.text() and each.isVisible()]


def test_about_sixty_entries_none_twice_and_none_buried(li_hang):
    texts = [each.text().replace("&", "") for each in entries(li_hang)]
    assert len(set(texts)) == len(texts) <= 66
    submenus = [each.text() for each in entries(li_hang) if each not in li_hang.window.actions()]
    assert submenus == ["Open &recent", "&Show", "Lan&guage"]


def test_no_key_has_two_commands(app):
    keys = Counter(key.toString() for each in app.window.actions() for key in each.shortcuts())
    assert max(keys.values()) == 1


def test_two_toggles_set_the_step(li_hang):
    app = li_hang
    explain, visit = app.transport.toggles
    QTest.mouseClick(visit, LEFT, pos=QPoint(6, visit.height() // 2))
    assert app.transport.position.text() == "visit 0, t = 0"
    app.press("V", "U")
    assert (explain.isChecked(), visit.isChecked()) == (True, False)


def test_named_classes_have_their_names_in_the_toolbar(app):
    def tools():
        buttons = app.window.toolbar.findChildren(QToolButton)
        return [each.text() for each in buttons if each.isVisible()][:2]

    assert tools() == ["+1", "−1"]
    app.window.files.paste("x,y,label\n1,1,yes\n0,0,no\n")
    app.settle()
    assert tools() == ["+1: yes", "−1: no"]
    app.press("3")
    app.click(1, 0)
    assert (tools(), app.window.toolbar.more_classes.text()) == (["yes", "no"], "Class 3 ▾")


def test_the_manual_has_every_page_for_users_and_follows_its_links(app):
    assert set(PAGES) == {page.name for page in MANUAL.glob("*.md")} - {
        "benchmarks.md",
        "code-map.md",
        "numerics.md",
        "marking-accuracy.md",
    }
    app.choose("manual")
    manual = app.dialog()
    manual.text.anchorClicked.emit(QUrl("mathematics.md#the-squeeze"))
    top = manual.text.cursorForPosition(manual.text.viewport().rect().topLeft())
    assert (manual.contents.currentItem().text(), top.block().text()) == (
        "Mathematics",
        "The squeeze",
    )


def test_the_glossary_and_about(app):
    for command, words in (("glossary", "The margin"), ("about", "MIT"), ("keys", "steer")):
        app.choose(command)
        assert words in app.dialog().text.toPlainText()
        app.dialog().reject()


def test_the_manual_has_gaps_between_paragraphs_but_not_inside_code(app):
    app.choose("manual")
    text = app.dialog().text
    gaps = {block.text(): block.blockFormat().topMargin() for block in text.blocks()}
    assert gaps["Use my own data"] > gaps["hours,quiz,result"] > gaps["1,1,fail"] == 0
    app.dialog().reject()


def test_the_manual_shrinks_its_pictures_smoothly(app):
    """Dropping pixels would turn a thin + into a −."""
    app.choose("manual")
    kind = QTextDocument.ResourceType.ImageResource.value
    shown = app.dialog().text.loadResource(kind, "images/tour.png")
    with Image.open(MANUAL / "images" / "tour.png") as original:
        expected = original.convert("L").resize(shown.size().toTuple(), Image.Resampling.BOX)
    ours = Image.fromqimage(shown).convert("L")
    assert shown.devicePixelRatio() == 1
    assert abs(np.asarray(ours, int) - np.asarray(expected)).max() < 130
    app.dialog().reject()
