"""Groups a table's records into classes, and gives each class its risk."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from reid_sql import engine, reading
from reid_sql.errors import DataError

_SUPPRESSED = "*"
_HIGHEST_WEIGHT = 1e15
_TRIAL_ROWS = 100_000
# With this many classmates a record on average, half of the records are alone.
_FEW_CLASSMATES = 0.7


class Grouping:
    """Its tables have the quasi-identifiers as k0, k1, ... and a count of records, n. Suppressed rows are left out."""

    def __init__(
        self,
        data: reading.Dataset,
        quasi_identifiers: Sequence[str],
        *,
        weight: str | None,
        population: reading.Dataset | None,
        wildcard: bool,
    ) -> None:
        self.data = data
        self.wildcard = wildcard
        self.keys = [f"k{i}" for i in range(len(quasi_identifiers))]
        self.sums = {} if weight is None else {"weight": _weights(data, weight)}
        columns = [data.column(name) for name in quasi_identifiers]
        self._groups = {key: column.value for key, column in zip(self.keys, columns, strict=True)}
        self._kept = _not_suppressed(columns)
        self._population = population
        self._population_groups = {}
        if population is not None:
            for key, column in zip(self.keys, columns, strict=True):
                labels = reading.comparable_labels(population.column(column.name), column)
                self._population_groups[key], self._groups[key] = labels

    def classes(self) -> engine.Table:
        return self._counts(self.data.table, self._groups)

    def cells(self, secret: str) -> tuple[engine.Table, list[str]]:
        """A row for each class and value of `secret`, and the columns that tell the classes apart.

        Where most records are alone, all the lone ones with one value stand as one class. It gives away just what they
        do, and spares grouping millions of rows twice.
        """
        if self._marked is None:
            return self._counts(self.data.table, self._groups | {"secret": secret}), self.keys
        groups = {key: f"if(is_lone, NULL, {value})" for key, value in self._groups.items()}
        groups |= {"is_lone": "is_lone", "lone_secret": f"if(is_lone, {secret}, NULL)"}
        return self._counts(self._marked, groups | {"secret": secret}), list(groups)

    def classes_from(self, summed_cells: engine.Table) -> engine.Table:
        """The same rows as `classes`, given the cells summed over their values."""
        if self._marked is None:
            return summed_cells
        rows = {"table": self._marked, "groups": self._groups, "sums": self.sums, "kept": self._kept}
        return engine.view("classes/with_lone", classes=summed_cells, keys=self.keys, **rows)

    def pooled(self, counts: engine.Table, *, sums: Sequence[str], groups: Sequence[str] = ()) -> engine.Table:
        """The counts summed over all the classes that each class matches when a missing value matches anything."""
        patterns = [row["gaps"] for row in engine.rows("classes/patterns", counts=counts, keys=self.keys)]
        patterns = patterns or [[False] * len(self.keys)]
        return engine.gather(
            "classes/pooled",
            [{"gaps": gaps} for gaps in patterns],
            doing="Matching missing values",
            counts=counts,
            patterns=patterns,
            keys=self.keys,
            groups=groups,
            sums=sums,
        )

    def risks(self, classes: engine.Table) -> engine.Table:
        """A row for each class: n_own, class_size, n_population and risk."""
        columns = {"n_own": "n", "weight": "weight" if self.sums else "n", "n_population": "NULL"}
        sums = ["n", *self.sums]
        if self._population is not None:
            everyone = engine.view(
                "classes/counts", table=self._population.table, groups=self._population_groups, sums={}, kept="TRUE"
            )
            classes = engine.table(
                "classes/with_population", classes=classes, population=everyone, keys=self.keys, **columns
            )
            sums.append("n_population")
            columns["n_population"] = "n_population"
        if self.wildcard:
            classes = self.pooled(classes, sums=sums)
            columns["n_own"] = "n_own"
        return engine.view("classes/risks", classes=classes, keys=self.keys, **columns)

    def records(self, row_number: str | None) -> engine.Table:
        """A row for each record: its id, or else its position, and its keys."""
        if row_number is None:
            return engine.view("classes/records", table=self.data.table, groups=self._groups, id="position")
        ids = self.data.column(row_number).complete()
        records = engine.view("classes/records", table=self.data.table, groups=self._groups, id=ids.value)
        if n_repeated := engine.row("classes/repeated_ids", records=records)["n_repeated"]:
            raise DataError(
                f"The {ids} has {n_repeated:,} repeated id(s). A person's own rows would pass for a crowd. "
                "Keep one row a person, for example with transform_transaction_to_master."
            )
        return records

    def _counts(self, table: engine.Table, groups: dict[str, str]) -> engine.Table:
        return engine.table("classes/counts", table=table, groups=groups, sums=self.sums, kept=self._kept)

    @cached_property
    def classmates(self) -> float:
        """About how many others share a record's class, going by the first rows. Infinite where that is of no use."""
        n_rows = self.data.table.n_rows
        if self.wildcard or n_rows <= _TRIAL_ROWS:
            return math.inf
        seen = engine.row("classes/crowding", n_rows=_TRIAL_ROWS, **self._fingerprinted)
        return 2 * seen["n_twice"] * n_rows / _TRIAL_ROWS / seen["n_once"] if seen["n_once"] else math.inf

    @property
    def _fingerprinted(self) -> dict[str, Any]:
        return {"table": self.data.table, "fingerprint": f"hash({', '.join(self._groups.values())})"}

    @cached_property
    def _marked(self) -> engine.Table | None:
        """The data with a column is_lone, if most records seem to be alone in their class."""
        if self.classmates >= _FEW_CLASSMATES:
            return None
        rows = self._fingerprinted
        return engine.view("classes/marked_lone", shared=engine.table("classes/shared_fingerprints", **rows), **rows)


def _not_suppressed(columns: Sequence[reading.Column]) -> str:
    if any(column.kind != "text" for column in columns):
        return "TRUE"
    return " OR ".join(f"{column.value} IS DISTINCT FROM {engine.literal(_SUPPRESSED)}" for column in columns)


def _weights(data: reading.Dataset, name: str) -> str:
    column = data.column(name).complete("Every record needs a sampling weight.")
    if column.kind in ("date", "timestamp"):
        raise DataError(f"The {column} holds dates. A sampling weight is a number.")
    found = engine.row("classes/weight_range", table=data.table, weight=column.number("A weight must be a number."))
    if found["lowest"] is not None and not 0 <= found["lowest"] <= found["highest"] < _HIGHEST_WEIGHT:
        raise DataError(f"The {column} has a negative or huge value. A weight is how many people a record stands for.")
    # Decimals add up alike in any order.
    return f"{column.number()}::DECIMAL(38, 12)"
