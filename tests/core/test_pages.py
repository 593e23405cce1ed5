"""What a page can hold: formulas, choices and tasks."""

import numpy as np
import pytest

from pencil import LI_HANG
from perceptron_core import InputError, train
from perceptron_core.course.captions import filled
from perceptron_core.course.dollars import Formula, literal, pieces
from perceptron_core.course.lesson import Page
from perceptron_core.course.questions.choices import Choice
from perceptron_core.course.tasks import Goal, Task
from perceptron_core.runs.moment import Asked, Moment
from perceptron_core.runs.snapshot import Snapshot


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        ("$x$ and $y_1$.", ["x", "y_1"]),
        ("from $5 to $10", []),
        ("$5-$10", []),
        ("$ x $", []),
        (r"\$x\$", []),
        (r"$a\$b$", [r"a\$b"]),
        ("$$ x $$", [" x "]),
        ("$", []),
    ],
)
def test_which_dollars_make_a_formula(text, formulas):
    assert [each.latex for each in pieces(text) if isinstance(each, Formula)] == formulas


def test_any_text_can_be_made_to_read_as_it_is_written():
    rng = np.random.default_rng(0)
    for _ in range(5_000):
        text = "".join(rng.choice(list("$$\\x1 \n"), rng.integers(10)))
        assert "".join(pieces(literal(text))) == text


def test_a_caption_at_the_start_does_not_quote_an_update():
    run = train(*LI_HANG)
    caption = "w is {{w}}. For row {{row}}, {{angle_before}}°. Then {{angle_after}}°. Look."
    at_start = "w is (0, 0, 0). (Step forward to see an update here.)  Look."
    assert filled(caption, Snapshot(run, 0)) == at_start
    assert "For row 3, 158°" in filled(caption, Snapshot(run, 2))


@pytest.mark.parametrize(
    ("choices", "message"),
    [((Choice("a", "", True),), "from 2 to 5"), ((Choice("a"), Choice("b")), "at least one")],
)
def test_choices_must_be_a_choice(choices, message):
    with pytest.raises(InputError, match=message):
        Page(Moment(), question=Asked.CHOICE, choices=choices)


@pytest.mark.parametrize(
    ("task", "t", "is_done"),
    [
        (Task(Goal.NO_MISTAKE), 6, False),
        (Task(Goal.NO_MISTAKE), 7, True),
        (Task(Goal.FEW_MISTAKES, 1), 0, False),
        (Task(Goal.FEW_MISTAKES, 1), 1, True),
        (Task(Goal.LOSS_BELOW, 5), 0, False),
        (Task(Goal.LOSS_BELOW, 5), 1, False),
        (Task(Goal.LOSS_BELOW, 5), 2, True),
        (Task(Goal.BOUND_ABOVE, 117), 0, False),
        (Task(Goal.BOUND_ABOVE, 116), 0, True),
        (Task(Goal.BOUND_BELOW, 117), 0, False),
        (Task(Goal.BOUND_BELOW, 118), 0, True),
        (Task(Goal.MORE_UPDATES, 7), 0, False),
        (Task(Goal.MORE_UPDATES, 6), 0, True),
        (Task(Goal.FEWER_UPDATES, 7), 0, False),
        (Task(Goal.FEWER_UPDATES, 8), 0, True),
        (Task(Goal.NOT_SEPARABLE), 0, False),
    ],
)
def test_tasks_on_three_points(task, t, is_done):
    assert task.is_done(Snapshot(train(*LI_HANG), t)) is is_done


def test_a_run_that_cannot_end_does_only_one_task():
    now = Snapshot(train([[0], [1], [2]], [1, -1, 1]), 3)
    about_w = (Goal.LOSS_BELOW, Goal.FEW_MISTAKES)
    done = [goal for goal in Goal if goal not in about_w and Task(goal, 10).is_done(now)]
    assert done == [Goal.NOT_SEPARABLE]
