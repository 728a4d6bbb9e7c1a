"""What each column gives away, alone and as the attacker learns more. One pass over a sample measures it all."""

from collections.abc import Sequence

import pandas as pd

from reid_sql import engine
from reid_sql.auditing.case import Explanation
from reid_sql.auditing.trials import rate_with_interval
from reid_sql.learned.learner import Learner
from reid_sql.pairing.terms import Plan
from reid_sql.search.problem import pose

_FEWEST, _EVERYONE_UP_TO, _MOST = 100, 400, 1_000
_MOST_PAIRS = 100_000_000
_PAIRS_PER_SLICE = 500_000
_MOST_SLICES = 16


def explain_columns(learner: Learner, names: Sequence[str], n_attacked: int) -> Explanation:
    folds = learner.folds
    affordable = max(_MOST_PAIRS // folds.linkage.raw.n_records, _FEWEST)
    size = min(n_attacked, affordable, _MOST, n_attacked if n_attacked <= _EVERYONE_UP_TO else folds.first_size)
    bits = {name: learner.fit(0, name).alone.bits for name in names}
    order = sorted(names, key=lambda name: -bits[name])
    slices = []
    for fold in folds.covering(size):
        ratios = [learner.ratio(fold, name) for name in order]
        plan = Plan(folds.linkage, tuple((1.0, ratio) for ratio in ratios))
        problem = pose(plan, only=folds.first(size, fold), with_truth=False)
        values = {"problem": problem, "ratios": ratios, "joins": problem.scoring()["joins"]}
        n_probes = problem.probes.rows.n_rows
        pieces = engine.ranges(n_probes, max(_PAIRS_PER_SLICE / problem.pool.rows.n_rows, n_probes / _MOST_SLICES))
        slices += [values | piece for piece in pieces]
    risks = engine.gather("auditing/column_risks", slices, doing="Weighing the columns", truth=folds.linkage.truth)
    totals = engine.rows("auditing/column_totals", risks=risks)
    return Explanation(
        size,
        by_column=pd.DataFrame(
            {"column": name, "bits": bits[name], **rate_with_interval(total["alone"] / size, size)}
            for name, total in zip(order, totals, strict=True)
        ),
        knowledge_curve=pd.DataFrame(
            {"n_columns": total["place"], "added": name, **rate_with_interval(total["together"] / size, size)}
            for name, total in zip(order, totals, strict=True)
        ),
    )
