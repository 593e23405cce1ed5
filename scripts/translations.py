"""Brings each language's .po file up to date with the sentences in the code and in our lessons.

python scripts/translations.py        updates those that there are
python scripts/translations.py de     also begins the language de
"""

import argparse
import ast
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import write_po

from perceptron_core.base.catalogues import FOLDER, SUFFIX, forms_of, read_catalogue
from perceptron_core.course.lesson import labs_in
from perceptron_core.course.lesson_file import read_lab
from perceptron_core.course.lesson_words import words_of
from perceptron_lab.workspace.sources import our_lessons

ROOT = Path(__file__).parents[1]
SOURCES = [path for top in ("core", "app", "assets") for path in sorted((ROOT / top).rglob("*.py"))]
_WIDTH = 100
# Babel takes LaTeX's braces, and "% of", for fields. An editor would then refuse right entries.
_GUESSED_FLAGS = {"python-format", "python-brace-format"}


def _place_of(path: Path) -> list[tuple[str, int]]:
    """A line number would change with every edit, so there is none."""
    return [("/".join(path.resolve().relative_to(ROOT.resolve()).parts[2:]), 0)]


def _marked_in(path: Path) -> Iterator[tuple[str | None, str | tuple[str, str]]]:
    """Yield each context and text. Under Python 3.11, Babel's own search misses f-strings."""
    calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        texts = [str(each.value) for each in call.args if isinstance(each, ast.Constant)]
        match ast.unparse(call.func), texts:
            case "_" | "N_", [text]:
                yield None, text
            case "ngettext", [for_one, for_more]:
                yield None, (for_one, for_more)
            case "pgettext" | "NP_", [context, text]:
                yield context, text


def template() -> Catalog:
    """Return every English text, with the files in which it stands."""
    found = Catalog(project="perceptron-lab")
    for path in SOURCES:
        for context, text in _marked_in(path):
            found.add(text, locations=_place_of(path), context=context)
    for path in our_lessons().values():
        moment, lesson = read_lab(path)
        for lab in labs_in(moment, lesson):
            if lab.title:
                found.add(lab.title, locations=_place_of(path), context="title")
        for context, text in words_of(moment.lab, lesson):
            if any(map(str.isalpha, text)):
                found.add(text, locations=_place_of(path), context=context)
    return found


def untranslated(catalogue: Catalog) -> list[str]:
    return [
        forms_of(message.id)[0]
        for message in catalogue
        if message.id and (message.fuzzy or not all(forms_of(message.string or "")))
    ]


def write(catalogue: Catalog, path: Path) -> None:
    for message in catalogue:
        message.flags -= _GUESSED_FLAGS
    with path.open("wb") as file:
        write_po(file, catalogue, _WIDTH, ignore_obsolete=True, include_lineno=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("new", nargs="*", metavar="CODE", help="such as de or zh_TW")
    begun = [FOLDER / f"{code}{SUFFIX}" for code in parser.parse_args().new]
    english = template()
    for path in sorted({*FOLDER.glob(f"*{SUFFIX}"), *begun}):
        if path.exists():
            catalogue = read_catalogue(path)
        else:
            catalogue = Catalog(path.stem, project=english.project, fuzzy=False)
            catalogue.header_comment = f"# The words of Perceptron Lab in {path.stem}."
        catalogue.update(english, update_creation_date=False)
        write(catalogue, path)
        print(f"{path.name}: {len(untranslated(catalogue))} of {len(catalogue)} left to translate")


if __name__ == "__main__":
    main()
