"""The score for a generalised release."""

from typing import Any

from reid_sql.generalization.containment import Rules, Targets, containment_plan
from reid_sql.generalization.hierarchy_files import hierarchy_stamp
from reid_sql.pairing.pairs import Pairs, as_pairs
from reid_sql.scoring.scores import Scores


def score_containment(pairs: Pairs, targets: Targets, hierarchy: Any = None, rules: Rules = None) -> Scores:
    """1 - 1/k where the RAW record is one of the k candidates inside all of the ANON record's regions, else 1.

    `hierarchy` is a `Hierarchy`, or the path of one. `rules` maps a column to "interval", "prefix" or "exact".
    """
    as_pairs(pairs)
    return Scores(
        lambda _: containment_plan(pairs.linkage, targets, hierarchy=hierarchy, rules=rules),
        lambda: (pairs.stamp(), hierarchy_stamp(hierarchy)),
    )
