"""Scoreboard on tables with a row per person and a column per attribute."""

from collections.abc import Iterable
from typing import Any

from reid_sql import arguments, engine
from reid_sql.engine import Table
from reid_sql.generalization.guard import check_generalized
from reid_sql.pairing.linkage import Linkage, Side
from reid_sql.pairing.pairs import Pairs
from reid_sql.pairing.terms import Term
from reid_sql.scoreboard.agreement import PARTIALS, Comparison, agreement, amounts, comparisons
from reid_sql.scoreboard.term import Board
from reid_sql.scoring.columns import SOURCES
from reid_sql.scoring.rarity import WEIGHTS
from reid_sql.scoring.scores import Scores


def score_scoreboard(
    pairs: Pairs,
    targets: str | Iterable[str],
    *,
    tolerance: Any = 0,
    partial: str = "step",
    aux_side: str = "raw",
    source: str = "anon",
    weight: str = "inv_log",
    generalized: str = "stop",
) -> Scores:
    """A similarity: over the targets, how far the two values agree, times a weight for how few records have one.

    A missing value agrees with nothing, so leave empty whatever the attacker does not know. Text must be equal.
    Numbers and dates may be off by `tolerance`: one value, or a mapping that names every target, with durations such as
    "14d" for dates. `partial` is "step", "linear" or "exponential". The score is the same for either `aux_side`.
    """
    names = arguments.column_names("targets", targets)
    tolerances = amounts("tolerance", tolerance, names)
    arguments.choice("partial", partial, PARTIALS)
    arguments.choice("aux_side", aux_side, ("raw", "anon"))
    arguments.choice("source", source, SOURCES)
    arguments.choice("weight", weight, WEIGHTS)

    def build(linkage: Linkage) -> Term:
        check_generalized(linkage, names, generalized)
        compared = comparisons([linkage.columns(name) for name in names], tolerances)
        raw, anon = (_cells(side, compared) for side in (linkage.raw, linkage.anon))
        agreements = [agreement(partial, 0, "raw_row.tolerance"), agreement(partial, 1, None)]
        return Board.of(linkage, raw, anon, agreements).term(f"Scoreboard on {len(names)} column(s)", source, weight)

    return Scores.of_term(pairs, build, "similarity")


def _cells(side: Side, compared: list[Comparison]) -> Table:
    return engine.table(
        "scoreboard/cells",
        records=side.records,
        values=[getattr(comparison, side.name) for comparison in compared],
        tolerances=[comparison.tolerance for comparison in compared],
    )
