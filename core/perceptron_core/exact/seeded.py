"""Random choices that are the same for a given seed in every release.

numpy promises to keep the raw stream of PCG64, but not the methods of its Generator.
"""

import numpy as np

from .arrays import Bools, Floats, Ints


def shuffled_rows(seed: int, count: int, earlier_passes: int = 0) -> Ints:
    stream = np.random.PCG64(seed)
    if earlier_passes:
        stream.advance(earlier_passes * count)
    return _order_of(stream.random_raw(count))


def shuffled_rows_for_each(seeds: range, count: int) -> Ints:
    """Return the first `shuffled_rows` of each seed, as the rows of a table."""
    return _order_of(np.array([np.random.PCG64(seed).random_raw(count) for seed in seeds]))


def _order_of(keys: Ints) -> Ints:
    """Shuffle by sorting random keys, along the last axis."""
    return keys.argsort().astype(np.uint32)


def drawn_rows(seed: int, count: int, draws: int, earlier_draws: int) -> Ints:
    stream = np.random.PCG64(seed).advance(earlier_draws)
    return (stream.random_raw(draws) % np.uint64(count)).astype(np.uint32)


def random_weights(seed: int, count: int) -> Floats:
    """Draw uniformly in [−1, 1], with two decimals so that the run can be followed by hand."""
    hundredths = np.random.PCG64([seed, 1]).random_raw(count) % np.uint64(201)
    weights: Floats = (hundredths.astype(float) - 100) / 100
    return weights


def held_out_rows(seed: int, count: int, held: int) -> Bools:
    """Mark `held` of `count` rows. The choice is unrelated to the seed's shuffled order."""
    is_held = np.zeros(count, bool)
    is_held[np.random.PCG64([seed, 2]).random_raw(count).argsort()[:held]] = True
    return is_held
