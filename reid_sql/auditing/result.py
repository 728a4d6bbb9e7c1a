"""What `audit` returns."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field, fields
from functools import cached_property
from typing import Any

import pandas as pd

from reid_sql import output
from reid_sql.auditing import page, text
from reid_sql.auditing.dropping import Drop
from reid_sql.report import Page
from reid_sql.verdict import Verdict

FORMAT_VERSION = 1
RATE = ["success", "success_low", "success_high"]


def _empty(*columns: str) -> Callable[[], pd.DataFrame]:
    return lambda: pd.DataFrame(columns=list(columns))


_NOBODY = _empty("ANON_ROW_NUMBER", "RAW_ROW_NUMBER", "RISK", "TRUE_RANK", "TIE_SIZE", "CONFIDENCE", "COPIED")


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Audit:
    """The strongest attack on a release, and how far to trust it. A figure that was not measured is None, never 0.

    docs/audit.md describes each field.
    """

    verdict: Verdict | None
    reason: str
    max_success: float | None
    success: float | None = None
    success_low: float | None = None
    success_high: float | None = None
    attack: str | None = None
    columns: list[str]
    raw_only_columns: list[str]
    anon_only_columns: list[str]
    renamed_columns: dict[str, str] = field(default_factory=dict)
    n_raw: int
    n_anon: int
    n_in_both: int
    n_attacked: int = 0
    sampled: bool = False
    n_copied: int | None = None
    lift: float | None = None
    baseline: pd.DataFrame = field(default_factory=_empty("method", "rate"))
    attacks: pd.DataFrame = field(default_factory=_empty("attack", *RATE, "counts", "description"))
    top_k: pd.DataFrame = field(default_factory=_empty("k", "hit_rate"))
    precision_recall: pd.DataFrame = field(
        default_factory=_empty("threshold", "n_attacked", "coverage", "precision", "recall")
    )
    controls: pd.DataFrame = field(default_factory=_empty("control", "n_checked", "expected", "observed", "passed"))
    n_explained: int = 0
    by_column: pd.DataFrame = field(default_factory=_empty("column", "bits", *RATE))
    knowledge_curve: pd.DataFrame = field(default_factory=_empty("n_columns", "added", *RATE))
    subgroups: pd.DataFrame = field(default_factory=_empty("column", "group", "n_attacked", *RATE))
    drop: Drop | None = None
    seed: int
    settings: dict[str, Any]
    inputs: dict[str, dict[str, Any]]
    versions: dict[str, str]
    _per_record: Callable[[], pd.DataFrame] = _NOBODY

    @cached_property
    def per_record(self) -> pd.DataFrame:
        """Each attacked or copied record, with its ids and its RISK under the strongest attack; riskiest first."""
        return self._per_record()

    def to_dict(self) -> dict[str, Any]:
        """Ready for JSON. It holds no id, and no cell value but the labels of the subgroups that were asked for."""
        public = {item.name: getattr(self, item.name) for item in fields(self) if not item.name.startswith("_")}
        head = {"format": "reid-sql audit", "format_version": FORMAT_VERSION}
        return output.plain({**head, **public, "drop": self.drop and asdict(self.drop)})

    def figures(self) -> pd.DataFrame:
        """One row, with the fields that are single values."""
        values = self.to_dict()
        return pd.DataFrame([{k: v for k, v in values.items() if k != "drop" and not isinstance(v, list | dict)}])

    def report(self) -> Page:
        """A self-contained page: `.save("audit.html")` writes it."""
        return page.page(self)

    def __repr__(self) -> str:
        return text.text(self)

    def _repr_html_(self) -> str:
        return self.report()._repr_html_()
