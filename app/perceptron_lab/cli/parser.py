"""The argument parser of a command, in the language that --language names."""

import argparse
import re
from itertools import chain

from perceptron_core.base.catalogues import languages
from perceptron_core.base.language import N_, _
from perceptron_core.base.phrases import CHINESE, CLOSING_MARKS, OPENING_MARKS, columns_taken

OF_ARGPARSE = (
    N_("usage: "),
    N_("options"),
    N_("show this help message and exit"),
    N_("%(prog)s: error: %(message)s\n"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("unrecognized arguments: %s"),
    N_("not allowed with argument %s"),
    N_("the following arguments are required: %s"),
    N_("one of the arguments %s is required"),
    N_("expected one argument"),
    N_("ignored explicit argument %r"),
    N_("ambiguous option: %(option)s could match %(matches)s"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
)
"""The messages of argparse. We translate them, because Python has no translations for them."""

# A line may break after a word, or after a Chinese character, but not away from its punctuation.
_UNBROKEN = re.compile(
    rf"[{OPENING_MARKS}]*(?:[{CHINESE}]|[^\s{CHINESE}{OPENING_MARKS}]+|$)[{CLOSING_MARKS}]*\s*"
)


class _Wrapping(argparse.HelpFormatter):
    """A formatter that also wraps Chinese, and keeps the lines of a description."""

    def _split_lines(self, text: str, width: int) -> list[str]:
        lines = [""]
        for piece in _UNBROKEN.findall(text):
            if lines[-1] and columns_taken(lines[-1] + piece.rstrip()) > width:
                lines.append("")
            lines[-1] += piece
        return [line.rstrip() for line in lines]

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        lines = (
            [line] if line.startswith(" ") else self._split_lines(line, width - len(indent))
            for line in text.split("\n")
        )
        return "\n".join(indent + line for line in chain.from_iterable(lines))


def _refuse_abbreviation(value: str) -> str:
    """Refuse a shortened --language. `without_language` has removed the full one."""
    raise argparse.ArgumentTypeError(_("do not shorten this option: write --language"))


def new_parser(command: str, usage: str, description: str) -> argparse.ArgumentParser:
    vars(argparse)["_"] = _  # it has no other way to be given a catalogue
    parser = argparse.ArgumentParser(
        prog=f"perceptron-lab {command}".strip(),
        usage=f"%(prog)s {usage}",
        description=description,
        formatter_class=_Wrapping,
    )
    choices = _("{codes}, or a .po file").format(codes=", ".join(languages()))
    parser.add_argument("--language", metavar="CODE", type=_refuse_abbreviation, help=choices)
    return parser


def without_language(arguments: list[str]) -> tuple[str | None, list[str]]:
    """Return the language, and the other arguments. It is needed before any parser is made."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    parser.add_argument("--language")
    try:
        flags, others = parser.parse_known_args(arguments)
    except argparse.ArgumentError:  # it has no value, which the command's own parser will say
        return None, arguments
    return flags.language, others
