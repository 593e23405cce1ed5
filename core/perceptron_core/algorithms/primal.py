"""The primal form: on a mistake, w ← w + η·y·x.

With z = y·x, that makes w = v + η·Σz. Only the sum is kept: η and the start v stay out of it,
so that it adds whole numbers and never rounds.
"""

import numpy as np

from ..engine import Learnt, Rule, Task, follow
from ..loop import Memory, add, dot
from ..spaces import LinearSpace


def score(memory: Memory, i: int) -> float:
    z, total, start_scores = memory
    return dot(total, z[i]) + (start_scores[i] if len(start_scores) else 0.0)


def update(memory: Memory, i: int) -> None:
    z, total, _ = memory
    add(total, z[i])


def learn(task: Task, keep_visits: bool = False) -> Learnt:
    space = task.space
    assert isinstance(space, LinearSpace)
    total = np.zeros(space.width)
    # From zero there is nothing to add, and not reading N zeros makes the loop faster.
    memory = (space.z, total, space.start_scores[: 0 if space.starts_at_zero else None])
    rule = Rule(score, update, memory, state=lambda: total, ready=space.everyone)
    return follow(rule, task, keep_visits)
