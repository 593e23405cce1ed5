"""Recognition and evaluation of the arithmetic in an answer, such as (1, 3) − 2·(1, 1)."""

import ast
import re
from collections.abc import Mapping

import numpy as np

from ...exact.arrays import Floats

NUMBER = r"(?>(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)"
SYMBOL = (
    r"(?<![a-z])(?!by\b)"
    r"(?>y?score|δ[wb]\d*|(?:[wbxyŷαηθσ][\dij]*)+|a\d+|a(?= ?=)|g(?= ?=))(?![a-z])"
)
RELATION = r" ?([=<>≤≥]) ?"

_DEPTH_OF_BRACKETS = 3
_MOST_NAMES = 30
_FRACTION = rf"[-+]?{NUMBER}(?:/\d+)?"
_NOT_A_COUNT = r"(?! ?(?:[a-z]+ )?(?:updates|steps|passes|rows)\b)"


def _brackets(depth: int) -> str:
    inner = f"|{_brackets(depth - 1)}" if depth > 1 else ""
    return rf"[(\[](?:{NUMBER}|{SYMBOL}|[-+*/,; ]{inner})++[)\]]"


_FACTOR = rf"(?:{NUMBER}{_NOT_A_COUNT}|{SYMBOL}|{_brackets(_DEPTH_OF_BRACKETS)})"
_TERM = rf"{_FACTOR}(?:{_FACTOR}|(?<=\d) x\d+(?! ?[=:(]))*+"
_SUM = rf"(?:[-+] ?)?{_TERM}(?: ?[-+*/] ?[-+]?{_TERM})*+"
_LIST = rf"{_FRACTION}(?:(?: ?[,;] ?| ){_FRACTION}{_NOT_A_COUNT}(?![*(a-z]| [-+*] | x\d))++"
_VECTOR_AND_BIAS = rf"{_brackets(1)},? {_FRACTION}$"
_NAMES = rf"{SYMBOL}(?:[,;]? ?{SYMBOL}){{1,{_MOST_NAMES}}}+(?= ?[=:])"
_SIDE = rf"(?:{_LIST}|{_VECTOR_AND_BIAS}|{_NAMES}|{_SUM})"
CHAIN = rf"{_SIDE}(?: ?[=<>≤≥] ?{_SIDE})*+"
"""Expressions that are joined by = or by an inequality."""

_PLAIN = re.compile(rf"[(\[ ]*+(?:{_FRACTION}(?:[()\[\]]*+(?:[,;] ?| |$)[(\[ ]*+))++[)\] ]*+")
_SPACED_NUMBERS = re.compile(rf"(?<=[(\[]) ?{_FRACTION}(?: {_FRACTION})++ ?(?=[)\]])")
_JUXTAPOSED = re.compile(r"(?<=[\d.)\]]) ?(?=[(\[a-df-zαηθ])|(?<=[)\]])(?=\d)")
_LONGEST = 2_000


def is_plain(side: str) -> bool:
    """Return whether an expression is only a number or a list of numbers."""
    return bool(_PLAIN.fullmatch(side)) and not re.search(r"[)\]] ?[-+] ?[(\[]", side)


def has_numbers(side: str) -> bool:
    """Return whether an expression has a number, other than the index of a symbol."""
    return bool(re.search(r"\d", re.sub(SYMBOL, "", side)))


def evaluate(side: str, variables: Mapping[str, Floats | float]) -> Floats | None:
    """Return the value of an expression, or None. The product of two vectors is the dot product.

    >>> evaluate("(1 3) - 2(1, 1)", {}), evaluate("2x1 + (1, 2)*(3, 4)", {"x1": 5})
    (array([-1.,  1.]), array([21.]))
    """
    if len(side) > _LONGEST:
        return None
    source = _SPACED_NUMBERS.sub(lambda found: ", ".join(found[0].split()), side)
    source = _JUXTAPOSED.sub("*", source).replace(";", ",").replace("[", "(").replace("]", ")")
    try:
        with np.errstate(all="raise"):
            return _value(ast.parse(source.strip(), mode="eval").body, variables)
    except (SyntaxError, ValueError, LookupError, ArithmeticError, RecursionError):
        return None


def _value(node: ast.expr, variables: Mapping[str, Floats | float]) -> Floats:
    match node:
        case ast.Constant(value=int(number) | float(number)):
            return np.array([number], float)
        case ast.Name(id=name):
            return np.atleast_1d(np.asarray(variables[name], float))
        case ast.Tuple(elts=entries):
            return np.concatenate([_value(entry, variables) for entry in entries])
        case ast.UnaryOp(op=sign, operand=operand):
            return (-1 if isinstance(sign, ast.USub) else 1) * _value(operand, variables)
        case ast.BinOp(left=left, op=operator, right=right):
            return _applied(operator, _value(left, variables), _value(right, variables))
    raise ValueError(node)


def _applied(operator: ast.operator, left: Floats, right: Floats) -> Floats:
    are_alike = len(left) == len(right) or not (left.any() and right.any())  # 0 is a vector too
    match operator:
        case ast.Add() if are_alike:
            return left + right
        case ast.Sub() if are_alike:
            return left - right
        case ast.Mult():
            return np.atleast_1d(left @ right) if len(left) == len(right) else left * right
        case ast.Div():
            return left / right
    raise ValueError(operator)


def coefficients(side: str, features: int) -> Floats | None:
    """Return the constant and the coefficients of an expression that is linear in x1, x2, ….

    >>> coefficients("2(x1 - 3) - x2", 2), coefficients("x1*x2", 2)
    (array([-6.,  2., -1.]), None)
    """
    names = [f"x{j + 1}" for j in range(features)]
    probe = np.arange(features) + 2.0
    points = (np.zeros(features), *np.eye(features), probe)
    values = [evaluate(side, dict(zip(names, point, strict=True))) for point in points]
    if any(value is None or len(value) != 1 for value in values):
        return None
    constant, *at_units, at_probe = np.ravel(np.array(values))
    slopes = np.array(at_units) - constant
    is_linear = np.isclose(constant + slopes @ probe, at_probe)
    return np.append(constant, slopes) if is_linear else None
