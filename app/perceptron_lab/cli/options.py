"""The options for the data and the settings, which the commands share."""

import argparse
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from perceptron_assets import EXAMPLES
from perceptron_core.base.advice import as_flags
from perceptron_core.base.disk import real_path, require_unused
from perceptron_core.base.errors import InputError
from perceptron_core.base.job import Job
from perceptron_core.base.language import _
from perceptron_core.base.numerals import in_ascii
from perceptron_core.base.phrases import as_sentences, joined, with_colon
from perceptron_core.data.generators import GENERATORS, Recipe
from perceptron_core.files.columns.matching import read_test
from perceptron_core.files.lab_file import is_lab_file
from perceptron_core.files.tables.options import READ_HELP, ReadOptions
from perceptron_core.learning.forms.own_rule import read_rule
from perceptron_core.learning.settings.declared import DEFAULTS, SPECS
from perceptron_core.learning.settings.presets import PRESETS, with_preset
from perceptron_core.learning.settings.settings import Settings
from perceptron_core.runs.lab import Lab

from ..workspace.sources import Opened, example_source, open_file, open_source
from .console import note
from .parser import new_parser

Offered = dict[str, tuple[str, ...]]
"""The settings that a command accepts, each with its values. No values means all of them."""

_VALUES = {
    "label": "COL",
    "features": "COL,…",
    "labels": "FILE",
    "classes": "A,B,C",
    "skip_rows": "N",
    "decimal": "{point,comma}",
}
_VALUES |= {"positive": "VALUE", "negative": "VALUE", "encoding": "NAME", "sheet": "NAME"}
_RECIPE_FLAGS = ("points", "gap", "noise", "dimension", "thickness", "updates")


class _ShowVersion(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *others: Any, **named: Any) -> None:
        from importlib.metadata import version

        print("Perceptron Lab", version("perceptron-lab"))
        parser.exit()


def parser_for(command: str, description: str) -> argparse.ArgumentParser:
    usage = _("[FILE | --example NAME | --generate NAME] [options]")
    parser = new_parser(command, usage, description)
    parser.add_argument("--version", action=_ShowVersion, nargs=0, help=_("show the version"))

    source = parser.add_argument_group(_("source"))
    source.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help=_("a data file, or a saved lab (.plab)")
    )
    for flag, names in (("--example", EXAMPLES), ("--generate", GENERATORS)):
        source.add_argument(
            flag, choices=names, type=str.lower, metavar="NAME", help=", ".join(names)
        )
    source.add_argument(
        "--points",
        metavar="N",
        help=_("the number of points to generate (default: 100, or 5 with --generate pencil)"),
    )
    source.add_argument(
        "--updates",
        metavar="A-B",
        help=_("with --generate pencil, how many updates the run takes (default: 4-7)"),
    )
    source.add_argument("--gap", metavar="G", help=_("the distance between the generated classes"))
    source.add_argument("--dimension", metavar="D", help=_("the number of features (default: 2)"))
    source.add_argument(
        "--thickness", metavar="T", help=_("the thickness of the semicircles (default: 5)")
    )
    source.add_argument(
        "--noise", metavar="SHARE", help=_("the fraction of labels to flip, such as 0.1")
    )

    reading = parser.add_argument_group(_("reading a file"))
    for name, text in READ_HELP.items():
        how: dict[str, Any] = (
            {"metavar": _VALUES[name]} if name in _VALUES else {"action": "store_true"}
        )
        reading.add_argument("--" + name.replace("_", "-"), help=_(text), **how)
    reading.add_argument(
        "--test", type=Path, metavar="FILE", help=_("points to test the result on")
    )
    reading.add_argument(
        "--test-labels",
        type=Path,
        metavar="FILE",
        help=_("a separate file with the labels of the test points"),
    )
    add_settings(parser)
    return parser


def add_settings(
    parser: argparse.ArgumentParser, only: Offered | None = None, own_flags: tuple[str, ...] = ()
) -> None:
    """Add a flag for each setting, except the `own_flags` that the command has added itself.

    With `only`, the help lists just those settings and values. The others are still parsed, so
    that the command can say why it refuses them.
    """
    settings = parser.add_argument_group(_("settings"))
    offered = (only or {}).get("preset") or tuple(PRESETS)
    presets = (with_colon(name, PRESETS[name].assumes) for name in offered)
    settings.add_argument(
        "--preset",
        choices=PRESETS,
        metavar=_in_braces(offered),
        help=joined(_("A course's conventions."), *presets),
    )
    if only is None:
        settings.add_argument(
            "--rule", type=Path, metavar="FILE.py", help=_("Your own update(w, x, y, t).")
        )
    for name, spec in SPECS.items():
        flag, default = "--" + name.replace("_", "-"), DEFAULTS[name]
        if flag in own_flags:
            continue
        has_default = default is not None and default is not False
        usual = _("Default: {value}.").format(value=default) if has_default else ""
        choices = (only or {}).get(name) or spec.choices
        text = joined(spec.help, usual)
        if only is not None and name not in only:
            text = argparse.SUPPRESS
        elif choices != spec.choices:  # the usual help describes the other values too
            meanings = (
                with_colon(each, spec.words_for(each))
                for each in choices
                if spec.words_for(each) != each
            )
            text = joined(as_sentences(spec.title, *meanings), usual)
        if default is False:
            settings.add_argument(flag, action="store_true", default=None, help=text)
        else:
            settings.add_argument(flag, metavar=_in_braces(choices) if choices else "N", help=text)


