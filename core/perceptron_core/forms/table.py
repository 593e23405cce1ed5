"""Every form, under its name in the settings."""

from . import averaged, batch, dual, pocket, primal
from .form import Form

FORMS: dict[str, Form] = {
    "primal": primal.FORM,
    "dual": dual.FORM,
    "batch": batch.FORM,
    "pocket": pocket.FORM,
    "averaged": averaged.FORM,
}
