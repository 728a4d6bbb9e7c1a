"""The figures of one attack, and their printed summary."""

from dataclasses import dataclass, fields
from typing import Any

import pandas as pd

from reid_sql import output

_CURVE_LINES = 5


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation:
    """What `reid_evaluate` found. docs/results.md defines every field."""

    n_anon: int
    n_raw: int
    n_pairs: int
    n_pairs_full: int
    candidate_coverage: float
    n_unscored: int
    n_true_missing: int
    truth_coverage: float
    truth_measurable: bool
    blocked: bool
    n_zero_candidate: int | None
    success_analytic: float
    max_risk: float
    success_given_truth: float
    success_overall: float
    per_seed: pd.DataFrame
    success_mean: float
    success_sd: float
    success_min: float
    success_max: float
    n_seeds: int
    baseline: pd.DataFrame
    lift: float
    top_k: pd.DataFrame
    precision_recall: pd.DataFrame
    per_record: pd.DataFrame
    confidence: str
    exact: bool
    per: str

    @property
    def n_attacked(self) -> int:
        """The number of records that the rates are out of."""
        return self.n_anon if self.per == "anon" else self.n_raw

    def to_dict(self, *, per_record: bool = True) -> dict[str, Any]:
        """Every field, ready for JSON. Only `per_record` holds ids."""
        wanted = (field.name for field in fields(self) if per_record or field.name != "per_record")
        return output.plain({name: getattr(self, name) for name in wanted})

    def __repr__(self) -> str:
        per = ", per RAW record" if self.per == "raw" else ""
        head = (
            f"reid evaluation: {self.n_anon} ANON x {self.n_raw} RAW record(s), {self.n_pairs} candidate pair(s){per}"
        )
        return "\n  ".join([head, *self._caveats(), *(self._figures() if self.truth_measurable else [])])

    def _caveats(self) -> list[str]:
        side, lines = self.per.upper(), []
        if not self.truth_measurable:
            lines.append("NOTHING WAS MEASURED: no record has its true pair among its candidates. This is not a pass.")
        if self.n_pairs < self.n_pairs_full:
            lines.append(f"blocked        : {self.candidate_coverage:.2%} of {self.n_pairs_full} pairs are candidates")
        if self.n_true_missing and self.truth_measurable:
            lines.append(
                f"truth missing  : {self.n_true_missing} {side} record(s) have no true pair among their candidates; "
                f"success among the others is {self.success_given_truth:.4f}"
            )
        if self.n_unscored:
            overall = f"; counting them, success is {self.success_overall:.4f}" if self.truth_measurable else ""
            lines.append(f"unscored       : {self.n_unscored} {side} record(s) have no candidate at all{overall}")
        if self.n_zero_candidate:
            lines.append(
                f"not contained  : {self.n_zero_candidate} ANON record(s) contain no RAW record and count as chance"
            )
        if not self.exact:
            lines.append("sampled        : score spreads come from a sample, and ranks past the largest k are missing")
        return lines

    def _figures(self) -> list[str]:
        random, mode = self.baseline["rate"]
        curve = self.precision_recall
        # Evenly spaced rows, so that the last one, which attacks everyone, is always shown.
        shown = sorted({round(i * (len(curve) - 1) / (_CURVE_LINES - 1)) for i in range(_CURVE_LINES)})
        return [
            f"success rate   : {self.success_analytic:.4f} exact | simulated mean {self.success_mean:.4f} "
            f"sd {self.success_sd:.4f} range [{self.success_min:.4f}, {self.success_max:.4f}] "
            f"over {self.n_seeds} seeds",
            f"baseline       : random {random:.4f} | mode {mode:.4f}   (lift vs random: {self.lift:.2f}x)",
            "top-k hit rate : " + "  ".join(f"k={row.k} {row.hit_rate:.4f}" for row in self.top_k.itertuples()),
            f"max per-record risk: {self.max_risk:.4f}",
            f"precision-recall (threshold on attacker-visible CONFIDENCE, {self.confidence}):",
            *(
                f"  conf >= {row.threshold:.4f} : attack {row.n_attacked}/{self.n_attacked} ({row.coverage:.1%})  "
                f"precision {row.precision:.4f}  recall {row.recall:.4f}"
                for row in curve.iloc[shown].itertuples()
            ),
        ]
