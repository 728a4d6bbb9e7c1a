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
from reid_sql.generalization.hierarchy_files import as_hierarchy
from reid_sql.generalization.labels import RULES
from reid_sql.generalization.spans import Spans, overlapping_spans
from reid_sql.pairing.linkage import Linkage
from reid_sql.pairing.overlap import Overlap
from reid_sql.pairing.pairs import Pairs, as_pairs
from reid_sql.pairing.terms import Axis, Feature, Lookup, Plan, Term
from reid_sql.search.problem import pose

Targets = str | Sequence[str]
Rules = Mapping[str, str] | None


@dataclass(frozen=True)
class _Boxes:
    """Containment as a list of which kinds of RAW record lie in which boxes. `Spans` offers the same methods."""

    inside: Inside

    def counts(self, n_raw: int) -> Table:
        return engine.table("generalization/counts", inside=self.inside, n_raw=n_raw)

    def held(self, truth: Table) -> Table:
        return engine.view("generalization/truth_inside", truth=truth, inside=self.inside)

    def term(self, label: str, score: Feature, *, blocked: bool) -> Term:
        return (inside_term if blocked else _sparse_term)(label, self.inside, score)


def containment_counts(pairs: Pairs, targets: Targets, hierarchy: Any = None, rules: Rules = None) -> pd.DataFrame:
    """For each ANON record, by id: how many of its candidates lie inside its regions, and whether the true one does."""
    linkage = as_pairs(pairs).linkage
    found, counts = _contain(linkage, targets, hierarchy, rules, raw_may_be_missing=False)
    truth = linkage.truth
    if linkage.blocks:
        truth = engine.view("search/kept_truth", truth=truth, raw=linkage.blocks.raw, anon=linkage.blocks.anon)
    return engine.frame(
        "generalization/per_record", counts=counts, held=found.held(truth), records=linkage.anon.records
    )


def containment_plan(
    linkage: Linkage, targets: Targets, *, hierarchy: Any = None, rules: Rules = None, raw_may_be_missing: bool = False
) -> Plan:
    """With `raw_may_be_missing`, a missing RAW value is no error, and lies only inside a wildcard."""
    found, counts = _contain(linkage, targets, hierarchy, rules, raw_may_be_missing=raw_may_be_missing)
    scores = engine.table("generalization/record_scores", records=linkage.anon.records, counts=counts)
    label = ", ".join(arguments.column_names("targets", targets))
    term = found.term(label, Feature("anon", scores, "score"), blocked=bool(linkage.blocks))
    if not linkage.blocks:
        extent = engine.row("generalization/extent", counts=counts)
        term = replace(term, extent=lambda: (extent["low"], extent["high"]))
    return replace(Plan.of(linkage, term), contained=counts)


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


def _sparse_term(label: str, inside: Inside, score: Feature) -> Term:
    """As `inside_term`, with each box as an item, so that a search only counts the pairs that are not contained."""
    plain = inside_term(label, inside, score)
    kind, box = Feature("raw", inside.raw, "kind"), Feature("anon", inside.anon, "box")
    kind_items = engine.view("generalization/kind_items", inside=inside)
    shared = Overlap(kind_items, engine.table("generalization/box_items", anon=inside.anon), kind, box)
    return Term(
        label,
        engine.expression("generalization/score", test=f"{shared.total} > 0", score=score),
        (kind, box, score, *(feature for axis in plain.axes for feature in (axis.raw, axis.anon))),
        joins=(shared,),
        axes=plain.axes,
        unshared=1.0,
    )


def _contain(
    linkage: Linkage, targets: Targets, hierarchy: Any, rules: Rules, *, raw_may_be_missing: bool
) -> tuple[_Boxes | Spans, Table]:
    """With `record`, `n_candidates` and `n_contained` for each ANON record that has a candidate."""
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
    found = overlapping_spans(linkage, coverages) or _Boxes(find_inside(linkage, coverages))
    counts = _counts(linkage, found)
    _warn_of_misses(linkage, found.held(linkage.truth), counts, coverages)
    return found, counts


def _counts(linkage: Linkage, found: _Boxes | Spans) -> Table:
    if linkage.blocks is None:
        return found.counts(linkage.raw.n_records)
    problem = pose(Plan.of(linkage, found.term("", Feature.of(linkage.anon, "0"), blocked=True)), with_truth=False)
    slices = [{"pairs": query} for query in problem.pairs()]
    return engine.gather("generalization/blocked_counts", slices, doing="Counting the records inside each region")


def _warn_of_misses(linkage: Linkage, held: Table, counts: Table, coverages: list[Coverage]) -> None:
    """A label that was not understood makes a release look safer than it is."""
    n_outside = linkage.truth.n_rows - held.n_rows
    n_empty = engine.row("evaluation/uncontained", contained=counts)["n"]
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
