"""The perceptron learning rule. If you edit it, every weight, table and picture changes too.

A point x has the label y, which is +1 or −1. The weights w give it the score w·x, and so predict
the class of that score's sign. The first entry of x is the constant x₀, which makes w₀ the bias.

The perceptron looks at one point at a time. If it makes a mistake there, it updates w:

>>> w, x, y = Vector([1, 3, 3]), Vector([1, 1, 1]), -1
>>> is_mistake(w @ x, y)
True
>>> update(w, x, y, eta=1)
Vector(0, 2, 2)
"""

from ..exact.vector import Number, Vector


def is_mistake(score: Number, y: int) -> bool:
    """Return whether a point is misclassified: its score does not have the sign of its label."""
    return y * score <= 0


def update(w: Vector, x: Vector, y: int, eta: Number) -> Vector:
    """Move w toward a positive point, or away from a negative one, with learning rate eta."""
    return w + eta * y * x
