"""What is typed is what is stored."""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QInputMethodEvent, QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from driver import LEFT


@pytest.mark.parametrize(
    ("text", "value", "shown"),
    [
        ("-5", -5, "-5"),
        ("15", 15, "15"),
        ("2.5", 2.5, "2.5"),
        ("0.25", 0.25, "0.25"),
        ("+1e2", 100, "100"),
        ("-1/3", -1 / 3, "-1/3"),
        ("０．５", 0.5, "0.5"),
        ("0。5", 0.5, "0.5"),
        ("\b7", 7, "7"),
    ],
)
def test_a_cell_keeps_every_key(li_hang, text, value, shown):
    app, model = li_hang, li_hang.panel("points").model
    app.click_cell(1, 2)
    app.type(text + "\n")
    assert app.points == [[3, 3], [4, value], [1, 1]]
    assert model.data(model.index(1, 2)) == shown


def test_no_one_key_shortcut_fires_from_a_cell_or_a_field(li_hang):
    app, fired = li_hang, []
    letters = []
    for action in app.window.actions():
        action.triggered.connect(lambda _=False, action=action: fired.append(action.text()))
        letters += [key.toString() for key in action.shortcuts() if len(key.toString()) == 1]
    assert len(letters) > 10
    for letter in [*letters, " "]:
        app.click_cell(0, 1)
        app.type(letter.lower() + "x\n")
        app.panel("settings").fields["init"].setFocus()
        app.type(letter.lower())
    assert (fired, app.points[0]) == ([], [3, 3])


def test_an_input_method_types_into_a_cell(li_hang):
    li_hang.click_cell(0, 1)
    (event := QInputMethodEvent()).setCommitString("－２")
    QApplication.sendEvent(QApplication.focusWidget(), event)
    li_hang.type("\n")
    assert li_hang.points[0] == [-2, 3]


def test_delete_still_removes_the_row_and_escape_hands_the_keys_back(li_hang):
    li_hang.click_cell(1, 1)
    li_hang.press("Del", "Esc", "2")
    assert (li_hang.points, li_hang.model.editor.label) == ([[3, 3], [1, 1]], -1)


def test_settings_take_fractions_and_chinese_punctuation(li_hang):
    app, fields = li_hang, li_hang.panel("settings").fields
    for field, text in ((fields["eta"], "1/3"), (fields["init"].lineEdit(), "0，-10，0")):
        field.setFocus()
        field.selectAll()
        app.type(text + "\n")
    assert (app.lab.settings.eta, app.lab.settings.init) == (1 / 3, (0, -10, 0))
    assert fields["eta"].text() == "1/3"


def test_a_count_that_is_not_whole_is_refused_and_not_changed(li_hang):
    panel = li_hang.panel("trials")
    li_hang.type_into(panel.runs, "2.5")
    li_hang.settle()
    assert (li_hang.session.frame.trials, "not '2.5'" in panel.error_label.text()) == (None, True)


def test_a_button_or_a_command_takes_what_is_still_being_typed(li_hang, tmp_path):
    app = li_hang
    app.click_cell(0, 1)
    app.type("27")
    app.push(app.panel("points").add)
    assert app.points[0] == [27, 3]
    assert app.canvas.rect().contains(app.pixel(27, 3))
    field = app.panel("settings").fields["init"].lineEdit()
    field.setFocus()
    field.selectAll()
    app.type("1,2,3")
    assert '"init": [1.0, 2.0, 3.0]' in app.export("save", tmp_path / "a.plab").read_text()


@pytest.mark.parametrize("key", ["Ctrl+Backspace", "Ctrl+Del"])
def test_erasing_a_word_clears_no_points(li_hang, key):
    app = li_hang
    app.click_cell(0, 1)
    app.press(key)  # before the cell is open, and then in it
    app.press(key, "Esc")
    app.field("eta").setFocus()
    app.type("25")
    app.press("Home" if key == "Ctrl+Del" else "End", key)
    assert (len(app.points), app.field("eta").text()) == (3, "")
    app.press("Esc", key)
    assert app.points == []


def test_altgr_types_a_character(li_hang):
    field = li_hang.field("eta")
    field.setFocus()
    altgr = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
    for modifiers, is_text in ((altgr, True), (Qt.KeyboardModifier.AltModifier, False)):
        event = QKeyEvent(QEvent.Type.ShortcutOverride, Qt.Key.Key_BracketLeft, modifiers, "[")
        event.ignore()
        QApplication.sendEvent(field, event)
        assert event.isAccepted() == is_text


