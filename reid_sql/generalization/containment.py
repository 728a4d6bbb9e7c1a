"""The attack on a generalised release: keep the RAW records that lie inside everything published about a record."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from reid_sql import arguments, engine
from reid_sql.engine import Table
from reid_sql.errors import ArgumentError, warn
from reid_sql.generalization.boxes import Inside, find_inside
from reid_sql.generalization.coverage import Coverage, cover
from reid_sql.generalization.hierarchy_files import as_hierarchy, hierarchy_stamp
from reid_sql.generalization.labels import RULES
from reid_sql.pairing.linkage import Linkage
from reid_sql.pairing.pairs import Pairs, as_pairs
from reid_sql.pairing.terms import Axis, Feature, Lookup, Plan, Term
from reid_sql.scoring.scores import Scores
from reid_sql.search.problem import pose

Targets = str | Sequence[str]
Rules = Mapping[str, str] | None


@dataclass(frozen=True)
class _Containment:
    inside: Inside
    counts: Table
    """`record`, `n_candidates` and `n_contained` for each ANON record with a candidate."""


def score_containment(pairs: Pairs, targets: Targets, hierarchy: Any = None, rules: Rules = None) -> Scores:
    """1 - 1/k where the RAW record is one of the k candidates inside all of the ANON record's regions, else 1.

    `hierarchy` is a `Hierarchy`, or the path of one. `rules` maps a column to "interval", "prefix" or "exact".
    """
    as_pairs(pairs)
    return Scores(
        lambda _: containment_plan(pairs.linkage, targets, hierarchy=hierarchy, rules=rules),
        lambda: (pairs.stamp(), hierarchy_stamp(hierarchy)),
    )


def containment_counts(pairs: Pairs, targets: Targets, hierarchy: Any = None, rules: Rules = None) -> pd.DataFrame:
    """For each ANON record, by id: how many of its candidates lie inside its regions, and whether the true one does."""
    linkage = as_pairs(pairs).linkage
    found = _contain(linkage, targets, hierarchy, rules, raw_may_be_missing=False)
    truth = linkage.truth
    if linkage.blocks:
        truth = engine.view("search/kept_truth", truth=truth, raw=linkage.blocks.raw, anon=linkage.blocks.anon)
    held = engine.view("generalization/truth_inside", truth=truth, inside=found.inside)
    return engine.frame("generalization/per_record", counts=found.counts, held=held, records=linkage.anon.records)


def containment_plan(
    linkage: Linkage, targets: Targets, *, hierarchy: Any = None, rules: Rules = None, raw_may_be_missing: bool = False
) -> Plan:
    """With `raw_may_be_missing`, a missing RAW value is no error, and lies only inside a wildcard."""
    found = _contain(linkage, targets, hierarchy, rules, raw_may_be_missing=raw_may_be_missing)
    scores = engine.table("generalization/record_scores", boxes=found.inside.anon, counts=found.counts)
    label = ", ".join(arguments.column_names("targets", targets))
    term = inside_term(label, found.inside, Feature("anon", scores, "score"))
    return replace(Plan.of(linkage, term), contained=found.counts)


def inside_term(label: str, inside: Inside, score: Feature) -> Term:
    """`score` for a pair that is contained, and 1 for any other."""
    box = Feature("anon", inside.anon, "box")
    if engine.row("pairing/repeats", rows=inside.pairs, label="raw_key")["repeats"]:
        kind = Feature("raw", inside.raw, "kind")
        lookup = Lookup(inside.pairs, kind, box)
        expression = engine.expression("generalization/score", test=f"{lookup}.raw_key IS NOT NULL", score=score)
        return Term(label, expression, (kind, box, score), joins=(lookup,))
    # No record lies in two boxes, so containment is equality, which needs no join and lets a search prune.
    home = Feature("raw", engine.view("generalization/home_boxes", inside=inside), "box")
    expression = engine.expression("generalization/score", test=f"{home} = {box}", score=score)
    return Term(label, expression, (home, box, score), axes=(Axis(home, box, labels=True),))


def _contain(
    linkage: Linkage, targets: Targets, hierarchy: Any, rules: Rules, *, raw_may_be_missing: bool
) -> _Containment:
    if rules is not None and not isinstance(rules, Mapping):
        raise ArgumentError("rules must map columns to rules, such as {'zip': 'prefix'}.")
    rule_of = {
        linkage.anon.data.column(name).name: arguments.choice(f"The rule for {name!r}", rule, RULES)
        for name, rule in (rules or {}).items()
    }
    trees, coverages = as_hierarchy(hierarchy), []
    for target in arguments.column_names("targets", targets):
        raw, anon = linkage.columns(target)
        if not raw_may_be_missing:
            raw.complete()
        coverages.append(cover(linkage, target, tree=trees.tree(anon.name), rule=rule_of.get(anon.name, "auto")))
    inside = find_inside(linkage, coverages)
    found = _Containment(inside, _counts(linkage, inside))
    _warn_of_misses(linkage, found, coverages)
    return found


def _counts(linkage: Linkage, inside: Inside) -> Table:
    if linkage.blocks is None:
        return engine.table("generalization/counts", inside=inside, n_raw=linkage.raw.n_records)
    problem = pose(Plan.of(linkage, inside_term("", inside, Feature.of(linkage.anon, "0"))), with_truth=False)
    slices = [{"pairs": query} for query in problem.pairs()]
    return engine.gather("generalization/blocked_counts", slices, doing="Counting the records inside each region")


def _warn_of_misses(linkage: Linkage, found: _Containment, coverages: list[Coverage]) -> None:
    """A label that was not understood makes a release look safer than it is."""
    held = engine.view("generalization/truth_inside", truth=linkage.truth, inside=found.inside)
    n_outside = linkage.truth.n_rows - held.n_rows
    n_empty = engine.row("evaluation/uncontained", contained=found.counts)["n"]
    if not n_outside and not n_empty:
        return
    misses = {c.anon.name: engine.row("generalization/misses", coverage=c, linkage=linkage)["n"] for c in coverages}
    columns = ", ".join(f"{name!r}: {n:,}" for name, n in misses.items() if n)
    message = f"{n_empty:,} ANON record(s) contain no RAW record and count as chance. " if n_empty else ""
    if n_outside:
        message += (
            f"{n_outside:,} ANON record(s) do not contain their own RAW record ({columns}), so the risk may read too "
            "low. Check those columns' units and spellings, and give a hierarchy for broader categories."
        )
    warn(message.strip())
