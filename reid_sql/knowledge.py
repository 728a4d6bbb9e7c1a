"""How the risk grows with what the attacker knows."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import pandas as pd

from reid_sql import arguments
from reid_sql.errors import ArgumentError, did_you_mean
from reid_sql.evaluation.evaluate import reid_evaluate
from reid_sql.pairing.pairs import Pairs
from reid_sql.scoring.multi import Targets, score_multi, typed_columns
from reid_sql.scoring.scores import Scores

LEVELS = {"W": "weak", "M": "medium", "S": "strong"}


@dataclass(frozen=True)
class AttackerKnowledge:
    level: str
    visible: dict[str, str]
    """The columns that this attacker sees, each with its type."""

    def __str__(self) -> str:
        columns = ", ".join(f"{name} ({kind})" for name, kind in self.visible.items())
        return f"attacker knowledge {self.level} ({LEVELS[self.level]}): {columns}"


def attacker_knowledge(
    level: str,
    quasi_identifiers: Targets,
    *,
    behavior: Targets | None = None,
    identifiers: Targets | None = None,
    weak_subset: str | Iterable[str] | None = None,
) -> AttackerKnowledge:
    """The columns that an attacker sees. Each group maps columns to types, as the targets of `score_multi` do.

    "W" sees the `weak_subset` of the quasi-identifiers (by default their first half, and at least one),
    "M" the quasi-identifiers and the behaviour, and "S" the identifiers too.
    """
    arguments.choice("level", level, LEVELS)
    quasi = typed_columns("quasi_identifiers", quasi_identifiers)
    habits = typed_columns("behavior", behavior, may_be_empty=True)
    direct = typed_columns("identifiers", identifiers, may_be_empty=True)
    arguments.column_names("The attacker's knowledge", [*quasi, *habits, *direct])
    first_half = list(quasi)[: max(len(quasi) // 2, 1)]
    weak = first_half if weak_subset is None else arguments.column_names("weak_subset", weak_subset)
    for name in weak:
        if name not in quasi:
            raise ArgumentError(f"weak_subset names {name!r}, which is no quasi-identifier.{did_you_mean(name, quasi)}")
    visible = {"W": {name: quasi[name] for name in weak}, "M": quasi | habits, "S": quasi | habits | direct}
    return AttackerKnowledge(level, visible[level])


def score_by_knowledge(pairs: Pairs, knowledge: AttackerKnowledge, **options: Any) -> Scores:
    """`score_multi` on the columns that the attacker sees. It takes the same options."""
    if not isinstance(knowledge, AttackerKnowledge):
        raise ArgumentError(f"knowledge must be the result of attacker_knowledge, not {type(knowledge).__name__}.")
    return score_multi(pairs, knowledge.visible, **options)


def reid_knowledge_curve(
    pairs: Pairs,
    quasi_identifiers: Targets,
    *,
    behavior: Targets | None = None,
    identifiers: Targets | None = None,
    weak_subset: str | Iterable[str] | None = None,
    levels: Iterable[str] = ("W", "M", "S"),
    weights: dict[str, float] | None = None,
    seeds: Iterable[int] = range(1, 21),
    per: str = "anon",
    **options: Any,
) -> pd.DataFrame:
    """A row per level of `attacker_knowledge`: what it sees, and the main figures of `reid_evaluate`.

    `weights` go by column name. Further options pass to `score_multi`.
    """
    groups: dict[str, Any] = {"behavior": behavior, "identifiers": identifiers, "weak_subset": weak_subset}
    attackers = [attacker_knowledge(level, quasi_identifiers, **groups) for level in arguments.as_list(levels)]
    if not attackers:
        raise ArgumentError('levels is empty. Give some of "W", "M" and "S".')
    everything = attacker_knowledge("S", quasi_identifiers, **groups).visible
    if weights is not None and not (isinstance(weights, dict) and weights.keys() <= everything.keys()):
        raise ArgumentError("weights must map some of the columns to numbers, as each level sees different ones.")
    seeds = arguments.as_list(seeds)
    rows = []
    for attacker in attackers:
        seen = {name: weight for name, weight in (weights or {}).items() if name in attacker.visible}
        result = reid_evaluate(score_by_knowledge(pairs, attacker, weights=seen, **options), seeds=seeds, per=per)
        rows.append(
            {
                "level": attacker.level,
                "n_visible": len(attacker.visible),
                "columns": ", ".join(attacker.visible),
                "success_analytic": result.success_analytic,
                "success_mean": result.success_mean,
                "success_sd": result.success_sd,
                "baseline_random": result.baseline["rate"].iloc[0],
                "lift": result.lift,
                "max_risk": result.max_risk,
                "truth_coverage": result.truth_coverage,
            }
        )
    return pd.DataFrame(rows)
