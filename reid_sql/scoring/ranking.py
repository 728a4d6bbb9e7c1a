"""Turns a score into its rank among all pairs."""

import math
from dataclasses import dataclass, replace

from reid_sql import engine
from reid_sql.engine import Table
from reid_sql.errors import DataError
from reid_sql.pairing.terms import Axis, Feature, Lookup, Plan, Term
from reid_sql.scoring import extents
from reid_sql.search.goal import Goal
from reid_sql.search.problem import Problem

N_CELLS = 4096
_TAIL_SHARE = 0.1
_TILT = 0.002
"""The share of an estimated rank that is the score itself, so that scores which differ never tie."""


@dataclass(frozen=True, eq=False)
class _Cells:
    """Finds a score's cell by arithmetic, which is ten times quicker than an ASOF join."""

    table: Table
    cell: str

    def clause(self, per: str, attacked: str) -> str:
        return engine.render("scoring/cells.join", cells=self.table, cell=self.cell)


def ranked(plan: Plan, problem: Problem, *, is_sample: bool, may_estimate: bool) -> Plan:
    """`problem` holds all the plan's pairs, or a weighted sample of them."""
    slices = [{"pairs": query} for query in problem.pairs()]
    counts = engine.gather("scoring/score_counts", slices, doing=f"Ranking {plan.label}")
    ties = Goal.of(problem, 1, stop_at_truth=False).ties
    runs = engine.table("scoring/tied_runs", counts=counts, ties=ties, ends=extents.outer(plan) if is_sample else ())
    if runs.n_rows < 2:
        return plan.rescaled(0.0)
    grid = engine.row("scoring/rank_grid", runs=runs)
    if not math.isfinite(grid["width"]):
        raise DataError(f"Some scores of {plan.label} are NaN or infinite. Rescale or clean that column.")
    grid |= {"n_cells": N_CELLS, "rate": N_CELLS / math.log1p(grid["width"] / grid["unit"])}

    def cell(score: str) -> str:
        return engine.expression("scoring/rank_cell", score=score, **grid)

    def on_cells(knots: Table, template: str) -> Term:
        cells = _Cells(engine.table("scoring/rank_cells", knots=knots, n_cells=N_CELLS), cell(plan.score))
        return Term(
            plan.label,
            engine.expression(template, cells=cells.table, score=plan.score),
            tuple(plan.features("raw") + plan.features("anon")),
            joins=(*plan.joins, cells),
            tables=tuple(table for _, part in plan.parts for table in part.tables),
        )

    steps = engine.view("scoring/rank_steps", runs=runs, cell=cell(f"greatest(cut, {engine.literal(grid['low'])})"))
    if (
        not is_sample
        and runs.n_rows <= N_CELLS
        and not engine.row("pairing/repeats", rows=steps, label="cell")["repeats"]
    ):
        term = on_cells(steps, "scoring/rank_from_steps")
    elif may_estimate:
        steps = engine.table("scoring/rank_knots", runs=runs, cell=cell("lowest"), tilt=_TILT, **grid)
        term, plan = on_cells(steps, "scoring/rank_from_knots"), replace(plan, sampled=True)
    else:
        term = _pair_by_pair(plan, problem, runs)
    return replace(plan, parts=((1.0, _promising(term, plan, steps, grid["low"], grid["width"])),), constant=0.0)


def _pair_by_pair(plan: Plan, problem: Problem, runs: Table) -> Term:
    """Where nearly every pair has a score of its own, each pair's rank is kept."""
    raw, anon = Feature("raw", problem.pool.members, "leader"), Feature("anon", problem.probes.members, "leader")
    lookup = Lookup(engine.table("scoring/pair_ranks", pairs=problem.all_pairs(), runs=runs), raw, anon)
    on_axes = [feature for _, term in plan.parts for axis in term.axes for feature in (axis.raw, axis.anon)]
    return Term(plan.label, f"{lookup}.level", (raw, anon, *on_axes), joins=(lookup,))


def _promising(ranks: Term, plan: Plan, steps: Table, low: float, width: float) -> Term:
    """No rank lies below slope x (score - low), so the plan's promises hold for its ranks at that rate."""
    if any(term.least is None for _, term in plan.parts):
        return ranks
    slope = _slope(steps, low, width)
    norm = plan.parts[0][1].norm if len(plan.parts) == 1 else "sum"
    axes = tuple(
        replace(axis, rate=axis.rate * (math.sqrt(slope * weight) if norm == "squares" else slope * weight))
        for weight, term in plan.parts
        for axis in term.axes
        if term.norm == norm
    )
    least = plan.constant + sum(weight * (term.least or 0) for weight, term in plan.parts)
    if not (axes and slope):
        return ranks
    if len(axes) > 1 or axes[0].labels or norm == "squares":
        return replace(ranks, axes=axes, norm=norm, least=slope * (least - low))
    # One outlier flattens that line. Gaps within the bulk of a single axis may follow a steeper one.
    (axis,) = axes
    bulk = engine.row("scoring/bulk", feature=axis.raw)
    reach = (bulk["high"] - bulk["low"]) * axis.rate / slope
    steep = max(_slope(steps, low, reach), slope) if reach else slope
    rates = {"inner": (1 - _TAIL_SHARE) * axis.rate * steep / slope, "outer": _TAIL_SHARE * axis.rate}
    raw, anon = (
        Feature(x.side, x.table, engine.expression("scoring/bent", value=f"({x.value})", **bulk, **rates))
        for x in (axis.raw, axis.anon)
    )
    return replace(ranks, features=(*ranks.features, raw, anon), axes=(Axis(raw, anon),), least=steep * (least - low))


def _slope(steps: Table, low: float, width: float) -> float:
    return engine.row("scoring/slope_below_ranks", steps=steps, low=low, width=width)["slope"]
