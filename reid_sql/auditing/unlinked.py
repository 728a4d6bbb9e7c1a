"""Notices a release in which nothing ties a record to the person whose id it has.

Attacks on it are at chance whether it is safe or merely renumbered. It is taken for safe only if it plainly is one of
two things: columns that were scrambled one by one, or other people from RAW's population.
"""

import math
from dataclasses import dataclass

import numpy as np

from reid_sql import engine
from reid_sql.auditing import crosstabs
from reid_sql.learned.folds import Folds
from reid_sql.learned.profiles import Profile, Profiles
from reid_sql.learned.shapes import Floats, Integers
from reid_sql.pairing.vouching import CLEAR_SDS, SDS_OF_A_LINK

_MOST_PAIRS, _MOST_COLUMNS = 20_000, 24


@dataclass(frozen=True)
class _Column:
    profile: Profile
    values: Floats
    """RAW's for each true pair, and then the release's."""

    def pooled(self, n_bins: int) -> Integers:
        return crosstabs.binned(self.values, self.profile.has_numbers, n_bins)

    def sides(self, n_bins: int) -> list[Floats]:
        """Numbers are ranked within their side, which undoes a change of units."""
        if self.profile.has_numbers:
            halves = [crosstabs.binned(half, True, n_bins) for half in np.split(self.values, 2)]
        else:
            halves = np.split(self.pooled(n_bins), 2)
        return [crosstabs.residuals(half, n_bins) for half in halves]


def seems_renumbered(profiles: Profiles, folds: Folds, seed: int) -> bool:
    size = min(folds.n_true, _MOST_PAIRS)
    fine = min(max(math.isqrt(size // 8), 2), 10)
    columns = _columns(profiles, folds, size)
    links = {k: link for k, c in enumerate(columns) if (link := crosstabs.association(*c.sides(fine))) is not None}
    # Two tables that are sorted alike agree on a column or two under any ids.
    unlinked = [columns[k] for k, link in links.items() if link < SDS_OF_A_LINK][:_MOST_COLUMNS]
    majority = max(len(links) // 2 + 1, 2)
    if len(unlinked) < min(majority, _MOST_COLUMNS):
        return False
    cohesions = (crosstabs.cohesion([column.sides(n_bins) for column in unlinked]) for n_bins in {3, fine})
    return max(cohesions) > CLEAR_SDS and not _are_other_people(profiles, folds, unlinked, fine, seed)


def _columns(profiles: Profiles, folds: Folds, size: int) -> list[_Column]:
    fields = {column.field("plain" if column.has_numbers else "code"): column for column in profiles.columns.values()}
    sides = [
        engine.frame("auditing/paired_values", fields=fields, turns=folds.first(size), profiles=table, is_raw=is_raw)
        for table, is_raw in ((profiles.raw, True), (profiles.anon, False))
    ]
    return [
        _Column(column, np.concatenate([side[field].to_numpy(float, na_value=np.nan) for side in sides]))
        for field, column in fields.items()
    ]


def _are_other_people(profiles: Profiles, folds: Folds, columns: list[_Column], fine: int, seed: int) -> bool:
    """A masked copy is less like RAW than a second sample would be, or more so, and seldom just as much at every scale.

    A masked part of RAW can be, so the tables must have the same ids.
    """
    if not folds.n_true == folds.linkage.raw.n_records == folds.linkage.anon.n_records:
        return False
    for column in columns:
        codes = [column.profile.field("code")]
        gaps = engine.row("auditing/count_gaps", raw=profiles.raw, anon=profiles.anon, values=codes)
        if abs(crosstabs.chi_square_sds(gaps["chi_square"], gaps["freedom"])) > CLEAR_SDS:
            return False
    rng = np.random.default_rng(seed)
    scales = (4, False), (4 * fine, False), (4, True), (fine, True)
    views = [(crosstabs.flags([c.pooled(n_bins) for c in columns]), in_pairs) for n_bins, in_pairs in scales]
    if numbers := [column.pooled(len(column.values)) for column in columns if column.profile.has_numbers]:
        views.append((crosstabs.remoteness(numbers), False))
    return all(abs(crosstabs.contrast(view, in_pairs=in_pairs, rng=rng)) < CLEAR_SDS for view, in_pairs in views)
