"""Adds scores up."""

from collections.abc import Mapping, Sequence
from typing import Any

from reid_sql import arguments, engine
from reid_sql.errors import ArgumentError, warn
from reid_sql.pairing.linkage import Linkage
from reid_sql.pairing.terms import Plan
from reid_sql.scoring.scores import Scores, as_score
from reid_sql.search.problem import pose

_LOPSIDED = 10


def combine_scores(scores: Sequence[Scores], weights: Sequence[float] | None = None) -> Scores:
    """The weighted sum of scores of one type over the same pairs. Weights go by position and are not rescaled."""
    parts = [as_score(part) for part in arguments.as_list(scores.values() if isinstance(scores, Mapping) else scores)]
    if not parts:
        raise ArgumentError("scores is empty. Give at least one score.")
    factors = checked_weights(weights, len(parts))

    def build(exact: bool) -> Plan:
        plans = [part.plan(exact) for part in parts]
        if len({plan.score_type for plan in plans}) > 1:
            raise ArgumentError("Distances and similarities cannot be added up. Combine scores of one score_type.")
        if not all(_same_pairs(plans[0].linkage, plan.linkage) for plan in plans[1:]):
            raise ArgumentError("The scores cover different pairs. Compute them all from one Pairs.")
        warn_if_lopsided(plans, factors)
        return combined(plans, factors)

    return Scores(build, lambda: tuple(part.stamp() for part in parts))


def checked_weights(weights: Any, count: int) -> list[float]:
    if weights is None:
        return [1.0] * count
    if isinstance(weights, Mapping):
        raise ArgumentError("weights go by position here. Give a list.")
    factors = [arguments.number("A weight", weight, low=0) for weight in arguments.as_list(weights)]
    if len(factors) != count:
        raise ArgumentError(f"weights has {len(factors)} value(s) for {count} score(s). Give one each.")
    if not any(factors):
        raise ArgumentError("All weights are 0, which would measure nothing. Make at least one positive.")
    return factors


def combined(plans: Sequence[Plan], weights: Sequence[float]) -> Plan:
    weighted = [plan.rescaled(weight) for plan, weight in zip(plans, weights, strict=True)]
    return Plan(
        plans[0].linkage,
        parts=tuple(part for plan in weighted for part in plan.parts),
        constant=sum(plan.constant for plan in weighted),
        score_type=plans[0].score_type,
        sampled=any(plan.sampled for plan in plans),
        contained=next((plan.contained for plan in plans if plan.contained), None),
    )


def warn_if_lopsided(plans: Sequence[Plan], weights: Sequence[float]) -> None:
    spreads = [
        (spread, plan.label)
        for plan, weight in zip(plans, weights, strict=True)
        if (spread := weight * pose(plan, with_truth=False).pilot["spread"]) > 0
    ]
    if spreads and max(spreads)[0] > _LOPSIDED * min(spreads)[0]:
        (narrow, weak), (wide, strong) = min(spreads), max(spreads)
        warn(
            f"The score on {strong} has {wide / narrow:,.0f} times the spread of that on {weak} and drowns it, "
            "so the risk may read too low. Pass each through normalize_scores first."
        )


def _same_pairs(one: Linkage, other: Linkage) -> bool:
    """Records are numbered in id order, so equal ids mean that the two linkages' features fit each other."""
    if one is other:
        return True
    if bool(one.blocks) != bool(other.blocks):
        return False
    compared = [("scoring/id_list", {"records": getattr(x, s).records}) for s in ("raw", "anon") for x in (one, other)]
    if one.blocks and other.blocks:
        compared += [("scoring/pair_list", {"raw": b.raw, "anon": b.anon}) for b in (one.blocks, other.blocks)]
    lists = [engine.render(template, **values) for template, values in compared]
    return not any(
        engine.row("scoring/differences", one=a, other=b)["n"] for a, b in zip(lists[::2], lists[1::2], strict=True)
    )
