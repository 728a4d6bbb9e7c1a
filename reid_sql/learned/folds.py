"""Splits the released records, so that each is attacked by a model that never saw its true pair."""

from dataclasses import dataclass, replace

from reid_sql import engine
from reid_sql.engine import Table
from reid_sql.pairing.linkage import Linkage

_MOST_FOLDS = 4


@dataclass(frozen=True)
class Folds:
    linkage: Linkage
    table: Table
    """`record`, `raw_record`, `turn` and `fold` of each ANON record; see sql/learned/folds.sql."""
    count: int

    @classmethod
    def of(cls, linkage: Linkage, seed: int) -> "Folds":
        n_true = linkage.truth.n_rows
        count = min(_MOST_FOLDS, n_true)
        values = {"anon": linkage.anon.records, "truth": linkage.truth, "n_true": n_true}
        return cls(linkage, engine.table("learned/folds", **values, count=count, seed=seed), count)

    @property
    def n_true(self) -> int:
        return self.linkage.truth.n_rows

    @property
    def first_size(self) -> int:
        """How many true pairs the first fold holds."""
        return -(-self.n_true // self.count)

    def covering(self, size: int) -> range:
        """The folds that hold the first `size` turns."""
        return range((min(size, self.n_true) - 1) * self.count // self.n_true + 1)

    def first(self, size: int, fold: int | None = None) -> Table:
        """The rows of the first `size` turns, in one fold or in all."""
        return engine.view("learned/first_turns", folds=self.table, size=size, fold=fold)

    def shuffled(self) -> "Folds":
        """The same folds, with each record given another one's partner."""
        table = engine.table("learned/shuffled_folds", folds=self.table, n_true=self.n_true)
        truth = engine.view("learned/fold_truth", folds=table)
        truth.n_rows = self.n_true
        return Folds(replace(self.linkage, truth=truth), table, self.count)
