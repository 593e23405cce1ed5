"""Makes a language whose words are English with accents, and about a third longer."""

import re

from babel.messages import Catalog

from perceptron_core.base.catalogues import forms_of
from translations import template, write

CODE = "de"  # whose words are about so long. Qt has its own in it, too
_ACCENTED = str.maketrans("aeiouyAEIOU", "äéïöüÿÄÉÏÖÜ")
_KEPT = r"\$\$?[^$]*\$+|\{+[^{}]*\}+|%(?:\(\w+\))?[sr]|«\w+\||</?p>|\w*_\w*|--[\w-]+"
_KEPT_OR_WORD = re.compile(rf"{_KEPT}|(?P<word>[A-Za-z]{{2,}})")
_LONGER_BY = 0.35


def stretched(text):
    def lengthen(found):
        if not (word := found["word"]):
            return found[0]
        return word.translate(_ACCENTED) + "ñ" * max(1, round(_LONGER_BY * len(word)))

    return _KEPT_OR_WORD.sub(lengthen, text)


def write_pseudo(path):
    catalogue = Catalog(CODE, fuzzy=False)
    for message in template():
        if message.id and not forms_of(message.id)[0].startswith("translator-"):
            forms = tuple(map(stretched, forms_of(message.id)))
            text = forms if message.pluralizable else forms[0]
            catalogue.add(message.id, text, context=message.context)
    write(catalogue, path)
    return path
