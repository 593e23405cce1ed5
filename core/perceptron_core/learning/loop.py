"""The learning loop."""

from collections.abc import Iterator

from .engine.order import Order
from .events import Step, Visit
from .forms.form import Rule
from .spaces.base import Space, State


def visits(
    rule: Rule, space: Space, order: Order, w: State, done: int = 0, t: int = 0
) -> Iterator[Visit]:
    """Apply a form's rule to one row after another, and yield an event for every visit.

    To carry on from the middle of a run, give the visits and updates that are `done`, and `t`.
    """
    for number, index in enumerate(order, done + 1):
        x, y = space.example(index)
        after = rule(w, x, y, space.conventions)
        if after is w:
            yield Visit(space, number, t, index, w, w)
        else:
            t += 1
            order.after_update()
            yield Step(space, number, t, index, w, after)
        w = after
