"""The dual form: row i is a mistake when y_i·(Σ_j α_j y_j G_ji + b) ≤ 0, and then α_i += η.

An update on row i adds one term to every row's sum, so the sums are kept up to date instead of
being made afresh. Adding x₀² to G takes b in. Only the rows of G that are needed are worked
out, and only a limited number of them are kept.
"""

from itertools import cycle

import numpy as np

from ..engine import Learnt, Rule, Task, follow
from ..loop import Memory, add

KEPT_GRAM_CELLS = 1 << 24


def score(memory: Memory, i: int) -> float:
    """y_i·(Σ_j α_j y_j G_ji + b)"""
    _, sums, _, _ = memory
    return float(sums[i])


def update(memory: Memory, i: int) -> None:
    """α_i ← α_i + η"""
    alpha, sums, gram, slot_of = memory
    alpha[i] += 1  # in units of η
    add(sums, gram[slot_of[i]])


def learn(task: Task) -> Learnt:
    space, count = task.space, task.space.count
    alpha, sums = np.zeros(count), np.zeros(count)
    gram = np.empty((min(count, max(2, KEPT_GRAM_CELLS // count)), count))
    slot_of, ready = np.zeros(count, np.uint32), np.zeros(count, bool)
    slots = cycle(range(len(gram)))
    row_in: dict[int, int] = {}

    def fetch_gram_row(row: int) -> None:
        slot = next(slots)
        if slot in row_in:
            ready[row_in[slot]] = False
        gram[slot] = space.signed_gram_row(row)
        row_in[slot], slot_of[row], ready[row] = row, slot, True

    rule = Rule(
        score,
        update,
        memory=(alpha, sums, gram, slot_of),
        state=lambda: space.state_of(alpha),
        ready=ready,
        prepare=fetch_gram_row,
        keeps_running_scores=True,
    )
    return follow(rule, task)
