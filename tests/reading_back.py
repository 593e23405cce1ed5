"""Works out displayed mathematics as a reader would: from the text alone."""

import math
import re
from itertools import pairwise

import numpy as np

from perceptron_core.base.marks import plain

RELATIONS = {
    "≤": lambda a, b: a <= b,
    "≥": lambda a, b: a >= b,
    ">": lambda a, b: a > b,
}


class Arrow:
    """A vector in brackets. Between two of them, · is the dot product."""

    def __init__(self, *entries):
        self.entries = np.array(entries, float)

    def __add__(self, other):
        return Arrow(*self.entries + other.entries)

    def __neg__(self):
        return Arrow(*-self.entries)

    def __sub__(self, other):
        return self + -other

    def __mul__(self, other):
        if isinstance(other, Arrow):
            return float(self.entries @ other.entries)
        return Arrow(*self.entries * other)

    __rmul__ = __mul__


def value_of(text):
    """Return the value of an expression that holds only numbers, or else None."""
    text = text.replace("−", "-").replace("·", "*").replace("²", "**2").strip(" .")
    text = re.sub(r"(?<=\d),(?=\d{3})", "", text)
    if not re.fullmatch(r"(?:[-+*/(), .\d]|(?<=\d)e(?=[-+]))+", text):
        return None
    found = eval(re.sub(r"\(([^()]*,[^()]*)\)", r"Arrow(\1)", text), {"Arrow": Arrow})
    return found.entries if isinstance(found, Arrow) else found


def relations_in(marked):
    """Yield each relation between two neighbouring numeric expressions: left, sign, right, text."""
    for clause in re.split(r"  ·  |, (?=[a-zα-ω ])|: |\. ", plain(marked)):
        parts = re.split(r" ([=≤≥>]) ", clause)
        sides = pairwise(parts[::2])
        for (left, right), sign in zip(sides, parts[1::2], strict=True):
            # A side that ends in its own value is compared by that value.
            if sign != "=" and f"{right} = " in clause:
                right = clause.split(f" {sign} {right} = ")[1].split(" ")[0]
            if value_of(left) is not None and value_of(right) is not None:
                yield value_of(left), sign, value_of(right), f"{left} {sign} {right}"


def require_true(marked):
    """Check every relation in a line, and return how many there were."""
    found = list(relations_in(re.sub(r"«aside\|[^»]*»", "", marked)))
    for left, sign, right, text in found:
        if sign == "=":
            numbers = re.findall(r"\d+\.?\d*(?:e[-+]\d+)?", text.replace("−", "-").replace(",", ""))
            rounding = 2e-3 * max(1, *map(float, numbers))
            assert np.allclose(left, right, 2e-3, rounding), marked
        else:
            assert RELATIONS[sign](left, right), marked
    return len(found)


def sides_of_latex(latex, symbols):
    """Return the values between a formula's ≤ signs, from the least to the greatest."""
    text = latex.replace(r"\,", " ").replace(r"w_f \cdot w_t", " A ").replace(r"w_f \cdot v", " B ")
    names = {
        r"\|w_t\|": "W",
        r"\|v\|": "V",
        r"\cos\theta_t": "C",
        r"\sum m_s^2": "Q",
        r"\sum m_s": "M",
        r"\eta": "E",
        r"\rho": "P",
        r"\theta": "H",
        r"\cdot": "*",
    }
    for name, letter in names.items():
        text = text.replace(name, f" {letter} ")
    while "{" in text:
        text = re.sub(r"\\sqrt\{([^{}]*)\}", r" √(\1) ", text)
        text = re.sub(r"\\frac\{([^{}]*)\}\{([^{}]*)\}", r" ((\1)/(\2)) ", text)
    sides = re.split(r"\\le|\\ge", text)
    values = []
    for side in sides[::-1] if r"\ge" in latex else sides:
        tokens = "".join(side.split())
        product = re.sub(r"(?<=[A-Za-z\d)])(?=[A-Za-z(√])", "*", tokens).replace("^", "**")
        values.append(eval(product.replace("√", "sqrt"), {"sqrt": math.sqrt, **symbols}))
    return values
