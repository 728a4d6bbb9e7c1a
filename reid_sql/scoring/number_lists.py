"""The score on how a list of numbers is distributed."""

from reid_sql import engine
from reid_sql.engine import Table
from reid_sql.errors import DataError
from reid_sql.pairing.linkage import Linkage, Side
from reid_sql.pairing.pairs import Pairs
from reid_sql.pairing.terms import Term
from reid_sql.scoring.columns import derived, score_column
from reid_sql.scoring.scores import Scores
from reid_sql.scoring.vectors import vector_term

_LEVELS = [step / 9 for step in range(10)]


def score_dist(pairs: Pairs, target: str, *, split: str = ":", generalized: str = "stop") -> Scores:
    """For lists of numbers: the summed squared gaps between their quantiles at 0, 1/9, ... 1."""
    return score_column(pairs, target, generalized, lambda linkage, name: dist_term(linkage, name, split=split))


def dist_term(linkage: Linkage, target: str, *, split: str = ":") -> Term:
    values = [f"quantiles[{place}]" for place in range(1, len(_LEVELS) + 1)]
    raw, anon = (
        derived(side.name, quantiles(side, target, split, _LEVELS), values) for side in (linkage.raw, linkage.anon)
    )
    return vector_term(linkage, target, raw, anon, "squares")


def quantiles(side: Side, target: str, split: str, levels: list[float]) -> Table:
    """`record`, and the `quantiles` of its list at those levels."""
    column = side.data.column(target).complete()
    found = engine.table(
        "scoring/quantiles", records=side.records, items=column.items(split), decimal=column.decimal, levels=levels
    )
    faults = engine.row("scoring/list_faults", quantiles=found)
    if faults["n_wordy"]:
        raise DataError(
            f"The {column} has {faults['n_wordy']:,} list(s) with an item that is not a finite number when cut at "
            f"{split!r}. Check split (--split), or use score_jaccard or score_profile for lists of labels."
        )
    if n_empty := side.n_records - found.n_rows:
        raise DataError(
            f"The {column} has {n_empty:,} empty list(s), which have no quantiles. Fill or drop those rows."
        )
    return found
