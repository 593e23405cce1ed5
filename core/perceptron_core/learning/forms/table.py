"""All algorithms, by their names in the settings."""

from ...base.language import N_
from . import adaline, averaged, batch, dual, mira, pocket, primal, voted, winnow
from .algorithm import Algorithm

PLAIN = primal.ALGORITHM

ALGORITHMS: dict[str, Algorithm] = {
    N_("primal"): PLAIN,
    N_("dual"): dual.ALGORITHM,
    N_("batch"): batch.ALGORITHM,
    N_("pocket"): pocket.ALGORITHM,
    N_("averaged"): averaged.ALGORITHM,
    N_("voted"): voted.ALGORITHM,
    N_("adaline"): adaline.ALGORITHM,
    N_("winnow"): winnow.ALGORITHM,
    N_("mira"): mira.ALGORITHM,
}
