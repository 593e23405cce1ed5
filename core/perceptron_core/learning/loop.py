"""The learning loop. It runs every algorithm, and any faster loop must produce the same run.

The `space` holds the points, and checks each score with `rule.is_mistake`. The `algorithm`
provides the update, which for the plain perceptron is `rule.update`. The `order` gives the index of
the next point.
"""

from collections.abc import Iterator

from ..base.errors import InputError
from .events import Step, Visit
from .forms.algorithm import Algorithm, Updates
from .spaces.base import Space, State
from .spaces.order import Order


def visit(algorithm: Algorithm, space: Space, w: State, index: int) -> State | None:
    """Visit one point. Return the weights after the update, or None if there is no update."""
    if algorithm.updates is Updates.ON_MISTAKES and not space.calls_for_update(w, index):
        return None
    x, y = space.example(w, index)
    after = algorithm.updated(w, x, y, space.conventions)
    return after if algorithm.is_an_update(space, index, w, after) else None


def would_update(algorithm: Algorithm, space: Space, w: State, index: int) -> bool:
    """Return whether a visit to this point would cause an update, without making it.

    An update that cannot be computed, for example because it overflows, still counts.
    """
    try:
        return visit(algorithm, space, w, index) is not None
    except InputError:
        return True


def visits(
    algorithm: Algorithm, space: Space, order: Order, w: State, visits_done: int = 0, t: int = 0
) -> Iterator[Visit]:
    """Visit one point after another without end, and yield an event for each visit.

    `t` counts the updates. To continue from the middle of a run, pass `t` and `visits_done`.
    """
    for number, index in enumerate(order, visits_done + 1):
        after = visit(algorithm, space, w, index)
        if after is None:
            yield Visit(space, number, t, index, before=w, after=w)
        else:
            t += 1
            order.after_update()
            yield Step(space, number, t, index, before=w, after=after)
            w = after
