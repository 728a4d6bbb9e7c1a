"""Finds released columns that follow a RAW column of another name, as `age_band` follows `age`."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from reid_sql import engine
from reid_sql.auditing.rewrites import Rewrite, find_rewrites, paired_records
from reid_sql.learned.folds import Folds
from reid_sql.learned.shapes import Integers
from reid_sql.pairing.linkage import Side

_MOST_PAIRS = 2_000
_LEAST_GAIN, _MOST_GAIN, _SDS_ABOVE_CHANCE = 0.25, 0.7, 6
# With fewer, two rare values that happen to be neighbours would pass for a dependence.
_FEWEST_CHANGES = 15


def renamed_columns(folds: Folds, known: Sequence[str], unused: Sequence[str]) -> dict[str, str]:
    """Each of the release's `unused` columns that follows a `known` RAW column closer than that one's namesake does."""
    if not unused:
        return {}
    anon = folds.linkage.anon
    # The release's id column is there to say who is who, and will not be published.
    namesakes = [name for name in known if anon.data.has(name) and anon.data.column(name) is not anon.id]
    raw = _ranks(folds, folds.linkage.raw, known)
    released = _ranks(folds, anon, [*unused, *namesakes])
    found = {}
    for name in unused:
        # A column that is mostly blank still gives away the people for whom it is not.
        is_present = released[name] > 0
        subsets = [is_present] if is_present.all() else [np.ones_like(is_present), is_present]
        gains = {
            other: max(_gain(released[name], raw[other], released.get(other), rows) for rows in subsets)
            for other in known
        }
        if gains[closest := max(gains, key=gains.__getitem__)] > 0:
            found[name] = closest
    # A hash or a name in a comment follows no order. A column of few values would have shown in its ranks.
    many = [name for name in unused if name not in found and len(np.unique(released[name])) > _FEWEST_CHANGES]
    rewrites = find_rewrites(folds, known, many)
    return found | {rewrite.anon: rewrite.raw for rewrite in rewrites if not _is_in_plain_sight(rewrite, released)}


def _is_in_plain_sight(rewrite: Rewrite, released: dict[str, Integers]) -> bool:
    """Whether the RAW column's namesake gives the same away."""
    return rewrite.raw in released and _unexplained(released[rewrite.raw], released[rewrite.anon]) == 0


def _ranks(folds: Folds, side: Side, names: Sequence[str]) -> dict[str, Integers]:
    values = [side.data.column(name).value for name in names]
    paired = paired_records(folds, side, min(folds.n_true, _MOST_PAIRS))
    rows = engine.frame("auditing/paired_ranks", paired=paired, values=values)
    return {name: rows[f"v{i}"].to_numpy() for i, name in enumerate(names)}


def _gain(extra: Integers, raw: Integers, namesake: Integers | None, rows: NDArray[np.bool_]) -> float:
    """Above 0 when `extra` and `raw` explain one another clearly better than the namesake explains either."""
    extra, raw = extra[rows], raw[rows]
    clear = min(max(_LEAST_GAIN, _SDS_ABOVE_CHANCE / math.sqrt(len(raw) + 1)), _MOST_GAIN)
    return max(
        (1 - clear) * (1 if namesake is None else min(_unexplained(namesake[rows], effect), 1))
        - _unexplained(cause, effect)
        for cause, effect in ((extra, raw), (raw, extra))
    )


def _unexplained(cause: Integers, effect: Integers) -> float:
    """How far neighbours by `cause` differ in `effect`: near 0 for a function, near 1 by chance (Chatterjee 2021).

    The rows come shuffled. Where most causes repeat, only equal ones are neighbours, as labels have no order.
    """
    by_chance = np.abs(np.diff(effect))
    if np.count_nonzero(by_chance) < _FEWEST_CHANGES:
        return 1.0
    order = np.argsort(cause, kind="stable")
    steps, is_equal = np.abs(np.diff(effect[order])), np.diff(cause[order]) == 0
    return float((steps[is_equal] if is_equal.mean() > 0.5 else steps).mean() / by_chance.mean())
