"""Notes for the user about how a run's files were read."""

from dataclasses import replace

from ..base.language import _
from ..base.notes import Note
from ..data.dataset import Dataset
from ..learning.settings.settings import Settings


def reading_notes(data: Dataset, test: Dataset | None, settings: Settings) -> list[Note]:
    """Return the notes about the files, except advice that has already been followed."""
    notes = list(data.notes)
    for note in test.notes if test else ():
        notes.append(replace(note, text=_("Test file: {note}").format(note=note.text)))
    in_use = settings.as_dict().items()
    return [note for note in notes if not (note.advice and note.advice.options.items() <= in_use)]
