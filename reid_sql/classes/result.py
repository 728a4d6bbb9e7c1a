"""What `class_risk` returns."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any

import pandas as pd

from reid_sql import output
from reid_sql.classes import presentation
from reid_sql.classes.minimal_uniques import Suda
from reid_sql.report import Page
from reid_sql.verdict import Verdict

FORMAT_VERSION = 1


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class ClassRisk:
    """The figures of one table. One that was not measured is None, never 0."""

    verdict: Verdict | None
    """The worst among `limits`. Without limits it is None, or INCONCLUSIVE when there was no record to measure."""
    limits: pd.DataFrame
    quasi_identifiers: list[str]
    missing: str
    weight: str | None
    threshold: float
    n_records: int
    """The records that were measured, which leaves out the suppressed ones."""
    n_suppressed: int
    n_classes: int
    n_unique: int
    k: int | None
    unicity: float | None
    max_risk: float | None
    mean_risk: float | None
    share_above_threshold: float | None
    k_map: int | None = None
    journalist_risk: float | None = None
    marketer_risk: float | None = None
    delta_min: float | None = None
    delta_max: float | None = None
    n_outside_population: int | None = None
    class_sizes: pd.DataFrame
    sensitive: pd.DataFrame
    suda: Suda | None
    _per_record: Callable[[], pd.DataFrame] = field(compare=False)

    @cached_property
    def per_record(self) -> pd.DataFrame:
        """`ROW_NUMBER`, `CLASS_SIZE`, where measured `POPULATION_SIZE` and `SUDA_SCORE`, and `RISK`; riskiest first."""
        return self._per_record()

    def to_dict(self) -> dict[str, Any]:
        """Ready for JSON. It holds no id and no cell value."""
        public = {item.name: getattr(self, item.name) for item in fields(self) if not item.name.startswith("_")}
        return output.plain({"format_version": FORMAT_VERSION, **public, "suda": self.suda and vars(self.suda)})

    def report(self) -> Page:
        return presentation.page(self)

    def __repr__(self) -> str:
        return presentation.text(self)

    def _repr_html_(self) -> str:
        return self.report()._repr_html_()
