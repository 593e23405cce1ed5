"""Which row is visited next."""

from collections.abc import Iterator

import numpy as np

from ..numerics import seeded

_DRAWS = 4_096


class Order:
    """Rows come from a queue. When it is used up, a fixed order repeats it and others renew it."""

    def __init__(self, kind: str, count: int, seed: int = 0, first: int = 0) -> None:
        self.starts_over, self.is_fixed = kind == "first", kind != "random"
        self.position, self._count = 0, count
        if kind == "random":
            # Drawing rows until one is a mistake picks uniformly among the mistakes.
            self._stream = np.random.PCG64(seed)
            self.renew()
        elif kind == "shuffled":
            self.queue = seeded.shuffled_rows(seed, count)
        else:
            self.queue = np.arange(count, dtype=np.uint32)
            self.queue = np.roll(self.queue, -first) if first else self.queue

    def renew(self) -> None:
        self.position = 0
        if not self.is_fixed:
            self.queue = seeded.drawn_rows(self._stream, self._count, _DRAWS)

    def after_update(self) -> None:
        if self.starts_over:
            self.position = 0

    def __iter__(self) -> Iterator[int]:
        while True:
            if self.position == len(self.queue):
                self.renew()
            self.position += 1
            yield self.queue.item(self.position - 1)
