"""Options with which the user controls how a file is read."""

from dataclasses import dataclass, replace
from typing import Any, Self

from ...base import limits, parsers
from ...base.advice import Advice
from ...base.disk import FilePath
from ...base.errors import ChoiceError, InputError
from ...base.language import N_, _
from ...base.phrases import joined

Column = str | int
"""A column's name in any letter case, or its position counted from 1."""

READ_HELP = {
    "label": N_("The label's column, by name or by position from 1."),
    "features": N_("The features' columns, such as age,chol or 2-10."),
    "positive": N_("The class +1. If given alone, the rest of the classes become −1."),
    "negative": N_("The class −1."),
    "classes": N_(
        "All the classes in order, such as A,B,C. Use it if some classes have no points."
    ),
    "drop_incomplete": N_("Leave out rows with a missing or faulty cell."),
    "labels": N_("A file that contains only the labels."),
    "skip_rows": N_("Skip this many lines at the top."),
    "transpose": N_("The file has one column for each point."),
    "encoding": N_("The text encoding, such as gbk."),
    "decimal": N_("The decimal mark, point or comma, for unclear numbers such as 1,234."),
    "sheet": N_(
        "A sheet name, or array names: X (points), X,y (points and labels), or A,B (one "
        "class each)."
    ),
}


def with_example(sentence: str) -> str:
    """Append an example of a valid table to an error message."""
    example = _(
        "A table has one row for each point, with its features and then its label: "
        "“1.5, 2.5, 1” on one line, “4.1, 0.6, -1” on the next."
    )
    return joined(sentence, example)


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """The user's choices for reading a file, and for selecting its label and features."""

    # From bytes to a table:
    encoding: str | None = None
    sheet: str | None = None
    skip_rows: int = 0
    transpose: bool = False
    decimal: str | None = None
    labels: FilePath | None = None

    # From a table to points:
    label: Column | None = None
    features: tuple[Column, ...] | None = None
    positive: str | None = None
    negative: str | None = None
    classes: tuple[str, ...] | None = None
    drop_incomplete: bool = False
    all_classes: bool = False
    """Whether a multiclass rule will run."""

    @classmethod
    def taken_from(cls, keywords: dict[str, Any]) -> Self:
        """Remove the options from flags or keywords, and check them."""
        given = {name: keywords.pop(name, None) for name in READ_HELP}
        given["all_classes"] = str(keywords.get("multiclass") or "off").lower() != "off"
        given = {name: value for name, value in given.items() if value is not None}
        if isinstance(listed := given.get("features"), str):
            given["features"] = listed.replace("，", ",").replace("、", ",").split(",")
        if isinstance(listed := given.get("classes"), str):
            given["classes"] = listed.replace("，", ",").split(",")
        for name, parse in (
            ("classes", lambda names: tuple(str(name).strip() for name in parsers.listed(names))),
            ("features", lambda columns: tuple(parsers.listed(columns))),
            ("positive", str),
            ("negative", str),
            ("skip_rows", parsers.whole(0, limits.POINTS)),
            ("decimal", parsers.one_of(("point", "comma"))),
        ):
            if name in given:
                given[name] = parsers.named(name, parse, given[name])
        if "classes" in given and given.keys() & {"positive", "negative"}:
            raise InputError(_("Give all the classes, or a positive and a negative one, not both."))
        if "classes" in given and not given["all_classes"]:
            raise ChoiceError(
                _("With several classes, you must choose a multiclass rule."),
                Advice({"multiclass": "winner"}),
            )
        if "label" in given and "labels" in given:
            raise InputError(_("Give a label column or a file of labels, not both."))
        return cls(**given)

    def following(self, advice: Advice) -> Self:
        """Return a copy in which the advice overrides the earlier options."""
        advised = self.taken_from(dict(advice.options))
        changes = {name: getattr(advised, name) for name in advice.options if name in READ_HELP}
        return replace(self, **changes, all_classes=self.all_classes or advised.all_classes)

    def of_table(self) -> "ReadOptions":
        """Return only the options that affect how the file is split into cells."""
        return ReadOptions(
            encoding=self.encoding,
            sheet=self.sheet,
            skip_rows=self.skip_rows,
            transpose=self.transpose,
            decimal=self.decimal,
            labels=self.labels,
        )
