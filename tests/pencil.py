"""The perceptron in rational arithmetic, written as plainly as possible: the tests' referee."""

from fractions import Fraction

from hypothesis import strategies as st

LI_HANG = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]
AND = [[0, 0], [0, 1], [1, 0], [1, 1]], [-1, -1, -1, 1]
XOR = [[-1, -1], [1, 1], [-1, 1], [1, -1]], [-1, -1, 1, 1]


def exact(value):
    return Fraction(str(value))


def dot(left, right):
    return sum(a * b for a, b in zip(left, right, strict=True))


def is_mistake(score, label, ties):
    if score == 0 and ties != "mistake":
        return label != (1 if ties == "positive" else -1)
    return label * score <= 0


def augmented(points, x0):
    return [[exact(x0), *map(exact, point)] for point in points]


def pla(points, labels, limit, eta=1, x0=1, init=None, ties="mistake", order="cyclic", start_row=1):
    """The updated rows, w after each update, and w after each visit."""
    rows = augmented(points, x0)
    w = [exact(v) for v in init or [0] * len(rows[0])]
    updated, weights, visited = [], [w], []
    i, right = start_row - 1, 0
    while right < len(rows) and len(updated) < limit:
        if is_mistake(dot(w, rows[i]), labels[i], ties):
            w = [v + exact(eta) * labels[i] * x for v, x in zip(w, rows[i], strict=True)]
            updated.append(i)
            weights.append(w)
            i, right = start_row - 1 if order == "first" else (i + 1) % len(rows), 0
        else:
            i, right = (i + 1) % len(rows), right + 1
        visited.append(w)
    return updated, weights, visited


def errors(w, points, labels, x0=1, ties="mistake"):
    rows = zip(augmented(points, x0), labels, strict=True)
    return sum(is_mistake(dot(w, row), label, ties) for row, label in rows)


def solve(system):
    """Of a square system with its right side as the last column; None if it is singular."""
    rows = [list(map(Fraction, row)) for row in system]
    for k in range(len(rows)):
        rows[k:] = sorted(rows[k:], key=lambda row: not row[k])
        if not (pivot := rows[k])[k]:
            return None
        for row in rows:
            if row is not pivot:
                row[:] = [a - row[k] / pivot[k] * b for a, b in zip(row, pivot, strict=True)]
    return [row[-1] / row[k] for k, row in enumerate(rows)]


def floats(vector):
    return [float(value) for value in vector]


@st.composite
def typed_points(draw, separable=False, sizes=(3, 12, 400, 10**5, 10**9)):
    """Points with up to 4 decimals. Multiples of one number make scores of exactly 0 common."""
    features, unit = draw(st.integers(1, 3)), 10 ** draw(st.integers(0, 4))
    size, stretch = draw(st.sampled_from(sizes)), draw(st.sampled_from([1, 1, 7, 1234567]))
    stretch = stretch if size < 20 and max(sizes) > 10**6 else 1
    whole = draw(
        st.lists(st.tuples(*[st.integers(-size, size)] * features), min_size=1, max_size=8)
    )
    if separable:
        normal = draw(st.tuples(*[st.integers(-3, 3)] * features))
        labels = [1 if dot(normal, point) >= 1 else -1 for point in whole]
    else:
        labels = [draw(st.sampled_from([-1, 1])) for _ in whole]
    return [[value * stretch / unit for value in point] for point in whole], labels


@st.composite
def any_points(draw):
    """Thirds, long numbers and far offsets: all that float arithmetic gets wrong."""
    points, labels = draw(typed_points(sizes=(3, 6)))
    change = draw(
        st.sampled_from(
            [
                lambda x: x,
                lambda x: round(x * 7) / 3,
                lambda x: round(x / 3, 16),
                lambda x: x * 2**0.5,
                lambda x: x + 1.7e9,
            ]
        )
    )
    return [[change(value) for value in point] for point in points], labels
