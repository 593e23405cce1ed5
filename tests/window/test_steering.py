"""Setting the start and the order by hand, which a plain click never does."""

import numpy as np
import pytest

from drawn import tip_of


def test_dragging_the_tip_and_the_line_sets_the_start(li_hang):
    app, seen = li_hang, []
    app.session.show(hidden=frozenset())  # the loss, too, follows the hand
    app.press("S")
    path = [app.pixel(0, 0), app.pixel(0.5, 1), app.pixel(2, 1)]
    app.drag(app.paper, path, lambda: seen.append(app.step.text().splitlines()[0]))
    assert tip_of(app, "arrow after") == pytest.approx((2, 1), abs=0.1)
    w0, *normal = app.lab.settings.init
    assert (w0, len(set(seen))) == (0, 2)
    assert normal[0] / normal[1] == pytest.approx(2, rel=0.05)
    app.drag(app.paper, [app.pixel(-0.5, 1), app.pixel(1, 1.5), app.pixel(2, 2)])
    w = np.array(app.lab.settings.init)
    assert (w[1:].tolist(), w @ [1, 2, 2]) == (normal, pytest.approx(0, abs=0.1 * normal[0]))
    assert (app.run.updates, "0 misclassified, loss 0" in app.step.text()) == (0, True)
    app.press("Ctrl+Z", "Ctrl+Z")
    assert (app.lab.settings.init, len(app.points)) == ("zero", 3)


def test_a_click_on_a_mistake_makes_it_the_next_update(li_hang):
    app = li_hang
    app.press("S")
    app.click(4, 3)
    app.rest()
    assert app.step.text().startswith("Update 1. Point 2")
    app.click(3, 3)  # which is right by now
    assert (app.session.t, app.run.indices[0]) == (1, 1)
    app.press("Ctrl+Z")
    assert app.run.indices.tolist() == [0, 2, 2, 2, 0, 2, 2]


def test_a_click_that_only_chose_a_point_to_flip_leaves_the_order_alone(li_hang):
    li_hang.click(4, 3)
    li_hang.press("F")
    assert (li_hang.lab.data.labels.tolist(), li_hang.lab.settings.unusual()) == ([1, -1, -1], {})


@pytest.mark.parametrize("how", ["Clear", "Delete"])
def test_a_dragged_start_goes_with_its_points(app, how):
    app.click(1, 1)
    app.press("S")
    app.drag(app.paper, [app.pixel(0, 0), app.pixel(1, 0), app.pixel(2, -1)])
    assert app.lab.settings.init != "zero"
    if how == "Delete":
        app.click_cell(0, 1)
    app.press("Ctrl+Del" if how == "Clear" else "Del")
    assert (app.points, app.lab.settings.init, "Initial weights" in app.message) == (
        [],
        "zero",
        True,
    )


def test_a_plain_click_selects_and_a_drag_by_the_line_pans(li_hang):
    app = li_hang
    app.click(4, 3)  # at t = 0 every point is ringed
    assert (app.session.frame.selected, app.session.t, app.lab.settings.unusual()) == (1, 0, {})
    app.press("End")
    before = app.session.frame.box
    app.drag(app.paper, [app.pixel(2, 1), app.pixel(2.5, 1.5), app.pixel(3, 2)])
    assert (app.session.t, app.lab.settings.unusual(), len(app.points)) == (7, {}, 3)
    assert app.session.frame.box != before


def test_what_was_set_by_hand_shows_and_goes_in_one_click(li_hang):
    app, marks = li_hang, li_hang.verdict.manual_settings
    assert not (marks.start.isVisible() or marks.order.isVisible())
    app.press("S")
    app.drag(app.paper, [app.pixel(0, 0), app.pixel(-0.3, 0.5), app.pixel(-0.5, -0.5)])
    app.click(4, 3)
    app.click(2, 0)  # which adds no point while steering
    assert (set(app.lab.settings.unusual()), len(app.points)) == ({"init", "first_rows"}, 3)
    app.push(marks.order)
    assert (set(app.lab.settings.unusual()), marks.order.isVisible()) == ({"init"}, False)
    app.push(marks.start)
    assert (app.lab.settings.unusual(), marks.start.isVisible()) == ({}, False)
    app.press("1")
    app.click(2, 0)
    assert len(app.points) == 4


def test_a_start_that_is_dragged_without_a_bias_has_no_leading_0(li_hang):
    app = li_hang
    app.set("x0", 0)
    app.press("S")
    app.drag(app.paper, [app.pixel(0, 0), app.pixel(0.5, 1), app.pixel(2, 1)])
    assert len(app.lab.settings.init) == 2 == app.step.text().splitlines()[1].count(",") + 1
