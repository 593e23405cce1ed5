"""Binning of trials into the bars of a histogram."""

from dataclasses import dataclass, replace

import numpy as np

from ..exact.arrays import Floats, Ints

_MOST_BARS = 40


@dataclass(frozen=True, eq=False)
class Histogram:
    """The edges and counts of the bars, and the bar that each run falls into."""

    edges: Floats
    counts: Ints
    bar_of_run: Ints
    is_open_ended: bool
    """Whether the last bar also holds all the runs beyond it."""


def _lone_bar(value: float) -> float:
    """Return the width of the single bar that is used when all values are equal."""
    return max(1.0 if value % 1 == 0 else 0.01, abs(value) * 1e-6)


def histogram_of(values: Floats) -> Histogram:
    # A few very long runs would squeeze all the others into one bar.
    low, usual = np.quantile(values, [0, 0.98], method="higher")
    pooled_from = float(usual) if values.max() - low > 2 * (usual - low) > 0 else None
    values = values if pooled_from is None else np.minimum(values, pooled_from)
    distinct = np.unique(values)
    # Bars that each cover the same number of possible values have no false peaks.
    grain = float(np.diff(distinct).min()) if len(distinct) > 1 else _lone_bar(values[0])
    span = float(distinct[-1] - distinct[0]) + grain
    width = grain * np.ceil(span / grain / _MOST_BARS)
    bars = ((values - distinct[0] + grain / 2) // width).astype(int)
    counts = np.bincount(bars)
    return Histogram(
        distinct[0] - grain / 2 + width * np.arange(len(counts) + 1),
        counts,
        bars,
        pooled_from is not None,
    )


def histograms_of(values: Floats, others: Floats) -> tuple[Histogram, Floats]:
    """Return a histogram of `values`, and the heights of `others` on the same bars.

    The bars cover both sets. The heights are scaled as if both sets had the same size.
    """
    others = others[~np.isnan(others)]
    both = histogram_of(np.append(values, others))
    mine, theirs = np.split(both.bar_of_run, [len(values)])
    counts, heights = (np.bincount(bars, minlength=len(both.counts)) for bars in (mine, theirs))
    return replace(both, counts=counts, bar_of_run=mine), heights * len(values) / len(others)
