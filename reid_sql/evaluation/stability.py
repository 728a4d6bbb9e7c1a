"""How much a matcher's rate owes to the draw among ties."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from typing import Any

import pandas as pd

from reid_sql import output
from reid_sql.errors import ArgumentError
from reid_sql.evaluation.attack import distinct_seeds
from reid_sql.evaluation.greedy import match_greedy
from reid_sql.scoring.scores import Scores, as_score


@dataclass(frozen=True, eq=False, repr=False)
class Stability:
    """A matcher's rate over seeds, under the names that `Evaluation` uses."""

    per_seed: pd.DataFrame
    """`seed`, `success`, `trial` and `rate`. A record that declines is a trial that fails."""
    success_mean: float
    success_sd: float
    success_min: float
    success_max: float
    n_seeds: int

    def to_dict(self) -> dict[str, Any]:
        """Every field, ready for JSON."""
        return output.plain({field.name: getattr(self, field.name) for field in fields(self)})

    def __repr__(self) -> str:
        if pd.isna(self.success_mean):
            return "reid stability: NOTHING WAS MEASURED. This is not a pass."
        return (
            f"reid stability: mean {self.success_mean:.4f} sd {self.success_sd:.4f} "
            f"range [{self.success_min:.4f}, {self.success_max:.4f}] over {self.n_seeds} seeds"
        )


def reid_stability(
    scores: Scores,
    seeds: Iterable[int] = range(1, 21),
    matcher: Callable[..., pd.DataFrame] = match_greedy,
    **options: Any,
) -> Stability:
    """Run `matcher(scores, seed=seed, **options)` once a seed. The rates are missing when no pair is true."""
    seeds = distinct_seeds(seeds)
    if not callable(matcher):
        raise ArgumentError("matcher must be a function, such as match_greedy or match_optimal.")
    is_measurable = as_score(scores).plan().linkage.truth.n_rows > 0
    results = (matcher(scores, seed=seed, **options)["RESULT"] for seed in seeds)
    runs = pd.DataFrame(
        [(seed, int(result.sum()), len(result)) for seed, result in zip(seeds, results, strict=True)],
        columns=["seed", "success", "trial"],
    )
    rates = (runs["success"] / runs["trial"]).where(runs["trial"].gt(0) & is_measurable)
    return Stability(
        per_seed=runs.assign(rate=rates),
        success_mean=float(rates.mean()),
        success_sd=float((rates - rates.min()).std()),  # so that equal rates give exactly 0
        success_min=float(rates.min()),
        success_max=float(rates.max()),
        n_seeds=len(seeds),
    )
