"""The options and the output of every command that evaluates a score."""

from typing import TYPE_CHECKING, Any

import click

from reid_sql.cli.common import Outcome, one_of, options, whole_numbers
from reid_sql.cli.sources import OUTPUT
from reid_sql.verdict import Verdict

if TYPE_CHECKING:
    import pandas as pd

    from reid_sql.evaluation.result import Evaluation
    from reid_sql.scoring.scores import Scores

_N_SEEDS = 20

evaluation_options = options(
    whole_numbers("--top-k", default="1,5,10", help="Guess budgets."),
    one_of("--confidence", ("margin", "tie"), "What the precision-recall curve sweeps."),
    click.option("--exact", is_flag=True, help="Sample nothing, however many pairs there are."),
    click.option("--per-record", type=OUTPUT, help="Write each record's id and risk to this CSV file."),
)


def evaluated(
    scores: "Scores",
    *,
    per: str,
    seed: int,
    top_k: list[int],
    confidence: str,
    exact: bool,
) -> "Evaluation":
    from reid_sql.evaluation.evaluate import reid_evaluate

    seeds = range(seed + 1, seed + 1 + _N_SEEDS)
    return reid_evaluate(scores, seeds=seeds, top_k=top_k, confidence=confidence, per=per, exact=exact or "auto")


def save_per_record(result: "Evaluation", path: str | None, matches: "pd.DataFrame | None" = None) -> None:
    """A matcher's `matches` add each record's partner and result."""
    from reid_sql import output

    if path:
        records = result.per_record if matches is None else result.per_record.merge(matches.drop(columns="CONFIDENCE"))
        output.write_text(path, output.to_csv(records))


def outcome_of(result: "Evaluation", *, lines: tuple[str, ...] = (), **further: Any) -> Outcome:
    """`lines` and `further` add to the text and to the figures."""

    def one_row() -> "pd.DataFrame":
        import pandas as pd

        figures = {name: value for name, value in vars(result).items() if not isinstance(value, pd.DataFrame)}
        figures |= {f"baseline_{row.method}": row.rate for row in result.baseline.itertuples()}
        figures |= {f"top_{row.k}": row.hit_rate for row in result.top_k.itertuples()}
        return pd.DataFrame([figures | further])

    return Outcome(
        text=lambda: "\n  ".join([str(result), *lines]),
        json=lambda: result.to_dict(per_record=False) | further,
        csv=one_row,
        verdict=None if result.truth_measurable else Verdict.INCONCLUSIVE,
    )
