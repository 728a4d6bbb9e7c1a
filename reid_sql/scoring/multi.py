"""One score over several columns."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from reid_sql import arguments
from reid_sql.errors import ArgumentError, did_you_mean, warn
from reid_sql.generalization.containment import containment_plan
from reid_sql.generalization.guard import check_generalized
from reid_sql.generalization.hierarchy_files import hierarchy_stamp
from reid_sql.pairing.linkage import Linkage
from reid_sql.pairing.pairs import Pairs, as_pairs
from reid_sql.pairing.terms import Plan, Term
from reid_sql.scoring import normalizing, screening
from reid_sql.scoring.columns import SOURCES
from reid_sql.scoring.combining import checked_weights, combined, warn_if_lopsided
from reid_sql.scoring.counts import count_term, span_term
from reid_sql.scoring.mahalanobis import RIDGE, mahalanobis_term
from reid_sql.scoring.number_lists import dist_term
from reid_sql.scoring.numbers import num_term, rank_term
from reid_sql.scoring.profiles import profile_term
from reid_sql.scoring.rarity import WEIGHTS, idf_term
from reid_sql.scoring.scores import Scores, as_score
from reid_sql.scoring.sets import jaccard_term
from reid_sql.scoring.text import char_term

TYPES = ("num", "char", "rank", "dist", "idf", "count", "profile", "span", "jaccard", "containment")
Targets = Mapping[str, str] | Sequence[str]

_OF_VALUES: dict[str, Callable[..., Term]] = {
    "num": num_term,
    "char": char_term,
    "rank": rank_term,
    "count": count_term,
}
_OF_LISTS: dict[str, Callable[..., Term]] = {
    "dist": dist_term,
    "profile": profile_term,
    "span": span_term,
    "jaccard": jaccard_term,
}


def score_multi(
    pairs: Pairs,
    targets: Targets,
    *,
    weights: Sequence[float] | Mapping[str, float] | None = None,
    normalize: str = "range",
    method: str = "weighted",
    screen: str = "warn",
    split: str = ":",
    source: str = "anon",
    weight: str = "idf",
    cov_from: str = "raw",
    ridge: float = RIDGE,
    hierarchy: Any = None,
    rules: Mapping[str, str] | None = None,
    generalized: str = "stop",
) -> Scores:
    """Score each column by its type, normalise the parts and add them up. A plain list of columns means "num".

    The "idf" columns form one part, as do the "containment" columns and, under `method="mahalanobis"`, the "num"
    columns. Such a part weighs as much as its columns together. `weights` go by position, or by name with 1 for the
    rest. `screen` ("warn", "drop" or "none") deals with columns that show no signal; `axis_report` has the figures.
    The other options pass to the scorers that take them.
    """
    as_pairs(pairs)
    types = typed_columns("targets", targets)
    factors = _weights_by_column(weights, list(types))
    arguments.choice("normalize", normalize, normalizing.METHODS)
    arguments.choice("screen", screen, ("warn", "drop", "none"))
    joint = {"idf", "containment"}
    if arguments.choice("method", method, ("weighted", "mahalanobis")) == "mahalanobis":
        joint.add("num")
    scorers = _Scorers(
        split,
        arguments.choice("source", source, SOURCES),
        arguments.choice("weight", weight, WEIGHTS),
        arguments.choice("cov_from", cov_from, SOURCES),
        arguments.number("ridge", ridge, low=0),
        hierarchy,
        rules,
    )

    def alone(linkage: Linkage) -> dict[str, Plan]:
        return {name: scorers.plan(linkage, kind, [name]) for name, kind in types.items()}

    def build(exact: bool) -> Plan:
        linkage = pairs.linkage
        check_generalized(linkage, [name for name, kind in types.items() if kind != "containment"], generalized)
        columns = {} if screen == "none" else alone(linkage)
        dropped = _screened(columns, linkage, screen, factors) if columns else []
        groups: dict[tuple[str, str], list[str]] = {}
        for name, kind in types.items():
            if name not in dropped:
                groups.setdefault((kind, "" if kind in joint else name), []).append(name)
        parts = [
            normalizing.normalized(columns.get(name) or scorers.plan(linkage, kind, names, not name), normalize, exact)
            for (kind, name), names in groups.items()
        ]
        part_weights = [sum(factors[name] for name in names) for names in groups.values()]
        if normalize == "none":
            warn_if_lopsided(parts, part_weights)
        return combined(parts, part_weights)

    return _Multi(build, lambda: (pairs.stamp(), hierarchy_stamp(hierarchy)), lambda: alone(pairs.linkage))


def axis_report(scores: Scores) -> pd.DataFrame:
    """The table of `axis_informativeness` for each column of a `score_multi`, dropped columns included."""
    if not isinstance(multi := as_score(scores), _Multi):
        raise ArgumentError("axis_report takes the result of score_multi. Use axis_informativeness for other scores.")
    return screening.report(multi.columns(), screening.SCREEN_UP_TO_PAIRS)


def typed_columns(name: str, value: Any, *, may_be_empty: bool = False) -> dict[str, str]:
    """A mapping from column to type, or a list of "num" columns, as a mapping."""
    names = arguments.column_names(name, value, may_be_empty=may_be_empty)
    kinds = value.values() if isinstance(value, Mapping) else ["num"] * len(names)
    return {
        column: arguments.choice(f"The type of {column!r}", kind, TYPES)
        for column, kind in zip(names, kinds, strict=True)
    }


class _Multi(Scores):
    def __init__(
        self, build: Callable[[bool], Plan], stamp: Callable[[], Hashable], columns: Callable[[], dict[str, Plan]]
    ) -> None:
        super().__init__(build, stamp)
        self.columns = columns


@dataclass(frozen=True)
class _Scorers:
    split: str
    source: str
    weight: str
    cov_from: str
    ridge: float
    hierarchy: Any
    rules: Mapping[str, str] | None

    def plan(self, linkage: Linkage, kind: str, names: list[str], is_joint: bool = False) -> Plan:
        if kind == "containment":
            return containment_plan(linkage, names, hierarchy=self.hierarchy, rules=self.rules)
        if kind == "idf":
            term = idf_term(linkage, names, source=self.source, weight=self.weight)
        elif is_joint:
            term = mahalanobis_term(linkage, names, cov_from=self.cov_from, ridge=self.ridge)
        elif kind in _OF_LISTS:
            term = _OF_LISTS[kind](linkage, names[0], split=self.split)
        else:
            term = _OF_VALUES[kind](linkage, names[0])
        return Plan.of(linkage, term)


def _weights_by_column(weights: Any, names: list[str]) -> dict[str, float]:
    if isinstance(weights, Mapping):
        for name in weights:
            if name not in names:
                raise ArgumentError(f"weights names {name!r}, which is no target.{did_you_mean(str(name), names)}")
        weights = [weights.get(name, 1) for name in names]
    return dict(zip(names, checked_weights(weights, len(names)), strict=True))


def _screened(columns: dict[str, Plan], linkage: Linkage, screen: str, weights: dict[str, float]) -> list[str]:
    """Warn of the columns with no signal, and return those to drop."""
    counted = {name: plan for name, plan in columns.items() if weights[name]}
    silent = screening.without_signal(counted, linkage)
    if not silent:
        return []
    found = f"No signal was found in {', '.join(map(repr, silent))}; axis_report(scores) has the figures."
    if len(silent) == len(counted):
        warn(f"{found} That is every column, so none was dropped, and a low rate says little. Try other scorers.")
    elif screen == "drop":
        warn(f"{found} Dropped from the score.")
        return silent
    else:
        warn(f'{found} Noise drowns the other columns, so the risk may read too low. Try screen="drop".')
    return []
