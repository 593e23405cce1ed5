"""Every form, under its name in the settings."""

from . import adaline, averaged, batch, classes, dual, pocket, primal, voted
from .form import Form

FORMS: dict[str, Form] = {
    "primal": primal.FORM,
    "dual": dual.FORM,
    "batch": batch.FORM,
    "pocket": pocket.FORM,
    "averaged": averaged.FORM,
    "voted": voted.FORM,
    "adaline": adaline.FORM,
}

FOR_SEVERAL_CLASSES = {
    "winner": classes.WINNER,
    "rivals": classes.RIVALS,
    "one-vs-rest": classes.ONE_VS_REST,
}
