"""Which row is visited next."""

from collections.abc import Iterator

import numpy as np

from ...exact import seeded
from ...exact.arrays import Ints

_DRAWS = 4_096


class Order:
    """Rows come from a queue. When it is used up, a fixed order repeats it and others renew it."""

    def __init__(
        self, kind: str, count: int, seed: int = 0, first: int = 0, prescribed: tuple[int, ...] = ()
    ) -> None:
        """The `prescribed` rows come before the order begins, and a fixed one begins at `first`."""
        self._kind, self._count, self._seed, self._first = kind, count, seed, first
        self._prescribed, self._renewals = prescribed, 0
        self.starts_over = self.is_fixed = False
        if prescribed:
            self.queue: Ints = np.array(prescribed, np.uint32)
            self.position = 0
        else:
            self.renew()

    def _queue(self, number: int) -> Ints:
        if self._kind == "random":
            # Drawing rows until one is a mistake picks uniformly among the mistakes.
            return seeded.drawn_rows(self._seed, self._count, _DRAWS, number * _DRAWS)
        if self._kind in ("shuffled", "reshuffled"):
            return seeded.shuffled_rows(self._seed, self._count, number)
        rows = np.arange(self._count, dtype=np.uint32)
        return np.roll(rows, -self._first) if self._first else rows

    def renew(self) -> None:
        self.position = 0
        if not self.is_fixed:
            self.queue, self._renewals = self._queue(self._renewals), self._renewals + 1
            self.starts_over = self._kind == "first"
            self.is_fixed = self._kind not in ("random", "reshuffled")

    def go_to(self, visits: int, last_update: int) -> None:
        """Make a new order stand as it does after so many visits."""
        if visits < (prescribed := len(self._prescribed)):
            self.position = visits
            return
        since = visits - (max(prescribed, last_update) if self._kind == "first" else prescribed)
        number, position = divmod(since, _DRAWS if self._kind == "random" else self._count)
        if self._kind in ("random", "reshuffled"):
            self._renewals = number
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
