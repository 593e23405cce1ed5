"""This table has every form, under its name in the settings."""

from . import adaline, averaged, batch, dual, mira, pocket, primal, voted, winnow
from .form import Form

PLAIN = primal.FORM

FORMS: dict[str, Form] = {
    "primal": PLAIN,
    "dual": dual.FORM,
    "batch": batch.FORM,
    "pocket": pocket.FORM,
    "averaged": averaged.FORM,
    "voted": voted.FORM,
    "adaline": adaline.FORM,
    "winnow": winnow.FORM,
    "mira": mira.FORM,
}