def _in_braces(words: Iterable[str]) -> str:
    return "{" + ",".join(words) + "}"


def with_values_joined(arguments: list[str]) -> list[str]:
    """Join a negative value to its flag, since argparse would take -1,0,0 for a flag."""
    joined: list[str] = []
    for argument in arguments:
        if (
            joined
            and re.fullmatch(r"--[\w-]+", joined[-1])
            and re.match(r"-[\d.]", in_ascii(argument))
        ):
            joined[-1] += "=" + argument
        else:
            joined.append(argument)
    return joined


def parse(parser: argparse.ArgumentParser, arguments: list[str]) -> argparse.Namespace:
    flags = parser.parse_args(with_values_joined(arguments))
    if sum(each is not None for each in (flags.file, flags.example, flags.generate)) > 1:
        raise InputError(_("Give only one of FILE, --example and --generate."))
    for name in _RECIPE_FLAGS:
        if getattr(flags, name) is not None and not flags.generate:
            raise InputError(_("--{name} needs --generate.").format(name=name))
    if flags.generate or names_a_lab(flags):
        for name in ("label", "labels", "features", "classes", "positive", "negative", "sheet"):
            if getattr(flags, name) is not None:
                raise InputError(_("--{name} needs a data file or an example.").format(name=name))
    if flags.test_labels and not flags.test:
        raise InputError(_("--test-labels needs --test FILE."))
    return flags


def names_a_lab(flags: argparse.Namespace) -> bool:
    return bool(flags.file and is_lab_file(flags.file))


def read_options(flags: argparse.Namespace) -> ReadOptions:
    return ReadOptions.taken_from(dict(vars(flags)))


def settings_from(flags: argparse.Namespace, base: Settings) -> Settings:
    base = with_preset(base, flags.preset)
    given = {name: getattr(flags, name) for name in SPECS}
    return base.changed(**{name: value for name, value in given.items() if value is not None})


def open_from(flags: argparse.Namespace, job: Job) -> Opened:
    options = read_options(flags)
    if not names_a_lab(flags):
        settings = settings_from(flags, Settings())  # a bad setting is refused before a long read
    if flags.file:
        opened = open_file(flags.file, options, job)
    elif flags.example:
        opened = open_source(example_source(flags.example, options), job)
    elif flags.generate:
        given = {name: getattr(flags, name) for name in _RECIPE_FLAGS if getattr(flags, name)}
        opened = Opened(Lab.generated(Recipe.usual(flags.generate, **given), settings))
    else:
        raise InputError(_("Give a FILE, --example NAME or --generate NAME."))
    lab = opened.lab.with_settings(settings_from(flags, opened.lab.settings))
    if flags.rule:
        rule = read_rule(flags.rule)
        opened, lab = opened.given(rule), replace(lab, rule=rule)
    if not flags.test:
        return replace(opened, lab=lab)
    if lab.settings.test_share:
        raise InputError(_("Give either test points or a test share, not both."))
    test = read_test(flags.test, lab.data, options, flags.test_labels, job)
    return replace(opened, lab=replace(lab, test=test), test_file=(flags.test, options))


def open_and_report(flags: argparse.Namespace, job: Job, *outputs: Path | None) -> Opened:
    """Open the source, after making sure that the outputs can be written and would harm nothing."""
    taken = [
        path
        for path in (flags.file, flags.labels, flags.test, flags.test_labels, flags.rule)
        if path
    ]
    for output in filter(None, outputs):
        require_unused(output, taken)
        if not real_path(output).parent.is_dir():
            sentence = _("Cannot write {output}: there is no folder {folder}.")
            raise InputError(sentence.format(output=output, folder=output.parent))
        taken.append(output)
    opened = open_from(flags, job)
    notes = [each.as_text(as_flags) for each in opened.lab.notes()]
    for line in filter(None, [*notes, opened.credit]):
        note(line)
    return opened
