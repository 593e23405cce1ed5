"""The source and the settings, which every command takes."""

import argparse
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from perceptron_assets import EXAMPLES
from perceptron_core.base.advice import as_flags
from perceptron_core.base.disk import real_path, require_unused
from perceptron_core.base.errors import InputError
from perceptron_core.base.job import Job
from perceptron_core.base.numerals import in_ascii
from perceptron_core.data.generators import GENERATORS, Recipe
from perceptron_core.files.columns.matching import read_test
from perceptron_core.files.lab_file import is_lab_file
from perceptron_core.files.rule_file import read_rule
from perceptron_core.files.tables.options import READ_HELP, ReadOptions
from perceptron_core.learning.settings.declared import DEFAULTS, SPECS
from perceptron_core.learning.settings.presets import PRESETS, with_preset
from perceptron_core.learning.settings.settings import Settings
from perceptron_core.runs.lab import Lab

from ..state.sources import Opened, example_source, open_file, open_source
from .console import note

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
    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version

        print("Perceptron Lab", version("perceptron-lab"))
        parser.exit()


def parser_for(command: str, description: str, epilog: str = "") -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=f"perceptron-lab {command}".strip(),
        usage="%(prog)s [FILE | --example NAME | --generate NAME] [options]",
        description=description,
        epilog=epilog,
    )
    parser.add_argument("--version", action=_ShowVersion, nargs=0, help="show the version")

    source = parser.add_argument_group("source")
    source.add_argument("file", nargs="?", type=Path, metavar="FILE", help="data, or a .plab lab")
    for flag, names in (("--example", EXAMPLES), ("--generate", GENERATORS)):
        source.add_argument(
            flag, choices=names, type=str.lower, metavar="NAME", help=", ".join(names)
        )
    source.add_argument(
        "--points", metavar="N", help="how many to generate (default: 100; pencil: 5)"
    )
    source.add_argument(
        "--updates", metavar="A-B", help="for pencil, the range of T (default: 4-7)"
    )
    source.add_argument("--gap", metavar="G", help="the room between the classes")
    source.add_argument("--dimension", metavar="D", help="how many features (default: 2)")
    source.add_argument("--thickness", metavar="T", help="of the semicircles (default: 5)")
    source.add_argument("--noise", metavar="SHARE", help="the share of labels to flip")

    reading = parser.add_argument_group("reading a file")
    for name, text in READ_HELP.items():
        how: dict[str, Any] = (
            {"metavar": _VALUES[name]} if name in _VALUES else {"action": "store_true"}
        )
        reading.add_argument("--" + name.replace("_", "-"), help=text, **how)
    reading.add_argument("--test", type=Path, metavar="FILE", help="points to test the result on")
    reading.add_argument("--test-labels", type=Path, metavar="FILE", help="their labels alone")
    add_settings(parser, with_rule=True)
    return parser


def add_settings(parser: argparse.ArgumentParser, with_rule: bool) -> None:
    settings = parser.add_argument_group("settings")
    settings.add_argument(
        "--preset",
        choices=PRESETS,
        help="A course's conventions. "
        + " ".join(f"{name}: {each.assumes}" for name, each in PRESETS.items()),
    )
    if with_rule:
        settings.add_argument(
            "--rule", type=Path, metavar="FILE.py", help="Your own update(w, x, y, t)."
        )
    for name, spec in SPECS.items():
        flag, default = "--" + name.replace("_", "-"), DEFAULTS[name]
        if default is False:
            settings.add_argument(flag, action="store_true", default=None, help=spec.help)
        else:
            values = "{" + ",".join(spec.choices) + "}" if spec.choices else "N"
            usual = "" if default is None else f" Default: {default}."
            settings.add_argument(flag, metavar=values, help=spec.help + usual)


def with_values_joined(arguments: list[str]) -> list[str]:
    """argparse would take a value such as -1,0,0 or -1e-3 for a flag."""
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
        raise InputError("Give only one of FILE, --example and --generate.")
    for name in _RECIPE_FLAGS:
        if getattr(flags, name) is not None and not flags.generate:
            raise InputError(f"--{name} needs --generate.")
    if flags.generate or names_a_lab(flags):
        for name in ("label", "labels", "features", "classes", "positive", "negative", "sheet"):
            if getattr(flags, name) is not None:
                raise InputError(f"--{name} needs a data file or an example.")
    if flags.test_labels and not flags.test:
        raise InputError("--test-labels needs --test FILE.")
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
        raise InputError("Give a FILE, --example NAME or --generate NAME.")
    lab = opened.lab.with_settings(settings_from(flags, opened.lab.settings))
    if flags.rule:
        rule = read_rule(flags.rule)
        opened, lab = opened.given(rule), replace(lab, rule=rule)
    if not flags.test:
        return replace(opened, lab=lab)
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
            raise InputError(f"Cannot write {output}: there is no folder {output.parent}.")
        taken.append(output)
    opened = open_from(flags, job)
    notes = [each.told(as_flags) for each in opened.lab.notes()]
    for line in filter(None, [*notes, opened.credit]):
        note(line)
    return opened
