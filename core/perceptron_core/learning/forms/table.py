"""All algorithms, by their names in the settings."""

from ...base.language import N_
from . import adaline, averaged, batch, dual, mira, pocket, primal, voted, winnow
from .form import Form

PLAIN = primal.FORM

FORMS: dict[str, Form] = {
    N_("primal"): PLAIN,
    N_("dual"): dual.FORM,
    N_("batch"): batch.FORM,
    N_("pocket"): pocket.FORM,
    N_("averaged"): averaged.FORM,
    N_("voted"): voted.FORM,
    N_("adaline"): adaline.FORM,
    N_("winnow"): winnow.FORM,
    N_("mira"): mira.FORM,
}
