"""Containment on one column of intervals that overlap so much that the contained pairs are too many to list."""

from dataclasses import dataclass

from reid_sql import engine
from reid_sql.engine import Table
from reid_sql.generalization.coverage import Coverage
from reid_sql.pairing.linkage import Linkage
from reid_sql.pairing.terms import Feature, Term

MOST_LISTED = 2_000_000


@dataclass(frozen=True)
class Spans:
    raw: Table
    """`record`, and its value's code in `code_0`."""
    anon: Table
    """`record`, `first_code`, `last_code` and `n_contained`."""

    def counts(self, n_raw: int) -> Table:
        return engine.view("generalization/span_counts", anon=self.anon, n_raw=n_raw)

    def held(self, truth: Table) -> Table:
        return engine.view("generalization/truth_in_span", truth=truth, raw=self.raw, anon=self.anon)

    def term(self, label: str, score: Feature, *, blocked: bool) -> Term:
        code = Feature("raw", self.raw, "code_0")
        first, last = Feature("anon", self.anon, "first_code"), Feature("anon", self.anon, "last_code")
        expression = engine.expression("generalization/score", test=f"{code} BETWEEN {first} AND {last}", score=score)
        return Term(label, expression, (code, first, last, score))


def overlapping_spans(linkage: Linkage, coverages: list[Coverage]) -> Spans | None:
    coverage, *others = coverages
    if others:
        return None
    facts = engine.row("generalization/selectivity", coverage=coverage)
    n_cells = min(coverage.raw_values.n_rows, 2 * coverage.runs.n_rows)
    if facts["has_gaps"] or (facts["labels_per_record"] - 2) * n_cells <= MOST_LISTED:
        return None
    raw, anon = (
        engine.table("generalization/coded_records", records=side.records, columns=[column])
        for side, column in (
            (linkage.raw, {"text": coverage.raw.text, "codes": coverage.raw_values, "code": "code"}),
            (linkage.anon, {"text": coverage.anon.text, "codes": coverage.labels, "code": "label"}),
        )
    )
    return Spans(raw, engine.table("generalization/spans", records=anon, coverage=coverage))
