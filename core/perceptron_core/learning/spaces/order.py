"""The order in which the points are visited."""

from collections.abc import Iterator

import numpy as np

from ...base.keyword import Keyword
from ...exact import seeded
from ...exact.arrays import Ints

_DRAWS = 4_096  # number of random points drawn at a time


class OrderKind(Keyword):
    """The ways of choosing the next point."""

    CYCLIC = "cyclic"
    FIRST = "first"
    """An order that starts over after each update."""
    SHUFFLED = "shuffled"
    RESHUFFLED = "reshuffled"
    RANDOM = "random"
    """Random draws. Drawing until a point is misclassified picks uniformly among the mistakes."""

    @property
    def is_random(self) -> bool:
        return self not in (OrderKind.CYCLIC, OrderKind.FIRST)

    @property
    def repeats_its_queue(self) -> bool:
        return self not in (OrderKind.RESHUFFLED, OrderKind.RANDOM)


class Order:
    """An endless sequence of point indices, taken from a queue.

    When the queue is used up, a fixed order repeats it, and the other orders make a new one.
    """

    def __init__(
        self,
        kind: OrderKind,
        count: int,
        seed: int = 0,
        first: int = 0,
        prescribed: tuple[int, ...] = (),
    ) -> None:
        """Start with the `prescribed` points. After them, a sequential order begins at `first`."""
        self._kind = kind
        self._count = count
        self._seed = seed
        self._first = first
        self._prescribed = prescribed
        self._renewals = 0
        self.starts_over = False
        self.is_fixed = False
        self.position = 0
        if prescribed:
            self.queue: Ints = np.array(prescribed, np.uint32)
        else:
            self.renew()

    def _new_queue(self, renewals: int) -> Ints:
        if self._kind is OrderKind.RANDOM:
            return seeded.drawn_rows(self._seed, self._count, _DRAWS, renewals * _DRAWS)
        if self._kind.is_random:
            return seeded.shuffled_rows(self._seed, self._count, renewals)
        rows = np.arange(self._count, dtype=np.uint32)
        return np.roll(rows, -self._first) if self._first else rows

    def renew(self) -> None:
        """Begin the queue again, or begin the next one."""
        self.position = 0
        if not self.is_fixed:
            self.queue = self._new_queue(self._renewals)
            self._renewals += 1
            self.starts_over = self._kind is OrderKind.FIRST
            self.is_fixed = self._kind.repeats_its_queue

    def go_to(self, visits: int, last_update: int) -> None:
        """Advance a new order to its position after the given number of visits."""
        began_at = len(self._prescribed)
        if visits < began_at:
            self.position = visits
            return
        if self._kind is OrderKind.FIRST:
            began_at = max(began_at, last_update)
        length = _DRAWS if self._kind is OrderKind.RANDOM else self._count
        renewals, position = divmod(visits - began_at, length)
        if not self._kind.repeats_its_queue:
            self._renewals = renewals
        self.renew()
        self.position = position

    def after_update(self) -> None:
        if self.starts_over:
            self.position = 0

    def __iter__(self) -> Iterator[int]:
        while True:
            if self.position == len(self.queue):
                self.renew()
            self.position += 1
            yield self.queue.item(self.position - 1)
