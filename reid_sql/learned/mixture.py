"""How often each explanation of a released value holds.

An explanation is a row of likelihood ratios, one for each true pair. Gains are in nats over all the pairs.
"""

from collections.abc import Sequence

import numpy as np

from reid_sql.learned.shapes import Floats, Integers

# About the gain that chance gives an idle explanation one time in two hundred.
REAL_GAIN = 4.0
_PRIOR_PAIRS = 0.3


def overall_weights(ratios: Floats) -> tuple[Floats, float]:
    """The weights, by expectation-maximisation, and their gain."""
    count, pairs = ratios.shape
    weights = np.full(count, 1 / count)
    for _ in range(20):
        weights = (weights * (ratios @ (1 / (weights @ ratios))) + _PRIOR_PAIRS) / (pairs + _PRIOR_PAIRS * count)
    return weights, float(np.log(weights @ ratios).sum())


def weights_by_cell(ratios: Floats, cells: Integers, n_cells: int) -> tuple[Floats, float]:
    """A row of weights for each explanation. They differ between cells only if that predicts left-out pairs better."""
    overall, gain = overall_weights(ratios)
    best, to_beat = np.repeat(overall[:, None], n_cells, axis=1), gain + REAL_GAIN
    for strength in (2, 20):
        left_out = overall[:, None]
        for _ in range(4):
            shares = ratios * left_out
            shares /= shares.sum(axis=0)
            totals = np.stack([np.bincount(cells, row, n_cells) for row in shares]) + strength * overall[:, None]
            left_out = totals.take(cells, axis=1) - shares
            left_out /= left_out.sum(axis=0)
        found = float(np.log((ratios * left_out).sum(axis=0)).sum())
        if found > to_beat:
            best, gain, to_beat = totals / totals.sum(axis=0), found, found
    return best, gain


def needed(explanations: dict[str, Floats], doubtful: Sequence[str]) -> list[str]:
    """The explanations' names, without each doubtful one, in turn, that the others can do without."""
    kept = list(explanations)
    _, gain = overall_weights(np.stack(list(explanations.values())))
    for name in doubtful:
        others = [other for other in kept if other != name]
        _, without = overall_weights(np.stack([explanations[other] for other in others]))
        # Beside a strong explanation, a slight gain is more often a flaw in the fit than a fact of the release.
        if without > gain - REAL_GAIN - 0.01 * max(gain, 0):
            kept, gain = others, without
    return kept
