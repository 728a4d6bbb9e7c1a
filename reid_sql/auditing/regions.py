"""Containment, on those columns of a generalised release whose labels do hold the true values."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from reid_sql import engine
from reid_sql.engine import Table
from reid_sql.generalization.boxes import Inside, find_inside
from reid_sql.generalization.containment import inside_term
from reid_sql.generalization.coverage import cover
from reid_sql.generalization.guard import is_generalized_column
from reid_sql.generalization.hierarchy import Hierarchy
from reid_sql.pairing.linkage import Linkage
from reid_sql.pairing.terms import Feature, Term

_MOST_MISSES = 0.01
_WORTH_OF_BEING_INSIDE = 10


@dataclass(frozen=True)
class Regions:
    linkage: Linkage
    inside: Inside

    @classmethod
    def find(cls, linkage: Linkage, names: Sequence[str], changed: Sequence[str], trees: Hierarchy) -> "Regions | None":
        """None unless a `changed` column is generalised. One noisy or misread column would exclude every true pair."""
        broad = [name for name in changed if trees.tree(name) or is_generalized_column(linkage, name)]
        if not broad:
            return None
        coverages = [
            coverage
            for coverage in (cover(linkage, name, tree=trees.tree(name)) for name in names)
            if engine.row("generalization/misses", coverage=coverage, linkage=linkage)["n"]
            <= _MOST_MISSES * linkage.truth.n_rows
        ]
        return cls(linkage, find_inside(linkage, coverages)) if coverages else None

    def standings(self, attacked: Table) -> Table:
        return engine.table(
            "auditing/containment_standings",
            attacked=attacked,
            counts=engine.view("generalization/counts", inside=self.inside, n_raw=self.linkage.raw.n_records),
            held=engine.view("generalization/truth_inside", truth=self.linkage.truth, inside=self.inside),
        )

    def evidence(self) -> Term:
        """What a log likelihood ratio gains from regions that it had too few pairs to learn."""
        outside = inside_term("regions", self.inside, Feature.of(self.linkage.anon, "0"))
        return replace(outside, expression=f"(-{_WORTH_OF_BEING_INSIDE} * {outside.expression})", least=None, axes=())
