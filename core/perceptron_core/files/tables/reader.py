"""Reader for data files and pasted text, in any supported format."""

import locale
from dataclasses import replace
from pathlib import Path

import numpy as np

from ...base.advice import Advice
from ...base.disk import FilePath, read_bytes
from ...base.errors import ChoiceError, InputError
from ...base.job import UNWATCHED, Job
from ...base.language import N_, _, from_the_translator, ngettext
from ...base.notes import Note
from ...base.numerals import read_number
from . import arff, array_loading, libsvm, other_kinds, spreadsheet
from .array_table import array_table, labels_in
from .cell_table import table_of
from .cells import looks_like_number
from .delimited import CellRows, text_rows
from .one_hot import class_numbers, is_one_hot
from .options import ReadOptions
from .packed import unpacked
from .table import Table

# Translators: the encoding in which spreadsheets save CSV in your language, such as gbk.
_CODE_PAGE = N_("code page")
_USUAL_ENCODINGS = ("utf-8", "gbk", "windows-1252")


def read_table(
    origin: FilePath | bytes, options: ReadOptions, job: Job = UNWATCHED, role: str = "train"
) -> Table:
    content = unpacked(origin if isinstance(origin, bytes) else read_bytes(origin))
    if array_loading.is_array_file(content):
        table = array_table(array_loading.arrays_in(content), options, role)
    elif spreadsheet.is_workbook(content):
        table = table_of(spreadsheet.sheet_rows(content, options), options, job)
    else:
        text, notes = decoded(content, options.encoding)
        del content  # a large file need not be in memory twice
        table = _text_table(text, options, job, role)
        table.notes[:0] = notes
    if options.skip_rows:
        sentence = ngettext(
            "Skipped the first {count:,} line.",
            "Skipped the first {count:,} lines.",
            options.skip_rows,
        )
        table.notes.append(Note(sentence.format(count=options.skip_rows)))
    return _with_labels(table, options.labels, options) if options.labels else table


def decoded(content: bytes, encoding: str | None) -> tuple[str, list[Note]]:
    from bs4.dammit import UnicodeDammit

    notes = []
    if encoding:
        try:
            text = content.decode(encoding)
        except (LookupError, ValueError) as error:
            others = (Advice({"encoding": other}) for other in _USUAL_ENCODINGS)
            sentence = _("It is not {encoding} text: {error}.")
            raise ChoiceError(sentence.format(encoding=encoding, error=error), *others) from None
    else:
        # These are tried in order, as a statistical detector misreads files of mostly digits.
        of_language = filter(None, [from_the_translator(_CODE_PAGE)])
        tried = ["utf-8", *of_language, locale.getencoding(), "windows-1252", "latin-1"]
        decoded = UnicodeDammit(content, user_encodings=tried)
        text = decoded.unicode_markup or ""
        used = decoded.original_encoding or "utf"
        if not used.startswith("utf"):
            advice = Advice({"encoding": "gbk"}, _("for Chinese, or give another encoding"))
            sentence = _("The text is not UTF-8, so it is read as {used}. Do the names look wrong?")
            notes.append(Note(sentence.format(used=used), advice))
    if "\0" in text:
        raise InputError(_("This is not a text table, a workbook or a file of arrays."))
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if "\r" in text:  # searching is much faster than replacing
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text, notes


def _text_table(text: str, options: ReadOptions, job: Job, role: str) -> Table:
    if array_loading.is_octave_text(text):
        table = array_table(array_loading.octave_arrays(text), options, role)
        return replace(table, notes=[Note(_("Read as Octave's text format.")), *table.notes])
    if options.skip_rows:
        text = "".join(text.split("\n", options.skip_rows)[options.skip_rows :])
    other_kinds.refuse_other_kinds(text)
    if not options.decimal:
        other_kinds.refuse_pairs_in_a_row(text)
    is_arff = arff.is_arff(text)
    if not (is_arff or libsvm.is_libsvm(text)):
        return table_of(text_rows(text), options, job)
    if options.transpose:
        raise InputError(
            _("An ARFF or LIBSVM file has one row for each point: do not transpose it.")
        )
    return arff.read_arff(text) if is_arff else libsvm.read_libsvm(text, job)


def _with_labels(table: Table, path: FilePath, options: ReadOptions) -> Table:
    name = Path(path).name
    content = unpacked(read_bytes(path))
    if table.is_bare:
        sentence = _("The points have labels of their own, so {name} is not needed.")
        raise InputError(sentence.format(name=name))
    sentence = _("The labels are from {name}.")
    notes = [Note(sentence.format(name=name))]
    if array_loading.is_array_file(content):
        arrays = array_loading.arrays_in(content).read.values()
        fitting = (labels_in(array, table.height) for array in arrays if array.size > 1)
        vectors = [each for each in fitting if each is not None]
        if len(vectors) != 1:
            sentence = _(
                "{name} must contain one array, with a label for each of the {count:,} points."
            )
            raise InputError(sentence.format(name=name, count=table.height))
        labels = vectors[0].astype(str).tolist()
    elif spreadsheet.is_workbook(content):
        labels = _cells_in_line(spreadsheet.sheet_rows(content, ReadOptions()), name, notes)
    else:
        text, decisions = decoded(content, options.encoding)
        labels = _cells_in_line(text_rows(text), name, notes)
        notes += decisions
    if len(labels) == table.height + 1 and labels[0] not in labels[1:]:
        header = labels.pop(0)
        sentence = _("Its first line, “{header:.40}”, is a header.")
        notes.append(Note(sentence.format(header=header)))
    if len(labels) != table.height:
        sentence = _(
            "The number of points is {count:,}, but the number of labels in {name} is "
            "{other_count:,}."
        )
        raise InputError(sentence.format(count=table.height, name=name, other_count=len(labels)))
    return replace(table.with_labels(labels), notes=table.notes + notes)


def _cells_in_line(source: CellRows, name: str, notes: list[Note]) -> list[str]:
    """Read one column or one row, skipping any row numbers that pandas and R write."""
    rows = source.take(source.most)
    if len(rows) == 1:
        return rows[0]
    if all(len(row) == 2 for row in rows[1:]) and rows[1:]:
        body = rows[1:] if not rows[0][0].isdecimal() else rows
        firsts = [row[0].strip() for row in body]
        if any(firsts == [str(n + start) for n in range(len(body))] for start in (0, 1)):
            notes.append(Note(_("Its first column contains row numbers, and is left out.")))
            return [row[-1] for row in rows]
    if len(set(map(len, rows))) == 1 and len(rows[0]) > 1:
        numbers = np.array([list(map(read_number, row)) for row in rows])
        has_header = bool(np.isnan(numbers[0]).all())
        if is_one_hot(numbers[has_header:]):
            notes.append(Note(_("The labels are one-hot: each class has its own column.")))
            names = rows[0] if has_header else [str(k + 1) for k in range(len(rows[0]))]
            return [names[int(number) - 1] for number in class_numbers(numbers[has_header:])]
    if all(len(row) > 1 and all(map(looks_like_number, row)) for row in rows[1:]) and rows[1:]:
        sentence = _(
            "{name} contains points, not labels. If each file contains one class, put their "
            "rows into one file, and add a last column with 1 for one class and -1 for the "
            "other."
        )
        raise InputError(sentence.format(name=name))
    if source.separator != " " and any(len(row) > 1 for row in rows):
        sentence = _("{name} must contain only the labels, in one column or one row.")
        raise InputError(sentence.format(name=name))
    return [" ".join(row) for row in rows]
