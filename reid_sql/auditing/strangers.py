"""Signs that a masked release holds RAW's people, but not where its ids say."""

import math
from collections.abc import Sequence

from reid_sql import engine
from reid_sql.auditing.shortlist import Shortlists
from reid_sql.engine import Table
from reid_sql.learned.folds import Folds
from reid_sql.learned.profiles import Profiles, Twins
from reid_sql.verdict import wilson_interval

# Rows drawn afresh from RAW's own distribution land on one of its unique rows at most 1/e of the time.
MOST_STRANGERS = 0.4
_CLEAR_EXCESS = 0.1
_TOO_ALIKE, _FEWEST_DEGREES = 0.25, 10
FALSE_ALARMS = 1e-5


def nearest_to_strangers(shortlists: Shortlists, truth: Table) -> float:
    """The share of records that stand out as someone else's, more often than unrelated records would.

    Around an unrelated record, candidates fall at random. If the nearest then stands out from the second with chance p,
    the second stands out from the third with chance p squared.
    """
    found = engine.row("auditing/stand_outs", shortlists=shortlists.rows, truth=truth)
    first, second = (found[name] / max(found["n"], 1) for name in ("n_first", "n_second"))
    by_luck = max(math.sqrt(wilson_interval(second, found["n"])[1]) + _CLEAR_EXCESS, MOST_STRANGERS)
    return first if wilson_interval(first, found["n"])[0] > by_luck else 0.0


def moved_together(profiles: Profiles, names: Sequence[str], truth: Table) -> float:
    """The share of true pairs that differ on columns whose combinations are too like RAW's to be other people's.

    Columns that were scrambled one by one keep their own counts, but not those of their combinations.
    """
    sides = {"raw": profiles.raw, "anon": profiles.anon}
    codes = (profiles.columns[name].field("code") for name in names)
    alone = {code: engine.row("auditing/count_gaps", **sides, values=[code]) for code in codes}
    kept = [code for code, gaps in alone.items() if gaps["chi_square"] <= _TOO_ALIKE * gaps["freedom"]]
    if len(kept) < 2:
        return 0.0
    together = engine.row("auditing/count_gaps", **sides, values=kept)
    freedom = together["freedom"] - sum(alone[code]["freedom"] for code in kept)
    ratio = (together["chi_square"] + 0.25) / max(freedom, 1)
    # The last test is the Chernoff bound on so low a chi-square.
    if freedom < _FEWEST_DEGREES or ratio > _TOO_ALIKE or (ratio * math.exp(1 - ratio)) ** (freedom / 2) > FALSE_ALARMS:
        return 0.0
    differing = 1 - engine.row("auditing/agreement", **sides, values=kept, truth=truth)["share"]
    return differing if differing > MOST_STRANGERS else 0.0


def stray_copies(folds: Folds, twins: Twins) -> str | None:
    """Released records without a true pair are in no rate, so they must not be RAW's rows under mistyped ids."""
    found = engine.row("auditing/stray_copies", folds=folds.table, twins=twins)
    if wilson_interval(found["n_copies"] / found["n_strays"], found["n_strays"])[0] <= MOST_STRANGERS:
        return None
    return (
        f"{found['n_copies']:,} released records whose id is not in RAW each equal one RAW record, and were not "
        "counted. Write the ids alike in both tables, or say who is who with truth= (--truth)."
    )
