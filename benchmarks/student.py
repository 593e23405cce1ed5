"""What a student would write with numpy. Each takes x with x₀ in front, and labels of ±1."""

import csv
from collections.abc import Callable
from pathlib import Path

import numpy as np

from perceptron_core.exact.arrays import Floats, Ints


def augmented(points: Floats) -> Floats:
    return np.column_stack([np.ones(len(points)), points])


def trace(x: Floats, y: Floats, updates: int, path: Path) -> None:
    """Count the errors after each update, and write its row."""
    w = np.zeros(x.shape[1])
    t = 0
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        while t < updates:
            for i in range(len(x)):
                score = x[i] @ w
                if y[i] * score <= 0 and t < updates:
                    w = w + y[i] * x[i]
                    t += 1
                    errors = np.count_nonzero(y * (x @ w) <= 0)
                    writer.writerow([t, i + 1, y[i], *x[i, 1:], score, *w, errors, np.sqrt(w @ w)])


def visits(x: Floats, y: Floats, passes: int, path: Path) -> None:
    w = np.zeros(x.shape[1])
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        for number in range(passes):
            for i in range(len(x)):
                score = x[i] @ w
                is_wrong = y[i] * score <= 0
                if is_wrong:
                    w = w + y[i] * x[i]
                output = 1 if score >= 0 else -1
                writer.writerow(
                    [number + 1, i + 1, y[i], *x[i, 1:], score, output, int(is_wrong), *w]
                )


def winner(x: Floats, places: Ints, passes: int) -> Floats:
    w = np.zeros((places.max() + 1, x.shape[1]))
    for _ in range(passes):
        for point, own in zip(x, places, strict=True):
            best = (w @ point).argmax()
            if best != own:
                w[own] += point
                w[best] -= point
    return w


def rivals(x: Floats, places: Ints, passes: int, margin: float = 0) -> Floats:
    w = np.zeros((places.max() + 1, x.shape[1]))
    for _ in range(passes):
        for point, own in zip(x, places, strict=True):
            scores = w @ point
            are_rivals = scores >= scores[own] - margin
            are_rivals[own] = False
            if are_rivals.any():
                w[own] += point
                w[are_rivals] -= point
    return w


def batch(x: Floats, y: Floats, steps: int) -> Floats:
    z = x * y[:, None]
    w = np.zeros(x.shape[1])
    for _ in range(steps):
        w += (z @ w <= 0) @ z
    return w


def with_threshold(x: Floats, y: Floats, passes: int, threshold: float = 0) -> Floats:
    w = np.zeros(x.shape[1])
    for _ in range(passes):
        for point, label in zip(x, y, strict=True):
            if label * (w @ point - threshold) <= 0:
                w += label * point
    return w


def winnow(x: Floats, y: Floats, passes: int) -> Floats:
    w = np.ones(x.shape[1])
    for _ in range(passes):
        for point, label in zip(x, y, strict=True):
            if label * (w @ point - len(w)) <= 0:
                w *= 2.0 ** (label * point)
    return w


def mira(x: Floats, y: Floats, passes: int) -> Floats:
    w = np.zeros(x.shape[1])
    for _ in range(passes):
        for point, label in zip(x, y, strict=True):
            if (signed := label * (w @ point)) <= 0:
                w += (1 - signed) / (point @ point) * label * point
    return w


def vote(x: Floats, weights: Floats, counts: Ints) -> Floats:
    total = np.zeros(len(x))
    for w, count in zip(weights, counts, strict=True):
        total += count * np.sign(x @ w)
    return np.sign(total)


def kernel(gram: Floats, y: Floats, passes: int, margin: float = 0) -> Floats:
    signed = np.zeros(len(y))
    for _ in range(passes):
        for i in range(len(y)):
            if y[i] * (signed @ gram[i]) <= margin:
                signed[i] += y[i]
    return abs(signed)


def until_right(x: Floats, y: Floats, step: Callable[[Floats, Floats, float], Floats]) -> int:
    """Count the updates until a whole pass is right."""
    w = np.zeros(x.shape[1])
    updates = 0
    while True:
        before = updates
        for point, label in zip(x, y, strict=True):
            if label * (w @ point) <= 0:
                w = step(w, point, label)
                updates += 1
        if updates == before:
            return updates


def calling(rule: Callable[..., Floats], x: Floats, y: Floats, passes: int) -> Floats:
    w = np.zeros(x.shape[1])
    t = 0
    for _ in range(passes):
        for point, label in zip(x, y, strict=True):
            t += 1
            w = rule(w, point, label, t)
    return w