@pytest.mark.parametrize("where", ["cell", "setting"])
def test_typed_text_stays_on_its_page(li_hang, where):
    app = li_hang
    for caption in ("One", "Two"):
        app.add_page(caption)
    pages = app.panel("pages").list

    def click_page(row):
        QTest.mouseClick(pages.viewport(), LEFT, pos=pages.visualItemRect(pages.item(row)).center())
        app.settle()

    click_page(0)
    if where == "cell":
        app.click_cell(0, 1)
    else:
        app.field("eta").setFocus()
    app.type("7")
    click_page(1)
    app.press("Esc")
    work = app.workspace.current
    first, second = work.lesson.pages
    assert 7 in (first.lab.data.points[0, 0], first.lab.settings.eta)
    assert (work.number, second.lab.data.points[0, 0], second.lab.settings.eta) == (1, 3, None)


def test_typed_text_outlasts_a_click_on_another_setting(li_hang):
    box, field = li_hang.field("standardize"), li_hang.field("eta")
    field.setFocus()
    li_hang.type("7")
    QTest.mouseClick(box, LEFT, pos=box.rect().adjusted(0, 0, 12 - box.width(), 0).center())
    assert (li_hang.lab.settings.eta, li_hang.lab.settings.standardize) == (7, True)


@pytest.mark.parametrize(
    ("key", "typed", "has_arrived"),
    [
        ("Ctrl+K", "-3, 1 m", lambda app: app.panel("check").answer.toPlainText() == "-3, 1 m"),
        ("Ctrl+1", "2\n", lambda app: app.lab.settings.eta == 2),
        ("Ctrl+3", "25\n", lambda app: app.points[0] == [25, 3]),
        ("Ctrl+4", "12\n", lambda app: len(app.session.frame.trials) == 12),
    ],
)
def test_a_panel_that_opens_takes_the_keyboard(li_hang, key, typed, has_arrived):
    li_hang.press(key)
    li_hang.type(typed)
    li_hang.settle()
    assert has_arrived(li_hang)
    assert (li_hang.model.editor.label, li_hang.session.shown.overlays) == (1, set())


def test_an_untouched_field_passes_on_playing_and_undo(li_hang):
    li_hang.click(2, 0)
    li_hang.press("Ctrl+1", "Ctrl+Z", "End")
    assert (len(li_hang.points), li_hang.session.t) == (3, 7)


def test_typing_into_an_empty_table_of_points_begins_one(app):
    app.press("Ctrl+3")
    app.type("2\t5\n")
    assert app.points == [[2, 5]]


def test_a_setting_keeps_refused_text_and_says_how_to_write_it(li_hang):
    app, field = li_hang, li_hang.field("eta")
    error_label = app.panel("settings").error_labels["eta"]
    app.type_into(field, "0,5x")
    assert (field.text(), field.hasFocus(), app.lab.settings.eta) == ("0,5x", True, None)
    assert error_label.isVisible() and "such as 2, 0.5 or 1/3" in error_label.text()
    app.set("x0", 2)
    assert field.text() == "0,5x"
    app.set("eta", 0.5)
    assert (app.lab.settings.eta, error_label.isVisible()) == (0.5, False)


def test_a_test_share_is_refused_beside_its_field_when_there_is_a_test_file(li_hang, tmp_path):
    app = li_hang
    (tmp_path / "test.csv").write_text("0,0,-1\n5,5,1\n")
    app.export("load_test", tmp_path / "test.csv")
    app.set("test_share", 0.3)
    error_label = app.panel("settings").error_labels["test_share"]
    assert error_label.isVisible() and "a test set already" in error_label.text()
    assert (app.lab.settings.test_share, app.lab.test.points.tolist()) == (0, [[0, 0], [5, 5]])


def test_a_cell_keeps_refused_text_and_says_how_to_write_it(li_hang):
    app, panel = li_hang, li_hang.panel("points")
    app.click_cell(0, 1)
    app.type("12x\n")
    assert (QApplication.focusWidget().text(), app.points[0]) == ("12x", [3, 3])
    assert "such as 2, 0.5 or 1/3" in panel.error_label.text()
    app.press("End")
    app.type("\b\n")
    assert (app.points[0], panel.error_label.isVisible()) == ([12, 3], False)


def test_a_long_error_is_shown_whole(li_hang):
    panel = li_hang.panel("settings")
    for name in ("eta", "x0"):
        li_hang.set(name, "a rather long text that is no number at all")
    li_hang.settle()
    for error_label in (panel.error_labels["eta"], panel.error_labels["x0"]):
        assert error_label.text().endswith("the value stays 1.")
        assert error_label.height() >= error_label.heightForWidth(error_label.width())
