"""Finds released columns that follow a RAW column of another name, as `age_band` follows `age`."""

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd

from reid_sql import engine
from reid_sql.learned.folds import Folds
from reid_sql.learned.shapes import Floats, Integers
from reid_sql.pairing.linkage import Side

_MOST_PAIRS = 2_000
_CLEAR_DEPENDENCE, _SDS_ABOVE_CHANCE = 0.25, 5
# With fewer, two rare values that happen to be neighbours would pass for a dependence.
_FEWEST_OFF_THE_MODE = 10


def renamed_columns(folds: Folds, known: Sequence[str], unused: Sequence[str]) -> dict[str, str]:
    """Each of the release's `unused` columns that says more of a `known` RAW column than that one's namesake does."""
    if not unused:
        return {}
    size, anon = min(folds.n_true, _MOST_PAIRS), folds.linkage.anon
    shared = [name for name in known if anon.data.has(name)]
    raw_ranks, anon_ranks = _ranks(folds, folds.linkage.raw, known, size), _ranks(folds, anon, [*unused, *shared], size)
    dependence = pd.DataFrame(
        np.maximum(_xi(raw_ranks, anon_ranks), _xi(anon_ranks, raw_ranks).T), index=known, columns=[*unused, *shared]
    )
    already = [max(dependence.loc[name, name], 0) if name in shared else 0 for name in known]
    gain = dependence[list(unused)].sub(already, axis="index")
    clear = max(_CLEAR_DEPENDENCE, _SDS_ABOVE_CHANCE / math.sqrt(size))
    return {name: gain[name].idxmax() for name in unused if gain[name].max() > clear}


def _ranks(folds: Folds, side: Side, names: Sequence[str], size: int) -> Integers:
    """A row for each column: how many of its values are at or below each one. Missing is the highest."""
    values = [column.text if column.kind == "list" else column.value for column in map(side.data.column, names)]
    rows = engine.frame("auditing/paired_values", side=side, folds=folds.table, values=values, size=size)
    codes = pd.DataFrame({name: pd.factorize(rows[name], sort=True, use_na_sentinel=False)[0] for name in rows})
    return codes.rank(method="max").to_numpy(np.intp).T


def _xi(causes: Integers, effects: Integers) -> Floats:
    """How nearly each effect is a function of each cause, from about 0 to 1 (Chatterjee 2021). Rows come shuffled."""
    n = effects.shape[1]
    counts = np.stack([np.bincount(ranks, minlength=n + 1)[ranks] for ranks in effects])
    at_or_above = n - effects + counts
    by_chance = np.maximum(2 * (at_or_above * (n - at_or_above)).sum(axis=1) / n, 1)
    steps = np.stack([np.abs(np.diff(effects[:, np.argsort(ranks, kind="stable")])).sum(axis=1) for ranks in causes])
    return (1 - steps / by_chance) * (n - counts.max(axis=1) >= _FEWEST_OFF_THE_MODE)
