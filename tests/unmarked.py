"""Finds text in the source that reads like words for people, and is not marked for translation.

Text that is not for users says so in a comment on its line, or on the line above: "not translated".
"""

import ast
import re

from PySide6.QtGui import QKeySequence

MARKS = {"_", "N_", "NP_", "ngettext", "pgettext"}
# Their text is a pattern, a name or a style.
_FOR_MACHINES = {
    "compile",
    "search",
    "match",
    "fullmatch",
    "sub",
    "findall",
    "TypeVar",
    "ParamSpec",
}
_FOR_MACHINES |= {"setStyleSheet", "cast", "startswith"}
_FOR_PROGRAMMERS = {"TypeError", "ValueError", "AssertionError", "NotImplementedError"}
_NAMES_AN_ITEM = {"board", "parts"}  # the first argument of their methods is the item's name
# What these are given is seen, however short it is.
_SHOWING = re.compile(
    r"set(Text|ToolTip|WindowTitle|PlaceholderText|Accessible\w+)|add(Row|Item|Tab)|text_label"
    r"|button|command|switch|InputError|ChoiceError|Note|Obstacle|emit|note|print|tick|Q\w+(Box|Label)"
)
_MARKUP = re.compile(r"<[^<>]*(>|$)|^[^<>]*>|«\w+\||\\\w+|&\w+;|Perceptron Lab|perceptron-lab")
_WORDS = re.compile(r"(^|[\s&«“(])[A-Z][a-z]+\b|\b[a-z]{2,}[,:]? [a-z]+[,:]? [a-z]{2,}\b")
_ANY_WORD = re.compile(r"[a-z]{3}")


def _name_of(call):
    return getattr(call.func, "id", None) or getattr(call.func, "attr", "")


def _is_a_key(text):
    return QKeySequence(text).toString() == text


def _left_alone(node):
    """Return the children of a node that cannot be for users."""
    match node:
        case ast.Expr(value=ast.Constant()):
            return [node.value]
        case ast.Call() if _name_of(node) in MARKS:
            return [each for each in node.args if isinstance(each, ast.Constant)]
        case ast.Call() if _name_of(node) in _FOR_MACHINES | _FOR_PROGRAMMERS:
            return node.args
        case ast.Call(func=ast.Attribute(value=owner)):
            return node.args[:1] if ast.unparse(owner).split(".")[-1] in _NAMES_AN_ITEM else []
        case ast.Assign(targets=[ast.Name(id="__all__")]):
            return [node.value]
    return [getattr(node, "annotation", None), getattr(node, "returns", None)]


def _texts(node, is_shown=False):
    match node:
        case ast.Constant(value=str(text)):
            yield node, text, is_shown
            return
        case ast.JoinedStr(values=values):
            pieces = (each.value if isinstance(each, ast.Constant) else "0" for each in values)
            yield node, "".join(pieces), is_shown
            children = [each for each in values if not isinstance(each, ast.Constant)]
        case _:
            children = [
                each for each in ast.iter_child_nodes(node) if each not in _left_alone(node)
            ]
    shows = isinstance(node, ast.Call) and _SHOWING.fullmatch(_name_of(node))
    for child in children:
        yield from _texts(child, bool(shows) and child in node.args[:1])


def unmarked_in(source):
    """Return the line and the text of each."""
    lines = source.splitlines()
    found = []
    for node, text, is_shown in _texts(ast.parse(source)):
        words = _MARKUP.sub("", text)
        is_excused = "not translated" in "".join(lines[max(0, node.lineno - 2) : node.end_lineno])
        looks_like_words = (_ANY_WORD if is_shown else _WORDS).search(words)
        if looks_like_words and not (is_excused or (_is_a_key(text) and not is_shown)):
            found.append((node.lineno, text))
    return found
