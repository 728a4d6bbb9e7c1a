"""Finds columns to drop that bring the release within the limit. Each choice is attacked afresh, with every attack."""

from bisect import bisect_left
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from functools import cache

from reid_sql.auditing.case import Case
from reid_sql.auditing.trials import rate_with_interval, run_attacks
from reid_sql.verdict import wilson_interval

_MOST_PUT_BACK = 6
_GLANCE = 100


@dataclass(frozen=True)
class Drop:
    columns: list[str]
    kept: list[str]
    success: float
    success_low: float
    success_high: float


def columns_to_drop(case: Case, most_telling_first: Sequence[str], limit: float, seed: int) -> Drop | None:
    """Few columns, though not provably the fewest. None if no choice that keeps a column was seen to pass."""
    order = list(most_telling_first)
    if wilson_interval(0, case.n_attacked)[1] > limit:
        return None

    @cache
    def success_without(*dropped: str) -> float | None:
        """None as soon as an attack shows that this would not pass."""
        kept = [name for name in case.columns if name not in dropped]
        smaller, best = case.knowing(kept), 0.0
        if smaller is None or (case.is_sampled and _fails_at_a_glance(smaller, limit, seed)):
            return None
        for trial in run_attacks(smaller, seed):
            best = max(best, trial.success * trial.counts)
            if smaller.most_success(best) > limit:
                return None
        return best

    count = 1 + bisect_left(range(1, len(order)), True, key=lambda n: success_without(*order[:n]) is not None)
    if count >= len(order):
        return None
    dropped = order[:count]
    for name in dropped[-2::-1][:_MOST_PUT_BACK]:
        fewer = [other for other in dropped if other != name]
        if success_without(*fewer) is not None:
            dropped = fewer
    success = success_without(*dropped)
    assert success is not None
    kept = [name for name in case.columns if name not in dropped]
    return Drop(dropped, kept, **rate_with_interval(success, case.n_attacked))


def _fails_at_a_glance(case: Case, limit: float, seed: int) -> bool:
    """On large tables, a few records rule out most choices at a fraction of the cost."""
    few = copy(case)
    few.size = min(case.size, _GLANCE)
    return wilson_interval(next(run_attacks(few, seed)).success, few.n_attacked)[0] > limit
