"""Loading of translations. One .po file per language covers the core, the app and our lessons."""

import io
import re
import struct
import zlib
from contextlib import suppress
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from typing import TYPE_CHECKING

from . import limits
from .disk import FilePath, read_bytes, whole_file
from .errors import InputError
from .language import ENGLISH, OF_A_LESSON, _, install

if TYPE_CHECKING:  # English does not need Babel, which would slow down the launch
    from babel.messages import Catalog, Message

FOLDER = Path(__file__).parents[1] / "languages"
SUFFIX = ".po"

_DIVISOR_THAT_MAY_BE_ZERO = re.compile(r"[/%](?!\s*0*[1-9])")  # real rules divide by 10 or 100
_QUOTED_NUMBER = re.compile(r"\{\{\w+\}\}")  # a lesson's other braces are LaTeX's
_FIELD = re.compile(
    r"""
      \{\{[^{}]*\}\} | \{[^{}]*\} | [{}]  # a number in a caption; a field; a lone brace
    | %(?:\(\w+\))?[sr]                   # a field of argparse's
    | «\w+\| | [»⟦⟧]                      # our own marks
    """,
    re.VERBOSE,
)


def languages() -> list[str]:
    """Return the codes of the installed languages."""
    return [ENGLISH, *sorted(path.stem for path in FOLDER.glob(f"*{SUFFIX}"))]


def use_language(language: FilePath) -> None:
    """Switch all messages to a language: en, zh_CN, or the path of a .po file."""
    path = Path(language)
    if path.suffix.lower() == SUFFIX:
        install(GNUTranslations(io.BytesIO(_compiled(path))))
    elif (code := _code_of(str(language))) == ENGLISH:
        install(NullTranslations())
    else:
        install(_installed_translations(code))


@cache
def _installed_translations(code: str) -> GNUTranslations:
    """Load one of our own languages. Like Python's bytecode, its compiled form is cached."""
    path = FOLDER / f"{code}{SUFFIX}"
    cached = FOLDER / "__pycache__" / f"{code}-{zlib.crc32(path.read_bytes()):08x}.mo"
    with suppress(OSError, ValueError, struct.error), cached.open("rb") as file:
        return GNUTranslations(file)
    compiled = _compiled(path)
    with suppress(OSError, InputError):  # the folder may be read-only
        cached.parent.mkdir(exist_ok=True)
        with whole_file(cached) as new:
            new.write(compiled)
    return GNUTranslations(io.BytesIO(compiled))


def _code_of(typed: str) -> str:
    """Normalize a language code: zh-cn, zh-Hans and zh become zh_CN, and en_US.UTF-8 becomes en."""
    wanted = typed.strip().partition(".")[0].replace("-", "_").lower()
    wanted = wanted.replace("_hans", "")
    codes = {code.lower(): code for code in languages()}
    if wanted in codes:
        return codes[wanted]
    for code in codes:
        if code.startswith(f"{wanted}_") or wanted.startswith(f"{code}_"):
            return codes[code]
    sentence = _("There is no language “{name:.40}”. Give one of {codes}, or a .po file.")
    raise InputError(sentence.format(name=typed, codes=", ".join(languages())))


def read_catalogue(path: Path) -> "Catalog":
    from babel.messages.pofile import PoFileError, read_po

    content = read_bytes(path, limits.CATALOGUE_BYTES)
    content = content.removeprefix(b"\xef\xbb\xbf")  # Notepad's byte-order mark
    try:
        return read_po(io.BytesIO(content), abort_invalid=True)
    except (PoFileError, ValueError, LookupError) as error:
        sentence = _("{name} is not a .po file that can be read: {error}.")
        raise InputError(sentence.format(name=path.name, error=error)) from None


def _compiled(path: Path) -> bytes:
    """Check a .po file, and return it as a .mo file. Fuzzy entries stay in English."""
    from babel.messages.mofile import write_mo

    catalogue = read_catalogue(path)
    if not catalogue.locale_identifier:
        raise InputError(_("The header of {name} has no Language entry.").format(name=path.name))
    for message in catalogue:
        if message.id and not message.fuzzy and fields_differ(message):
            sentence = _(
                "In {name}, the translation at line {line} does not have the same placeholders"
                " as {text}."
            )
            text = repr(forms_of(message.id)[0])
            raise InputError(sentence.format(name=path.name, line=message.lineno, text=text))
    unreadable = _("The Plural-Forms in the header of {name} cannot be read.").format(
        name=path.name
    )
    if _DIVISOR_THAT_MAY_BE_ZERO.search(catalogue.plural_expr):
        raise InputError(unreadable)
    compiled = io.BytesIO()
    write_mo(compiled, catalogue)
    compiled.seek(0)
    try:
        GNUTranslations(compiled)
    except ValueError:
        raise InputError(unreadable) from None
    return compiled.getvalue()


def forms_of(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    """Return the forms of a message: its only form, or each of its plural forms."""
    return [text] if isinstance(text, str) else list(text or ())


def fields_differ(message: "Message") -> bool:
    """Return whether a translation has other placeholders or markup than its English text."""
    is_of_a_lesson = (message.context or "").startswith(OF_A_LESSON)
    field = _QUOTED_NUMBER if is_of_a_lesson else _FIELD
    allowed = [set(field.findall(form)) for form in forms_of(message.id)]
    translated = filter(None, forms_of(message.string))
    return any(set(field.findall(form)) not in allowed for form in translated)
