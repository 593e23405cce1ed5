"""The primal form. In full, on Li Hang's three points with x₀ = 1 in front:

>>> X, y, eta = np.array([[1, 3, 3], [1, 4, 3], [1, 1, 1]]), np.array([1, 1, -1]), 1
>>> w = np.zeros(3)
>>> while any(y * (X @ w) <= 0):
...     for i in range(len(X)):
...         if y[i] * (w @ X[i]) <= 0:  # a mistake
...             w += eta * y[i] * X[i]
>>> w
array([-3.,  1.,  1.])

`score` and `update` below are its two inner lines, and `loop.visit_rows` is the loops around them.
They take y·x ready-made, and leave η and the start v out of w. Then w only ever adds whole
numbers, and never rounds.
"""

import numpy as np

from ..engine import Learnt, Rule, Task, follow
from ..loop import Memory, add, dot
from ..spaces import LinearSpace


def score(memory: Memory, i: int) -> float:
    """y·(w·x). Row i is a mistake when this is not positive."""
    yx, w, v_dot_yx = memory
    return dot(w, yx[i]) + (v_dot_yx[i] if len(v_dot_yx) else 0.0)


def update(memory: Memory, i: int) -> None:
    """w ← w + y·x"""
    yx, w, _ = memory
    add(w, yx[i])


def learn(task: Task, keep_visits: bool = False) -> Learnt:
    space = task.space
    assert isinstance(space, LinearSpace)
    w = np.zeros(space.width)
    # From zero there is nothing to add, and not reading N zeros makes the loop faster.
    memory = (space.z, w, space.start_scores[: 0 if space.starts_at_zero else None])
    rule = Rule(score, update, memory, state=lambda: w, ready=space.everyone)
    return follow(rule, task, keep_visits)
