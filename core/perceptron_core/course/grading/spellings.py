"""Turns the many ways in which an answer is dressed up into the plain one."""

import html
import re

from ...base.phrases import CHINESE
from .typed_weights import bare

_NAME = r"(?:w|theta|θ)_?\d+|b|bias"
_LISTED_NAMES = re.compile(rf"(?i)[(\[]\s*((?:{_NAME})(?:\s*[,;]\s*(?:{_NAME}))+)\s*[)\]]")
_CHINESE_OPENINGS = "所以|因此|最终的?|最后|得到?|答案?|解|结果|分离|超平面|直线|方程|为|是"
_REPLACEMENTS = (
    (r"</?(?:p|div|span|sub|br|b|i|em|strong)\b[^<>]*>", ""),  # a course system's HTML
    (r"\\begin\{\w*matrix\}", "("),
    (r"\\end\{\w*matrix\}", ")"),
    (r"\\\\|&(?!\w+;)|(?<=\d)\s*\|\s*(?=[-−\d])", ", "),
    (r"\\(?:mathbf|boldsymbol|vec|left|right|,)", ""),
    (r"\^\{?\\?(?:top|intercal)\}?|\^?[⊤ᵀ]", ""),
    (r"[<⟨]([^<>=]*)[>⟩]", r"(\1)"),
    (r"(?i)\bw\s*\^?\(\w+\)\s*=", "w ="),  # w(6), the sixth w
    (r"(?i)\s+is\s+", " = "),
    (r"(?i)\s+and\s+", ", "),
    (r"\+\s*[-−]", "-"),
    # In Chinese: “the weights”, “the bias”, “is”, “and”, opening words, and “minus”.
    (r"(?:权[值重](?:向量)?|偏置项?)(?=\s*[wb])", " "),
    (r"权[值重](?:向量)?(?:\s*(?:为|是|等于|[:：=＝]))?", " w ="),
    (r"偏置项?(?:\s*(?:为|是|等于|[:：=＝]))?", " b ="),
    (r"(?<=[wbα\d])\s*(?:为|是|等于)", " ="),
    (r"(?<=[\d)）\]])[,，\s]*(?:和|且|以及)", ", "),
    (rf"^(?:(?:{_CHINESE_OPENINGS})[,，:：\s]*)+", ""),
    (r"[负負]\s*(?=\d)", "-"),
    (r"[,，;；]\s*一?共?(?:更新|迭代)了?\s*\d+\s*次。?$|(?<=\d)。$", ""),  # “after 6 updates”
)
_OPENING_WORDS = re.compile(
    rf"(?is)^[^=(\[]*(?:[a-z:,]\s+|[{CHINESE}][:,]?\s*)(?=(?:w|b|theta|θ|α|alpha)_?\d*\s*=)"
)
ARROW = re.compile(r"\s*(?:-+>|=>|→)\s*")


def listed_names(text: str) -> list[str]:
    """Return the names in a list such as (w1, w2, b), if the text has one."""
    found = _LISTED_NAMES.search(bare(text))
    return re.split(r"\s*[,;]\s*", found[1]) if found else []


def plainly(text: str) -> str:
    """Return the same answer without words, markup and typography.

    >>> plainly("So we get w(6) = <4, 2> and b is 1"), plainly("(w₀, w₁) = (3, -5)")
    ('w = (4, 2), b = 1', 'w0 = 3, w1 = -5')
    """
    for pattern, replacement in _REPLACEMENTS:
        text = re.sub(pattern, replacement, text)
    text = _OPENING_WORDS.sub("", bare(html.unescape(text))).strip()
    names = listed_names(text)
    numbers = re.split(r"[,;\s]+", text.rpartition("=")[2].strip(" ()[]"))
    if names and len(names) == len(numbers):
        return ", ".join(f"{name} = {each}" for name, each in zip(names, numbers, strict=True))
    return text
